// Records and positions, in and out, and links.

import { address, pack } from "./address.js";
import { openFiles } from "./rules.js";
import { asSent } from "./server.js";
import { button, download, field, fill, make, part, select } from "./dom.js";
import { switchTo } from "./drafts.js";
import { recall, remember } from "./session.js";
import { setUpFrom } from "./setup.js";
import { ask, attempt, isOpen, kept, onPaint, open, ownOptions, paint, store } from "./store.js";
import { gameOf, sheetOf } from "./tree.js";

/**
 * A file with several games, and what has become of those that have been on the table.
 * @type {{ text: string, titles: string[], games: Record<number, import("./tree.js").Game>, variant: string | null } | null}
 */
let collection = recall("collection");
/** @type {{ game: unknown, text: string, anyway?: [string, () => unknown], at: number, hasLink?: boolean } | null} It goes with the next move. */
let notice = null;

/**
 * @param {string} text
 * @param {[string, () => unknown]} [anyway] A button's words, and what it does.
 */
function tell(text, anyway) {
  notice = { game: kept.game, at: kept.game.at, text, anyway };
  paint();
  part("notice").scrollIntoView({ block: "center" });
}

/** @param {{ options: string[], position: string | null, notes: string[], sheet: { tags: string[][], result: string | null, plies: import("./tree.js").Ply[] } }} loaded */
function gameFrom({ options, position, notes, sheet: { tags, result, plies } }) {
  plies[0].parent = -1;
  plies.forEach(({ children }, parent) => children.forEach((child) => (plies[child].parent = parent)));
  let at = 0;
  while (plies[at].children.length) at = plies[at].children[0];
  const how = tags.find(([name]) => name === "Termination")?.[1];
  if (result) plies[at].ending = { result, reason: `so the record says${how && how !== "Normal" ? ` (${how})` : ""}`, isRecorded: true };
  return { options, position, tags, notes: ["The record is loaded.", ...notes], plies, at };
}

/** @param {Uint8Array} bytes */
const load = (bytes) => loadGame(asSent(bytes), 0);

/**
 * @param {string} text
 * @param {number} index
 * @param {typeof collection} own That which the text is of, if it has been loaded before.
 */
const loadGame = (text, index, own = null) => attempt(async () => {
  const { position, is_valid, titles = [], game, refusal, variant } = await ask("load", { options: ownOptions(), position: null, moves: [], text, game: index });
  const { seats, game: present } = kept.visit ?? kept;
  if (own && present.number !== undefined) own.games[present.number] = present;
  collection = titles.length > 1 ? own ?? { text, titles, games: {}, variant: null } : null;
  if (collection) collection.variant = variant ?? kept.variant;
  // Without room for it, its file has to be loaded again after a reload.
  remember("collection", collection);
  // Whoever has the text has seen the cards. It is there to be looked at, so the computer holds back.
  const loaded = game && { game: own?.games[index] ?? { ...gameFrom(game), number: collection ? index : undefined }, seats: { ...seats, computer: [], isOpen: true } };
  if (variant) switchTo({ variant, ...loaded });
  else if (loaded) await open(loaded);
  else if (refusal) store.trouble = refusal;
  else if (is_valid) await open({ game: gameOf({ options: ownOptions(), position, moves: [] }), seats: { ...seats, isOpen: seats.isOpen || !seats.computer.length, isPaused: seats.computer.length > 0 } });
  else setUpFrom(position);
});

/** @param {File | undefined} file */
const loadFile = async (file) => file && load(new Uint8Array(await file.arrayBuffer()));

const save = () => attempt(async () => {
  const { record, file } = await ask("record", { moves: [], sheet: sheetOf(kept.game), is_open: true });
  download(file, record);
  notice = null;
});

/** With the rules, unless they are bundled, and with nothing sealed, so that it opens anywhere. */
const copyLink = () => attempt(async () => {
  const [{ rules, inPlay }, game] = [store, structuredClone(kept.game)];
  const own = rules?.own_files ? { root: rules.served_file?.replace(/.*[/\\]/, "") ?? "", files: rules.own_files } : inPlay;
  if (!isOpen()) {
    const { position, entries } = await ask("label", { moves: [], sheet: sheetOf(game), is_open: true });
    game.position = position;
    game.plies.forEach((ply, index) => Object.assign(ply, entries[index]));
  }
  const variant = own ? null : kept.variant ?? rules?.served ?? null;
  const link = new URL(address(game, { variant, rules: own && (await pack(own)), covered: !isOpen() && "yes" }), location.href).href;
  field("link-text").value = link;
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  tell(isCopied ? "The link is copied." : "Copy the link from here.");
  if (notice) notice.hasLink = true;
});

onPaint(() => {
  const [{ game, variant }, own] = [kept, collection];
  field("position").value = store.state?.position ?? "";
  if (notice?.game !== game || notice.at !== game.at) notice = null;
  part("link-text").hidden = !notice?.hasLink;
  const tags = game.tags.filter(([, value]) => !/^[?.]*$/.test(value)).map(([name, value]) => make("span", "", `${name}: ${value}`));
  const games = own?.variant === variant && select([...(game.number === undefined ? [["", "The games of the last file…"]] : []),
    ...own.titles.map((title, index) => [String(index), `${index + 1} of ${own.titles.length}: ${title}`])], String(game.number ?? ""), (index) => {
    // The arrow keys are then for its moves.
    part("games").blur();
    loadGame(own.text, Number(index), own);
  });
  fill("loaded", [games && Object.assign(games, { id: "games", ariaLabel: "The games of the file" }),
    game.notes.length > 0 && make("details", "", make("summary", "", game.notes.join(" ")), make("div", "tags", ...tags))]);
  fill("notice", notice ? [notice.text, " ", notice.anyway && button("", notice.anyway[1], notice.anyway[0])] : []);
});

part("save").onclick = () => {
  const isOver = store.state?.outcome?.is_final || kept.game.plies[kept.game.at].ending;
  if (isOpen() || isOver) save();
  else tell("A record tells the whole deal, and this game is not over.", ["Save it all the same", save]);
};
part("link").onclick = () => (isOpen() ? copyLink()
  : tell("The link will hold the whole deal. The page keeps the cards face down, but whoever has the link can find out every hand.", ["Copy it all the same", copyLink]));
part("load").onchange = async () => {
  await loadFile(field("load").files?.[0]);
  field("load").value = "";
};
document.addEventListener("paste", (event) => {
  const [text, target] = [event.clipboardData?.getData("text").trim(), event.target instanceof Element ? event.target.closest("input, textarea") : null];
  const isForField = target && !["paste", "position"].includes(target.id) && !(target.id === "typed" && /\S\s|\/.*\//.test(text ?? ""));
  if (!text || isForField || !store.rules?.table || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  load(new TextEncoder().encode(text));
});
part("paste").onchange = () => {
  load(new TextEncoder().encode(field("paste").value));
  field("paste").value = "";
};
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const files = [...event.dataTransfer?.files ?? []];
  if (files.length) event.preventDefault();
  if (files.some(({ name }) => /\.(rules|rulings|ini)\b/.test(name))) openFiles(files);
  else loadFile(files[0]);
});
