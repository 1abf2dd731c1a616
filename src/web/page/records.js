// Records and positions, in and out, and links.

import { address } from "./address.js";
import { button, field, fill, make, part, select } from "./dom.js";
import { setUpFrom } from "./setup.js";
import { ask, attempt, isOpen, kept, onPaint, open, ownOptions, paint, store } from "./store.js";
import { gameOf, sheetOf } from "./tree.js";

/** @type {{ bytes: Uint8Array, titles: string[], index: number, rules: string | null } | null} A file with several games. */
let collection = null;
/** @type {{ game: unknown, text: string, asksToSave?: boolean } | null} It goes when its game does. */
let notice = null;

/**
 * @param {string} text
 * @param {boolean} asksToSave
 */
const tell = (text, asksToSave = false) => ((notice = { game: kept.game, text, asksToSave }), paint());

/** @param {{ options: string[], position: string | null, notes: string[], sheet: { tags: string[][], result: string | null, plies: import("./tree.js").Ply[] } }} loaded */
function gameFrom({ options, position, notes, sheet: { tags, result, plies } }) {
  plies[0].parent = -1;
  plies.forEach(({ children }, parent) => children.forEach((child) => (plies[child].parent = parent)));
  let at = 0;
  while (plies[at].children.length) at = plies[at].children[0];
  const how = tags.find(([name]) => name === "Termination")?.[1];
  if (result) plies[at].ending = { result, reason: `so the record says${how ? ` (${how})` : ""}`, isRecorded: true };
  return { options, position, tags, notes: ["The record is loaded.", ...notes], plies, at };
}

/**
 * The file is sent as it is, a character for each byte, so that the server reads it just as `replay` would.
 * @param {Uint8Array} bytes
 */
const load = (bytes, index = 0) => attempt(async () => {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const { position, is_valid, titles = [], game, refusal } = await ask("load", { options: ownOptions(), position: null, moves: [], text, game: index });
  collection = titles.length > 1 ? { bytes, titles, index, rules: kept.variant } : null;
  const { seats } = kept.visit ?? kept;
  // Whoever has the text has seen the cards. A record is there to be gone through.
  if (game) await open({ game: gameFrom(game), seats: { ...seats, computer: [], isOpen: true } });
  else if (refusal) store.trouble = refusal;
  else if (is_valid) await open({ game: gameOf({ options: ownOptions(), position, moves: [] }), seats: { ...seats, isOpen: seats.isOpen || !seats.computer.length } });
  else setUpFrom(position);
});

/** @param {File | undefined} file */
const loadFile = async (file) => file && load(new Uint8Array(await file.arrayBuffer()));

const save = () => attempt(async () => {
  const { record, file } = await ask("record", { moves: [], sheet: sheetOf(kept.game), is_open: true });
  const href = URL.createObjectURL(new Blob([record]));
  Object.assign(make("a", ""), { href, download: file }).click();
  notice = null;
});

onPaint(() => {
  const [{ game, variant }, own] = [kept, collection];
  field("position").value = store.state?.position ?? "";
  part("link").setAttribute("href", address());
  const tags = game.tags.filter(([, value]) => !/^[?.]*$/.test(value)).map(([name, value]) => make("span", "", `${name}: ${value}`));
  const games = own?.rules === variant && select(own.titles.map((title, index) => [String(index), `${index + 1} of ${own.titles.length}: ${title}`]), String(own.index), (index) => {
    // The arrow keys are then for its moves.
    part("games").blur();
    load(own.bytes, Number(index));
  });
  fill("loaded", [games && Object.assign(games, { id: "games", ariaLabel: "The games of the file" }),
    game.notes.length > 0 && make("details", "", make("summary", "", game.notes.join(" ")), make("div", "tags", ...tags))]);
  fill("notice", notice?.game === game ? [notice.text, " ", notice.asksToSave && button("", save, "Save it all the same")] : []);
});

part("save").onclick = () => {
  const isOver = store.state?.outcome?.is_final || kept.game.plies[kept.game.at].ending;
  if (isOpen() || isOver) save();
  else tell("A record tells the whole deal, and this game is not over.", true);
};
part("link").onclick = (event) => {
  event.preventDefault();
  const caveat = isOpen() ? "" : " What is face down is sealed in it, so it opens only in this browser.";
  navigator.clipboard.writeText(new URL(address(), location.href).href).then(() => tell(`The link is copied.${caveat}`), () => tell(`The link is in the address bar.${caveat}`));
};
part("load").onchange = async () => {
  await loadFile(field("load").files?.[0]);
  field("load").value = "";
};
document.addEventListener("paste", (event) => {
  const [text, target] = [event.clipboardData?.getData("text").trim(), event.target instanceof Element ? event.target.closest("input, textarea") : null];
  const isForField = target && !["paste", "position"].includes(target.id) && !(target.id === "typed" && /\S\s|\/.*\//.test(text ?? ""));
  if (!text || isForField || !store.rules?.table || kept.isChoosingPlayers) return;
  event.preventDefault();
  load(new TextEncoder().encode(text));
});
part("paste").onchange = () => {
  load(new TextEncoder().encode(field("paste").value));
  field("paste").value = "";
};
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => event.dataTransfer?.files.length && (event.preventDefault(), loadFile(event.dataTransfer.files[0])));
