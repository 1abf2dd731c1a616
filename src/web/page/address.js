// Keeps what the user has chosen: all of it with the entry of the browser's history, and the game's line in the address.

import { blank, kept, onLeave, onPaint, store } from "./store.js";
import { endOfLine, gameOf, movesTo, pathTo } from "./tree.js";

/** Browsers refuse to change the address more often. */
const PAUSE_MS = 350;

let [entry, saved, written, timer] = ["", "", 0, 0];

/** The game as the part of an address after `#`. */
export function address() {
  const { variant, game, seats, isFlipped } = kept;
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
    flip: isFlipped && "yes",
  };
  return `#${new URLSearchParams(Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : [])))}`;
}

function linked() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [options, moves, computer] = ["options", "moves", "computer"].map((key) => parts.get(key)?.split(" ").filter(Boolean) ?? []);
  const number = (/** @type {string} */ key) => (/^\d{1,9}$/.test(parts.get(key) ?? "") ? Number(parts.get(key)) : undefined);
  const [position, { seats }] = [parts.get("position"), blank()];
  // Whoever has a link with the deal in plain words has seen it.
  const isOpen = parts.has("open") || (!computer.length && (position ? !position.startsWith("sealed~") : moves.length > 0));
  return { variant: parts.get("variant"), game: gameOf({ options, position, moves }, number("at")), seats: { ...seats, computer, effort: number("effort") ?? seats.effort, isOpen }, isFlipped: parts.has("flip") };
}

function write() {
  clearTimeout(timer);
  written = performance.now();
  history.replaceState({ entry }, "", address());
}

const newEntry = () => ([entry, saved] = [`overrule ${Math.random()}`, ""]);

/** Gives whether the page is at an address that it has not been at before. */
export function restore() {
  clearTimeout(timer);
  const known = sessionStorage.getItem(history.state?.entry);
  if (known) [entry, saved] = [history.state.entry, known];
  else entry = "";
  Object.assign(kept, blank(), known ? JSON.parse(known) : linked());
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
  if (entry) write();
  newEntry();
  history.pushState({ entry }, "");
}

onLeave(push);
onPaint(() => {
  const text = JSON.stringify(kept);
  if (!entry || text === saved) return;
  saved = text;
  try {
    sessionStorage.setItem(entry, text);
  } catch {
    sessionStorage.removeItem(entry);
    store.trouble = [{ message: "The browser has no room to keep this game's variations over a reload.", help: "Save it as a record." }];
  }
  clearTimeout(timer);
  const wait = written + PAUSE_MS - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}, true);
