// The editor: marks, completion and hover over a plain text area. All that it knows of the language it is told.

import { button, fill, make, part, prose } from "./dom.js";
import { folder, judge, ownDraft, setFile } from "./drafts.js";
import { linesView } from "./highlight.js";
import * as past from "./past.js";
import { call } from "./server.js";
import { kept, paint, store } from "./store.js";

/**
 * @typedef {import("./server.js").Spot} Spot
 * @typedef {import("./server.js").Description} Description
 * @typedef {{ name: string, what: string, label: import("./server.js").Range }} Symbol
 */

const PAUSE_MS = { caret: 250, pointer: 300, outline: 400 };
const MOST_OFFERED = 8;

const area = /** @type {HTMLTextAreaElement} */ (part("text"));

export const editor = {
  file: "",
  cited: 0,
  /** @type {import("./server.js").Finding[] | null} None until the file has been looked at. */
  findings: null,
  /** @type {Symbol[]} */
  outline: [],
  /** The text that those are of. */
  checked: "",
};

/** @type {{ range: import("./server.js").Range, items: [string, Description][], index: number } | null} */
let offer = null;
let [isChecking, isStale, wantsOffer, timer, outlineTimer] = [false, false, false, 0, 0];
/** @type {unknown[]} */
let shown = [];

export const isRules = (name = editor.file) => !name.includes(".rulings");

/** @param {Spot} spot */
function offsetOf({ line, character }) {
  const lines = area.value.split("\n");
  return lines.slice(0, line).reduce((sum, one) => sum + one.length + 1, 0) + Math.min(character, lines[line]?.length ?? 0);
}

export function caret() {
  const lines = area.value.slice(0, area.selectionStart).split("\n");
  return { line: lines.length - 1, character: lines[lines.length - 1].length };
}

/** @param {string} what */
export const assist = (what, more = {}) => call("assist", { variant: kept.variant, draft: folder(false), what, file: editor.file, spot: caret(), ...more });

/** @param {Spot} spot */
export function goToSpot(spot, end = spot) {
  area.setSelectionRange(offsetOf(spot), offsetOf(end));
  area.focus({ preventScroll: true });
  part("source").children[spot.line]?.scrollIntoView({ block: "center" });
}

/**
 * One Undo takes them all back.
 * @param {import("./server.js").Edit[]} edits
 */
export function apply(edits) {
  const placed = edits.map(({ range, newText }) => ({ start: offsetOf(range.start), end: offsetOf(range.end), newText })).sort((one, other) => one.start - other.start);
  if (!placed.length || area.readOnly) return;
  const text = placed.map(({ start, newText }, index) => area.value.slice(placed[index - 1]?.end ?? start, start) + newText).join("");
  area.focus({ preventScroll: true });
  area.setRangeText(text, placed[0].start, placed[placed.length - 1].end, "end");
  past.note(area, false);
  changed(false);
  part("source").children[caret().line]?.scrollIntoView({ block: "nearest" });
}

/** @param {Description} description */
const descriptionView = ({ heading, what, sentence, from }) => [make("code", "", heading), `: ${what}${from ? `, from ${from}` : ""}. `, make("span", "quiet", ...prose(sentence))];

function paintOffer() {
  const own = offer;
  part("completions").hidden = !own;
  if (!own) return;
  fill("completions", own.items.map(([name, { what }], index) =>
    Object.assign(button("", () => apply([{ range: own.range, newText: name }]), name, make("small", "", what)), { ariaPressed: String(index === own.index), tabIndex: -1 })));
  fill("meaning", descriptionView(own.items[Math.max(0, own.index)][1]));
  const line = part("source").children[own.range.start.line];
  const word = /** @type {HTMLElement} */ (line?.querySelector(`[data-character="${own.range.start.character}"]`) ?? line);
  part("completions").style.cssText = `top: ${word.offsetTop + word.offsetHeight}px; left: min(${word.offsetLeft}px, 100% - 17rem)`;
  part("completions").scrollIntoView({ block: "nearest" });
}

async function complete() {
  const found = await assist("completions").catch(() => null);
  const items = (found?.items ?? []).slice(0, MOST_OFFERED);
  const isWhole = items.length === 1 && area.value.slice(0, area.selectionStart).endsWith(items[0][0]);
  offer = wantsOffer && !isStale && items.length && !isWhole ? { range: found.range, items, index: -1 } : null;
  paintOffer();
}

async function readOutline() {
  const { file } = editor;
  const found = isRules() ? await assist("outline").catch(() => null) : null;
  if (found && file === editor.file) Object.assign(editor, found), paint();
}

