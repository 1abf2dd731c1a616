// Times the static site in Chromium: node site.js FOLDER < WORK. It prints, as JSON, the seconds that each part took.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

/** As a quick typist has it. */
const KEY_MS = 200;
const ADDRESS = "http://localhost/";
const QUIET = ["--disable-gpu", "--disable-quic"];

/**
 * @param {import("playwright-core").Page} page
 * @param {{ request: object, rounds: number }} work
 */
const timeTest = (page, work) => page.evaluate(async ({ request, rounds }) => {
  const [{ call }, seconds] = [await import(`${location.origin}/server.js`), /** @type {number[]} */ ([])];
  while (seconds.length < rounds) {
    let job = await call("test", request);
    const began = performance.now();
    while (job.running) job = await new Promise((resume) => setTimeout(resume)).then(() => call("job", {}));
    if (job.result.errors) throw new Error(JSON.stringify(job.result));
    seconds.push((performance.now() - began) / 1000);
  }
  return seconds;
}, work);

/**
 * From each key until the page has been drawn with the problems of a text that holds it.
 * @param {import("playwright-core").Page} page
 * @param {{ rules: string, typed: string }} work
 */
async function timeKeys(page, { rules, typed }) {
  await page.click("#catalogue [data-key=chess]");
  await page.click("[data-tab=rules]");
  await page.setInputFiles("#open-files", { name: "mine.rules", mimeType: "text/plain", buffer: Buffer.from(rules) });
  await page.waitForSelector(".sound");
  await page.press("#text", "Control+End");
  const seconds = await page.evaluateHandle(async () => {
    const [{ editor }, { onPaint }] = [await import(`${location.origin}/editor.js`), await import(`${location.origin}/store.js`)];
    const [keys, seconds, { length }] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([]), editor.checked];
    let answered = 0;
    addEventListener("keydown", ({ timeStamp }) => keys.push(timeStamp), true);
    onPaint(() => {
      const due = keys.slice(answered, (answered = editor.checked.length - length));
      requestAnimationFrame(() => setTimeout(() => seconds.push(...due.map((pressed) => (performance.now() - pressed) / 1000))));
    });
    return seconds;
  });
  await page.keyboard.type(typed, { delay: KEY_MS });
  await page.waitForFunction(({ seconds, count }) => seconds.length === count, { seconds, count: typed.length });
  return seconds.jsonValue();
}

const [folder, work] = [process.argv[2], JSON.parse(readFileSync(0, "utf8"))];
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(), args: QUIET });
try {
  const context = await browser.newContext({ serviceWorkers: "block" });
  await context.route(`${ADDRESS}**`, (route) => route.fulfill({ path: `${folder}/${route.request().url().slice(ADDRESS.length) || "index.html"}` }));
  const page = await context.newPage();
  await page.goto(ADDRESS);
  console.log(JSON.stringify(await (work.typed ? timeKeys(page, work) : timeTest(page, work))));
} finally {
  await browser.close();
}
