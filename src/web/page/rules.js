// The Rules panel: the variant's files, and what can be done with them.

import { askFor, stopAsking } from "./asking.js";
import { design } from "./designer.js";
import { button, download, field, fill, keyed, make, part, problemView, prose, select, sentence, spaced } from "./dom.js";
import { addDraft, discard, folder, ownDraft, switchTo } from "./drafts.js";
import { apply, assist, caret, editor, goToSpot, isRules, show } from "./editor.js";
import { asSent, call } from "./server.js";
import { attempt, kept, onPaint, open, paint, store } from "./store.js";
import { gameOf } from "./tree.js";

/** The file that the user has asked for. */
let wanted = "";
/** @type {(() => unknown) | null} What to do once a new draft is on the table. */
let pending = null;

/** The variant's own first. */
function files() {
  const [draft, { rules }] = [ownDraft(), store];
  const rulings = draft && !draft.is_served && !Object.keys(draft.files).some((name) => name.startsWith(draft.root.replace(/rules$/, "rulings")));
  const own = draft ? { [draft.root]: "", ...(rulings && { [draft.root.replace(/rules$/, "rulings.yaml")]: "" }), ...draft.files } : {};
  return new Map([...Object.entries(own), ...(rules?.files ?? []).filter(([name]) => !(name in own))]);
}

const root = () => [...files().keys()][0];

/** @param {string} name */
function isEditable(name) {
  const draft = ownDraft();
  return draft && !draft.is_served ? name in draft.files || !isRules(name) : name === store.rules?.served_file;
}

/** @param {string} file */
function openFile(file, cited = 0) {
  [kept.tab, wanted, editor.cited] = ["rules", file, cited];
  paint();
}

/** @param {import("./server.js").Place} place With the line 0, only its file. */
export function showRule({ file, line }) {
  openFile(file, line);
  if (line) goToSpot({ line: line - 1, character: 0 });
}

/** @param {import("./server.js").Folder} draft */
function openDraft(draft) {
  wanted = "";
  switchTo({ own: addDraft(draft), tab: "rules" });
}

/** @param {() => unknown} then */
function newVariant(then = () => goToSpot({ line: 1e6, character: 0 })) {
  const advice = `It begins with all the rules of ${store.rules?.table?.title}, and is kept in this browser.`;
  askFor({ title: "What is your variant called?", advice, verb: "Make it" }, async (text) => {
    const draft = await call("offshoot", { variant: kept.variant, draft: folder(true), text });
    stopAsking();
    openDraft(draft);
    pending = then;
  });
}

/**
 * A bundled game cannot be changed, so an offshoot of it is.
 * @param {() => unknown} work
 */
const inOwnFile = (work) => (isEditable(root()) ? work() : newVariant(work));

/** @param {import("./server.js").Edit[]} edits */
export function addToOwnFile(edits) {
  openFile(root());
  apply(edits);
}

/** @param {string} position */
export const makeStart = (position) => inOwnFile(() => attempt(async () => {
  const { edits } = await assist("start", { position, options: kept.game.options });
  await open({ game: gameOf({ options: kept.game.options, position: null, moves: [] }), draft: null, tab: "rules" });
  addToOwnFile(edits);
  dispatchEvent(new Event("start"));
}));

function changeRule() {
  const place = { file: editor.file, spot: caret() };
  inOwnFile(() => attempt(async () => addToOwnFile((await assist("replace", place)).edits)));
}

const goToDefinition = () => attempt(async () => {
  const [place] = (await assist("definition")).places;
  if (!place || !files().has(place.file)) return fill("meaning", ["Put the cursor on a name that a rules file declares."]);
  openFile(place.file);
  goToSpot(place.range.start, place.range.end);
});

const rename = () => askFor({ title: "Its new name", advice: "The name at the cursor changes wherever this file has it. Rulings that name it do not.", verb: "Rename" }, async (text) => {
  const { edits } = await assist("rename", { text });
  stopAsking();
  apply(edits);
});

const importSection = (value = "") => askFor({ title: "Import from Fairy-Stockfish", advice: "Paste a section of its variants.ini, below any that it is derived from.", verb: "Import", value, isLong: true },
  async (text) => openDraft(await call("import", { text })));

/**
 * They become a new draft, so nothing is overwritten. Rulings alone join a copy of the present one.
 * @param {File[]} chosen
 */
export const openFiles = (chosen) => attempt(async () => {
  const read = async (/** @type {File} */ file) => [file.name.replace(/\.txt$/i, "").replace(/ ?\(\d+\)(?=\.)/, ""), (await call("read", { file: file.name, text: asSent(new Uint8Array(await file.arrayBuffer())) })).text];
  const opened = await Promise.all(chosen.map(read));
  const [rules, draft] = [opened.filter(([name]) => name.endsWith(".rules")), kept.own || kept.guest ? folder(false) : null];
  const [own] = rules.find(([name]) => rules.every(([other, text]) => other === name || !text.includes(`${name}"`))) ?? rules[0] ?? [];
  const stems = (own ? rules.map(([name]) => name) : Object.keys(draft?.files ?? {})).map((name) => name.replace(/rules$/, "rulings"));
  const other = opened.find(([name]) => !name.endsWith(".rules") && !stems.some((stem) => name.startsWith(stem)));
  if (other?.[0].endsWith(".ini")) importSection(other[1]);
  else if (other) store.trouble = [{ message: `${other[0]} is no rules file, nor the rulings of one that is open.`, help: "Open one that ends in .rules, together with its rulings and any files that it extends." }];
  else if (opened.length) openDraft({ root: own ?? draft?.root, files: { ...(own ? {} : draft?.files), ...Object.fromEntries(opened) } });
});