/** One question at a time, about the latest text, and the most pressing first. */
async function check() {
  isStale = true;
  clearTimeout(outlineTimer);
  if (isChecking) return;
  for (isChecking = true; isStale;) {
    isStale = false;
    const [{ file }, text, draft] = [editor, area.value, folder(false)];
    const answer = await assist("problems").catch((refusal) => ((store.trouble = refusal.problems ?? []), null));
    if (answer && draft && draft.root === ownDraft()?.root) judge(draft.files, answer.is_sound);
    if (answer && file === editor.file) Object.assign(editor, answer, { checked: text });
    paint();
    if (!isStale && wantsOffer) await complete();
  }
  isChecking = false;
  outlineTimer = setTimeout(readOutline, PAUSE_MS.outline);
}

/**
 * @param {string} file
 * @param {string} text
 * @param {boolean} isEditable
 */
export function show(file, text, isEditable) {
  const subject = [file, kept.variant, kept.own];
  const isOther = file !== editor.file || kept.variant !== shown[1];
  if (isOther) Object.assign(editor, { file, findings: null, outline: [] });
  const isNews = area.value !== text || subject.some((thing, index) => thing !== shown[index]) || (shown[3] !== store.rules && editor.checked === text && !ownDraft());
  shown = [...subject, store.rules];
  area.readOnly = !isEditable;
  if (area.value !== text) area.value = text;
  past.follow(file, area);
  if (isOther) [part("editor").scrollTop, offer] = [0, null];
  if (isOther) fill("meaning", []);
  if (isNews) check();
  fill("source", linesView(text, editor.findings ?? [], editor.cited, isRules()));
  paintOffer();
}

/** @param {boolean} isInWord */
function changed(isInWord) {
  [offer, wantsOffer, editor.cited] = [null, isInWord && isRules(), 0];
  setFile(editor.file, area.value);
  check();
  paint();
}

area.addEventListener("input", (event) => {
  const isInWord = event instanceof InputEvent && /^[\p{L}_.]$/u.test(event.data ?? "");
  past.note(area, isInWord);
  changed(isInWord);
});

/** @param {number} steps */
const retrace = (steps) => !area.readOnly && past.go(area, steps) && changed(false);

area.addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  retrace(event.inputType === "historyUndo" ? -1 : 1);
});

area.addEventListener("keydown", (event) => {
  const [own, step] = [offer, { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (letter === "z" || letter === "y") retrace(letter === "z" && !event.shiftKey ? -1 : 1);
  else if (letter === " ") (wantsOffer = true), check();
  else if (own && step) own.index = (Math.max(own.index, step > 0 ? -1 : 0) + step + own.items.length) % own.items.length;
  // Enter makes a new line, unless a word has been picked.
  else if (own && (event.key === "Tab" || (event.key === "Enter" && own.index >= 0))) apply([{ range: own.range, newText: own.items[Math.max(0, own.index)][0] }]);
  else if (own && event.key === "Escape") [offer, wantsOffer] = [null, false];
  else return;
  event.preventDefault();
  paintOffer();
});

const closeOffer = () => (([offer, wantsOffer] = [null, false]), paintOffer());
area.addEventListener("blur", closeOffer);
area.addEventListener("pointerdown", closeOffer);
area.addEventListener("keyup", ({ key }) => ["ArrowLeft", "ArrowRight", "Home", "End"].includes(key) && closeOffer());
part("completions").addEventListener("mousedown", (event) => event.preventDefault());

/**
 * @param {number} pause
 * @param {Spot} spot
 * @param {(views: import("./dom.js").Child[]) => unknown} then
 */
function describeSoon(pause, spot, then) {
  clearTimeout(timer);
  const own = (timer = setTimeout(async () => {
    const { hover } = isRules() && !offer ? await assist("hover", { spot }).catch(() => ({})) : { hover: null };
    if (own === timer && !offer) then(hover ? descriptionView(hover) : []);
  }, pause));
}

document.addEventListener("selectionchange", () => document.activeElement === area && describeSoon(PAUSE_MS.caret, caret(), (views) => fill("meaning", views)));

area.addEventListener("pointerleave", () => (part("tip").hidden = true));
area.addEventListener("mousemove", ({ clientX: x, clientY: y }) => {
  part("tip").hidden = true;
  const word = document.elementsFromPoint(x, y).find((element) => element.matches(".word, .keyword, .wrong, .doubtful"));
  if (!(word instanceof HTMLElement)) return;
  const spot = { line: Number(word.parentElement?.dataset.line) - 1, character: Number(word.dataset.character) };
  const found = editor.findings?.find(({ range }) => word.matches(".wrong, .doubtful") && range.start.line <= spot.line && spot.line <= range.end.line);
  describeSoon(PAUSE_MS.pointer, spot, (views) => {
    fill("tip", found ? [found.message] : views);
    Object.assign(part("tip"), { hidden: !(found || views.length) || !area.matches(":hover") }).style.cssText = `top: ${y + 14}px; left: min(${x}px, 100vw - 24rem)`;
  });
});
