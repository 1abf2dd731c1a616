// Times requests in the static site's worker: node site.js FOLDER NAME < REQUESTS, one to a line.
// It prints the seconds that each took.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, name] = process.argv.slice(2);
const module = await WebAssembly.compile(readFileSync(`${folder}/engine.wasm`));

Object.assign(globalThis, {
  self: globalThis,
  postMessage({ answer, failure }) {
    if (failure || answer?.errors) throw new Error(failure ?? JSON.stringify(answer));
  },
});
await import(pathToFileURL(`${folder}/worker.js`).href);

for (const request of readFileSync(0, "utf8").trim().split("\n")) {
  const began = performance.now();
  await self.onmessage({ data: { module, text: [name, "", request].join("\n") } });
  console.log((performance.now() - began) / 1000);
}