const save = () => attempt(async () => {
  const draft = ownDraft();
  if (!draft?.is_served) return;
  await call("save_rules", { draft: folder(false), text: draft.base });
  // So that the old text does not show until the file has been read again.
  if (store.rules) store.rules.files[0][1] = draft.files[draft.root];
  // What was typed meanwhile is still to be saved.
  if (ownDraft()?.files[draft.root] === draft.files[draft.root]) discard();
  else Object.assign(ownDraft() ?? {}, { base: draft.files[draft.root] });
});

function remove() {
  const draft = ownDraft();
  if (!draft || !confirm(draft.is_served ? "Discard your changes?" : `Delete the draft on the table, ${part("variant").querySelector(":checked")?.textContent}, from this browser?`)) return;
  discard();
  if (!draft.is_served) switchTo({});
}

function keeping() {
  const [draft, { rules }] = [ownDraft(), store];
  if (kept.guest) return "These rules come from a link. Change them, and they become a draft of yours.";
  if (draft && !draft.is_served) return isEditable(editor.file) ? "Kept in this browser as you type." : "Inherited. To change a rule, press in it and then “Change this rule”.";
  if (draft) return rules?.files[0][1] === draft.base ? "Your changes are in play, but not yet saved." : "The file has been changed elsewhere, so your changes cannot be saved over it.";
  return isEditable(editor.file) ? "As saved. Edit it here, or in any editor." : "To change a rule, press in it and then “Change this rule”.";
}

/** @param {import("./server.js").Finding} finding */
function findingView({ range, is_warning, message, help, fixes }) {
  // It fits only the text that it was made for.
  const fixView = (/** @type {typeof fixes[0]} */ { title, edit }) =>
    Object.assign(button("primary fix", () => apply([edit]), ...prose(title)), { disabled: editor.checked !== field("text").value });
  return make("div", `problem${is_warning ? " warning" : ""}`, button("link", () => goToSpot(range.start, range.end), `Line ${range.start.line + 1}`), ...prose(`: ${message}. `),
    make("span", "", ...sentence(help), " ", ...(isEditable(editor.file) ? fixes : []).map(fixView)));
}

onPaint(() => {
  const [all, draft, { rules }] = [files(), ownDraft(), store];
  if (!rules || !all.size || (kept.tab !== "rules" && rules.table)) return;
  const file = all.has(wanted) ? wanted : root();
  const canEdit = isEditable(file);
  show(file, all.get(file) ?? "", canEdit);
  const outline = select([["", "Go to…"], ...editor.outline.map(({ name, what }, index) => [String(index), `${what} ${spaced(name)}`])], "", (index) => index && showRule({ file, line: editor.outline[Number(index)].label.start.line + 1 }));
  fill("files", [keyed("file", Object.assign(select([...all.keys()].map((name) => [name, name.replace(/^variants\//, "")]), file, openFile), { id: "file", ariaLabel: "File" })),
    keyed("outline", Object.assign(outline, { ariaLabel: "Outline" })),
    draft?.is_served && button("primary", save, "Save"),
    draft && button("", () => Object.entries(draft.files).forEach(([name, text]) => text && download(name.replace(/.*[/\\]/, ""), text)), "Download"),
    draft && !kept.guest && button("", remove, draft.is_served ? "Discard" : "Delete")]);
  fill("keeping", [keeping()]);
  fill("at-cursor", isRules(file) ? [!canEdit && rules.table && button("primary", changeRule, "Change this rule"), button("", goToDefinition, "Go to definition"),
    canEdit && button("", rename, "Rename"), canEdit && button("", () => attempt(async () => apply((await assist("format")).edits)), "Tidy")] : []);
  const elsewhere = editor.findings?.length || !isRules(file) ? [] : rules.errors;
  const isSound = editor.findings?.length === 0 && !elsewhere.length && canEdit;
  fill("findings", [...(editor.findings ?? []).map(findingView), ...[...elsewhere, ...rules.warnings].map(problemView), isSound && make("p", "sound", isRules(file) ? "No mistakes. These rules are on the board." : "It can be read. The Rulings tab says whether each holds.")]);
  field("offshoot").disabled = field("design").disabled = !rules.table;
  // Once the whole page has been painted.
  if (rules.table && pending) setTimeout(pending);
  if (rules.table) pending = null;
}, true);

part("offshoot").onclick = () => newVariant();
part("design").onclick = () => inOwnFile(design);
part("import").onclick = () => importSection();
part("open-files").onchange = async () => {
  await openFiles([...field("open-files").files ?? []]);
  field("open-files").value = "";
};
part("text").addEventListener("click", ({ ctrlKey, metaKey }) => (ctrlKey || metaKey) && goToDefinition());
part("text").addEventListener("keydown", (event) => {
  const action = event.key === "s" && (event.ctrlKey || event.metaKey) ? save : { F12: goToDefinition, F2: rename }[event.key];
  if (action) event.preventDefault(), action();
});
