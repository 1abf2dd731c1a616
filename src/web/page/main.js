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
import { begin, restore } from "./address.js";
import { button, field, fill, make, part, problemView, prose } from "./dom.js";
import { allDrafts, folder, hasMistake, ownDraft, switchTo } from "./drafts.js";
import { showRule } from "./rules.js";
import { call } from "./server.js";
import { followJob } from "./tests.js";
import { anySeed, ask, attempt, kept, onPaint, paint, review, store, table } from "./store.js";

const POLL_MS = 400;
const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tab]")]);

/** @type {import("./server.js").Problem[]} */
let cutOff = [];
/** Whether the game has yet to be dealt, and whether it then takes the options that the server was given. */
let [isNew, takesPreset] = [false, false];
let [polls, isRestoring] = [0, false];

/** Each with its value in the list at the top, and its label. */
function variants() {
  const [drafts, { served, bundled } = { served: null, bundled: [] }] = [allDrafts(), store.rules ?? undefined];
  const numbered = (/** @type {string} */ root, /** @type {number} */ index) => {
    const earlier = drafts.slice(0, index).filter(([, other]) => other.root === root).length;
    return earlier ? `${root} (${earlier + 1})` : root;
  };
  return [...(served ? [["", served]] : []), ...drafts.map(([key, { root }], index) => [key, numbered(root, index)]), ...bundled.map((name) => [name, name])];
}

/** @param {string} value */
const choose = (value) => switchTo(store.rules?.bundled.includes(value) ? { variant: value } : { own: value || null });

function mistakeView() {
  const [{ rules }, mistake] = [store, store.rules?.errors[0]];
  // The editor shows its own.
  if (!rules?.table || kept.tab === "rules" || !(mistake || hasMistake())) return null;
  const place = mistake?.place ?? { file: ownDraft()?.root ?? "", line: 0 };
  return make("div", "problem", make("strong", "", "The rules have a mistake, so the last good ones stay in play."), ...prose(` ${mistake?.message ?? ""} `),
    button("", () => showRule(place), place.line ? `Line ${place.line}` : "Show it"));
}

/** All that does not need rules to play by. */
function paintFrame() {
  const { rules, trouble } = store;
  fill("standing-trouble", [mistakeView(), ...[...cutOff, ...(rules?.unknown ?? [])].map(problemView)]);
  fill("trouble", trouble.length ? [...trouble.map(problemView), button("", () => ((store.trouble = []), paint()), "Close")] : []);
  const [isLost, all] = [rules !== null && !rules.files.length && !ownDraft(), variants()];
  const welcome = make("p", "", "Choose a game to play. Under Rules you can then make a variant of your own from it.");
  fill("catalogue", isLost ? [welcome, ...all.map(([value, label]) => button("", () => choose(value), label))] : rules || cutOff.length ? [] : ["Loading…"]);
  const chosen = kept.guest || isLost ? "?" : kept.own ?? kept.variant ?? "";
  fill("variant", [...(chosen === "?" ? [["?", kept.guest ? `${kept.guest.root}, from a link` : "…"]] : []), ...all].map(([value, label]) => new Option(label, value)));
  if (field("variant").value !== chosen) field("variant").value = chosen;
  fill("title", [rules?.table?.title ?? (isLost ? "Choose a variant" : "")]);
  document.title = `${rules?.table?.title ?? "Workbench"} · overrule`;
  const tab = rules?.table ? kept.tab : "rules";
  Object.assign(document.body.dataset, { shows: tab, plays: String(Boolean(rules?.table)) });
  for (const one of tabs) one.ariaPressed = String(one.dataset.tab === tab);
  for (const panel of document.querySelectorAll("[data-panel]")) panel.toggleAttribute("hidden", panel.getAttribute("data-panel") !== tab);
  document.querySelector("main")?.toggleAttribute("hidden", !rules || isLost);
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
    game.position = (await ask("deal", { seed: anySeed() })).position;
    kept.isChoosingPlayers = table().has_hands && !kept.seats.computer.length && kept.tab === "game";
  }
}

async function poll() {
  const [{ variant }, known, draft, ticket] = [kept, store.rules, folder(true), ++polls];
  await attempt(async () => {
    /** @type {import("./server.js").Rules} */
    const rules = await call("rules", { variant, draft, version: cutOff.length ? 0 : known?.version ?? 0 });
    cutOff = [];
    if (!rules.files || ticket !== polls || isRestoring) return;
    // What is drawn must be of the same rules as the pieces' looks.
    const looks = (/** @type {typeof known} */ own) => JSON.stringify({ ...own?.table, title: "", about: "", situations: [] });
    if (looks(rules) !== looks(store.rules)) Object.assign(store, { state: null, draft: null });
    Object.assign(store, { rules, inPlay: draft, trouble: known ? [] : store.trouble });
    if (rules.table && isNew) await deal().finally(() => (isNew = false));
    if (rules.files.length || draft) begin();
    if (!rules.table) return;
    fitToRules();
    review();
  }, (problems) => (cutOff = problems), () => store.rules !== known || cutOff.length > 0);
}

/**
 * @param {boolean} isUndealt
 * @param {boolean} isBare Whether the address says nothing of the game.
 */
function arrive(isUndealt, isBare) {
  [isNew, takesPreset] = [isUndealt, isUndealt && isBare];
  Object.assign(store, { rules: null, inPlay: null, state: null, draft: null, reply: null, uncovered: null, isReviewing: true, major: 0 });
  return poll();
}

async function followAddress() {
  const isBare = location.hash.length < 2;
  isRestoring = true;
  const isUndealt = await restore();
  isRestoring = false;
  await arrive(isUndealt, isBare);
}

onPaint(paintFrame, true);
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    [kept.tab, store.trouble] = [tab.dataset.tab ?? "game", []];
    paint();
    scrollTo(0, 0);
  });
}
part("variant").addEventListener("change", () => choose(field("variant").value));
addEventListener("popstate", followAddress);
addEventListener("variant", () => arrive(true, !kept.variant && !kept.own));
// Rules with another start need another deal.
addEventListener("start", () => ([isNew, takesPreset] = [true, false]));
addEventListener("rules", () => poll().then(paint));

await followAddress();
for (;;) {
  await followJob();
  await new Promise((resume) => setTimeout(resume, POLL_MS));
  await poll();
}
