// Starts the page, follows its address, and keeps the rules up to date.

import "./board.js";
import "./computer.js";
import "./desk.js";
import "./list.js";
import "./motion.js";
import "./options.js";
import "./players.js";
import "./pointer.js";
import "./records.js";
import { begin, push, restore } from "./address.js";
import { button, field, fill, make, part, problemView } from "./dom.js";
import { showRule } from "./rules.js";
import { call } from "./server.js";
import { followJob } from "./tests.js";
import { ask, attempt, blank, kept, onPaint, paint, review, store, table } from "./store.js";

const POLL_MS = 400;
const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tab]")]);

/** @type {import("./server.js").Problem[]} */
let cutOff = [];
/** Whether the game has yet to be dealt, and whether it then takes the options that the server was given. */
let [isNew, takesPreset] = [false, false];

/** All that does not need rules to play by. */
function paintFrame() {
  const { rules, trouble } = store;
  const mistake = rules?.errors[0];
  const notice = mistake && make("div", "problem",
    make("strong", "", rules.table ? "The rules have a mistake, so the last good ones stay in play." : "The rules have a mistake."), ` ${mistake.message} `,
    mistake.place && button("", () => mistake.place && showRule(mistake.place), `Line ${mistake.place.line}`));
  fill("standing-trouble", [notice, ...[...cutOff, ...(rules?.unknown ?? [])].map(problemView)]);
  fill("trouble", trouble.length ? [...trouble.map(problemView), button("", () => ((store.trouble = []), paint()), "Close")] : []);
  const isLost = rules !== null && !rules.files.length;
  fill("catalogue", isLost ? [...(rules.served ? [""] : []), ...rules.bundled].map((name) => button("", () => choose(name), name || rules.served)) : []);
  fill("title", [rules?.table?.title ?? (isLost ? "Choose a variant" : "")]);
  document.title = `${rules?.table?.title ?? "Workbench"} · overrule`;
  const tab = rules?.table ? kept.tab : "rules";
  Object.assign(document.body.dataset, { shows: tab, plays: String(Boolean(rules?.table)) });
  for (const one of tabs) one.ariaPressed = String(one.dataset.tab === tab);
  for (const panel of document.querySelectorAll("[data-panel]")) panel.toggleAttribute("hidden", panel.getAttribute("data-panel") !== tab);
  document.querySelector("main")?.toggleAttribute("hidden", !rules?.files.length);
}

/** Leaves out what the rules no longer have. */
function fitToRules() {
  const { options, seats } = table();
  for (const own of [kept, kept.visit ?? kept]) {
    const isKnown = (/** @type {string} */ set) => options.some(({ name, values, default: usual }) => values.some((value) => value !== usual && set === `${name}=${value}`));
    own.game.options = own.game.options.filter(isKnown);
    own.seats.computer = own.seats.computer.filter((name) => seats.some((seat) => seat.name === name));
  }
}

async function deal() {
  const { game } = kept;
  if (takesPreset) game.options = [...(store.rules?.preset ?? [])];
  fitToRules();
  // A link must name the deck's edition. One that has moves and names none is of the first.
  if (table().is_dealt && game.plies.length > 1) game.position ??= "start";
  if (table().is_dealt && !game.position) {
    game.position = (await ask("deal")).position;
    kept.isChoosingPlayers = table().has_hands && !kept.seats.computer.length;
  }
}

async function poll() {
  const [{ variant }, known] = [kept, store.rules];
  await attempt(async () => {
    /** @type {import("./server.js").Rules} */
    const rules = await call("rules", { variant, version: cutOff.length ? 0 : known?.version ?? 0 });
    cutOff = [];
    if (!rules.files || variant !== kept.variant || known !== store.rules) return;
    // What is drawn must be of the same rules as the pieces' looks.
    if (JSON.stringify(rules.table) !== JSON.stringify(known?.table)) Object.assign(store, { state: null, draft: null });
    Object.assign(store, { rules, trouble: [] });
    part("variant").replaceChildren(new Option(rules.served ?? "…", ""), ...rules.bundled.map((name) => new Option(name)));
    field("variant").value = variant ?? "";
    if (!rules.table) return;
    if (isNew) await deal();
    isNew = false;
    fitToRules();
    begin();
    review();
  }, (problems) => (cutOff = problems), () => store.rules !== known || cutOff.length > 0);
}

/**
 * @param {boolean} isUndealt
 * @param {boolean} isBare Whether the address says nothing of the game.
 */
function arrive(isUndealt, isBare) {
  [isNew, takesPreset] = [isUndealt, isUndealt && isBare];
  Object.assign(store, { rules: null, state: null, draft: null, reply: null, uncovered: null, isReviewing: true, major: 0 });
  return poll();
}

/** @param {string} name Empty for the variant that is served. */
function choose(name) {
  push();
  const { effort, passes } = kept.seats;
  Object.assign(kept, blank(), { variant: name || null, seats: { ...blank().seats, effort, passes } });
  arrive(true, !name);
}

const followAddress = () => arrive(restore(), location.hash.length < 2);

onPaint(paintFrame, true);
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    [kept.tab, store.trouble] = [tab.dataset.tab ?? "game", []];
    paint();
    scrollTo(0, 0);
  });
}
part("variant").addEventListener("change", () => choose(field("variant").value));
window.addEventListener("popstate", followAddress);

await followAddress();
for (;;) {
  await followJob();
  await new Promise((resume) => setTimeout(resume, POLL_MS));
  await poll();
}
