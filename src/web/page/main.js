// Starts the page, follows its address, and keeps the rules up to date.

import "./board.js";
import "./tests.js";
import { button, field, make, part, problemView } from "./dom.js";
import { address } from "./game.js";
import { showRule } from "./rules.js";
import { call, Refusal } from "./server.js";
import { beginDraft } from "./setup.js";
import { onPaint, paint, refresh, store } from "./store.js";

const POLL_MS = 400;
let isCutOff = false;
const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tab]")]);

/** All that does not need rules to play by. */
function paintFrame() {
  const { rules, trouble, tab } = store;
  const mistake = rules?.errors[0];
  const notice = mistake && make("p", "problem",
    make("strong", "", rules.table ? "The rules have a mistake, so the last good ones stay in play." : "The rules have a mistake."), ` ${mistake.message} `,
    mistake.place && button("", () => mistake.place && showRule(mistake.place), `Line ${mistake.place.line}`));
  part("trouble").replaceChildren(...(notice ? [notice] : []), ...trouble.map(problemView));
  part("trouble").hidden = !notice && !trouble.length;
  part("title").textContent = rules?.table?.title ?? (rules?.served ? "" : "Choose a variant");
  document.title = `${rules?.table?.title ?? "Workbench"} · overrule`;
  for (const one of tabs) one.setAttribute("aria-pressed", String(one.dataset.tab === tab));
  for (const panel of document.querySelectorAll("[data-panel]")) panel.toggleAttribute("hidden", panel.getAttribute("data-panel") !== tab);
  document.querySelector("main")?.toggleAttribute("hidden", !rules?.files.length);
}

/** Gives whether they are new. */
async function fetchRules() {
  const { variant } = store;
  /** @type {import("./server.js").Rules} */
  const rules = await call("rules", { variant, version: store.rules?.version ?? 0 });
  if (!rules.files || variant !== store.variant) return false;
  // What is drawn must be of the same rules as the pieces' looks.
  if (JSON.stringify(rules.table) !== JSON.stringify(store.rules?.table)) Object.assign(store, { state: null, draft: null });
  store.rules = rules;
  // A link must name the deck's edition. One that has moves and names none is of the first.
  if (rules.table?.start) store.line.position ??= store.line.moves.length ? "start" : rules.table.start;
  const isKept = (/** @type {string} */ set) => rules.table?.options.some(({ name, values }) => values.some((value) => set === `${name}=${value}`)) ?? true;
  store.line.options = store.line.options.filter(isKept);
  store.computer = store.computer.filter((name) => rules.table?.seats.some((seat) => seat.name === name));
  if (!rules.table) store.tab = "rules";
  part("variant").replaceChildren(new Option(rules.served ?? "…", ""), ...rules.bundled.map((name) => new Option(name)));
  field("variant").value = variant ?? "";
  return true;
}

async function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [options, moves] = ["options", "moves"].map((key) => parts.get(key)?.split(" ") ?? []);
  const isFresh = !store.rules && !parts.size;
  const line = { options, position: parts.get("position"), moves };
  Object.assign(store, { variant: parts.get("variant"), line, shown: moves.length, rules: null, state: null, draft: null, computer: [], tab: "game" });
  await poll(isFresh);
}

async function poll(isFresh = false) {
  try {
    if (!(await fetchRules()) && !isCutOff) return;
    isCutOff = false;
    if (isFresh) store.line.options = [...(store.rules?.preset ?? [])];
    store.trouble = [];
    if (store.rules?.table) await refresh();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    [store.trouble, isCutOff] = [error.problems, true];
  }
  paint();
}

onPaint(paintFrame, true);
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    Object.assign(store, { tab: tab.dataset.tab, draft: null });
    if (store.tab === "setup") beginDraft();
    paint();
  });
}
part("variant").addEventListener("change", () => {
  history.pushState(null, "", field("variant").value ? `#variant=${field("variant").value}` : "#");
  followAddress();
});
window.addEventListener("hashchange", () => location.hash !== address() && followAddress());

await followAddress();
for (;;) {
  await new Promise((resume) => setTimeout(resume, POLL_MS));
  await poll();
}
