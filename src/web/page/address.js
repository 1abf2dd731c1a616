// Keeps what the user has chosen: all of it with the entry of the browser's history, and the game's line in the address.

import { allDrafts, ownDraft } from "./drafts.js";
import { recall, remember } from "./session.js";
import { blank, kept, onLeave, onPaint, paint, store } from "./store.js";
import { endOfLine, gameOf, movesTo, pathTo } from "./tree.js";

/** Browsers refuse to change the address more often. */
const PAUSE_MS = 350;
const MOST_BYTES_OF_RULES = 1 << 20;

let [entry, saved, written, timer] = ["", "", 0, 0];
/** @type {{ folder: unknown, text: string }} The draft in play, as the address holds it. */
let packed = { folder: null, text: "" };

/** @param {import("./server.js").Folder} folder */
export async function pack({ root, files }) {
  const stream = new Blob([JSON.stringify({ root, files })]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text A stranger's.
 * @returns {Promise<import("./server.js").Folder>}
 */
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({ transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES_OF_RULES ? out.error() : out.enqueue(chunk)) });
  const { root, files } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  const isFile = (/** @type {[string, unknown]} */ [name, content]) => /^[^/\\]+\.(rules|rulings[.\w]*)$/.test(name) && typeof content === "string";
  if (typeof root !== "string" || !Object.hasOwn(files, root) || !Object.entries(files).every(isFile)) throw new Error();
  return { root, files };
}

/**
 * The game as the part of an address after `#`.
 * @param {Record<string, string | false | null>} changes
 */
export function address(game = kept.game, changes = {}) {
  const { variant, seats, isFlipped } = kept;
  const [end, hasComputer] = [endOfLine(game), seats.computer.length > 0];
  const parts = {
    variant,
    options: game.options.join(" "),
    position: game.position,
    moves: movesTo(game, end).join(" "),
    at: end !== game.at && String(pathTo(game).length - 1),
    computer: seats.computer.join(" "),
    effort: hasComputer && String(seats.effort),
    open: hasComputer && seats.isOpen && "yes",
    stopped: hasComputer && seats.isPaused && "yes",
    flip: isFlipped && "yes",
    rules: packed.folder === store.inPlay && packed.text,
    ...changes,
  };
  return `#${new URLSearchParams(Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : [])))}`;
}

/** A link's rules replace no draft. If one is just the same, that is meant. */
async function linkedRules() {
  // A link in a message may have the end of a sentence stuck to it.
  const text = new URLSearchParams(location.hash.slice(1)).get("rules")?.replace(/[^\w-]+$/, "");
  if (text === undefined) return {};
  const guest = await unpack(text).catch(() => null);
  if (!guest) {
    store.trouble = [{ message: "The rules in this link cannot be read.", help: "It may have been cut short, or hold more than 1 MB. Ask for the whole link, or for the files." }];
    return blank();
  }
  const [own] = allDrafts().find(([, { root, files }]) => JSON.stringify({ root, files }) === JSON.stringify(guest)) ?? [];
  return { variant: null, ...(own ? { own } : { guest }) };
}

function linked() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [options, moves, computer] = ["options", "moves", "computer"].map((key) => parts.get(key)?.split(" ").filter(Boolean) ?? []);
  const number = (/** @type {string} */ key) => (/^\d{1,9}$/.test(parts.get(key) ?? "") ? Number(parts.get(key)) : undefined);
  const [position, { seats }] = [parts.get("position"), blank()];
  // Whoever has a link with the deal in plain words has seen it.
  const isOpen = parts.has("open") || (!computer.length && !parts.has("covered") && (position ? !position.startsWith("sealed~") : moves.length > 0));
  return { variant: parts.get("variant"), game: gameOf({ options, position, moves }, number("at")), seats: { ...seats, computer, effort: number("effort") ?? seats.effort, isOpen, isPaused: parts.has("stopped") }, isFlipped: parts.has("flip") };
}

function write() {
  clearTimeout(timer);
  written = performance.now();
  history.replaceState({ entry }, "", address());
}

const newEntry = () => ([entry, saved] = [`overrule ${Math.random()}`, ""]);

/** Gives whether the page is at an address that it has not been at before. */
export async function restore() {
  clearTimeout(timer);
  const [state, { hash }] = [history.state, location];
  const known = recall(state?.entry);
  [entry, store.rules, store.trouble] = ["", null, []];
  if (known) Object.assign(kept, blank(), known);
  // A draft that has since been deleted is still in the address.
  const isWhole = known !== null && (!kept.own || ownDraft() !== null);
  const rules = isWhole ? {} : await linkedRules();
  if (hash !== location.hash) return false;
  if (known) [entry, saved] = [state.entry, JSON.stringify(known)];
  Object.assign(kept, known ? { own: isWhole ? kept.own : null } : { ...blank(), ...linked() }, rules);
  return !known;
}

/** From here on, what the user chooses is kept. */
export function begin() {
  if (entry) return;
  newEntry();
  write();
}

/** Begins an entry of the history, and leaves the present one as it is. */
export function push() {
  if (entry && store.rules) write();
  newEntry();
  history.pushState({ entry }, "");
}

onLeave(push);
onPaint(() => {
  const { inPlay } = store;
  if (inPlay && !inPlay.is_served && packed.folder !== inPlay) {
    const own = (packed = { folder: inPlay, text: packed.text });
    pack(inPlay).then((text) => (([own.text, saved] = [text, ""]), paint()));
  }
  const text = JSON.stringify(kept);
  if (!entry || !store.rules || text === saved) return;
  saved = text;
  if (!remember(entry, kept)) store.trouble = [{ message: "The browser has no room to keep this game's variations over a reload.", help: "Save it as a record." }];
  clearTimeout(timer);
  const wait = written + PAUSE_MS - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}, true);
