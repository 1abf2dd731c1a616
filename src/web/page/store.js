// What the page knows, and the changes that all its parts can make to the game.

import { call, Refusal } from "./server.js";

export const store = {
  /** @type {string | null} A bundled name, or none for the variant that is served. */
  variant: null,
  /** @type {import("./server.js").Line} Its moves include those that are undone. */
  line: { options: [], position: null, moves: [] },
  shown: 0,
  /** @type {string[]} */
  computer: [],
  effort: 1000,
  isFlipped: false,
  tab: "game",
  /** @type {import("./server.js").Rules | null} */
  rules: null,
  /** @type {import("./server.js").State | null} */
  state: null,
  /** @type {import("./server.js").Why | null} */
  why: null,
  /** @type {import("./server.js").Draft | null} Set while a position is being set up. */
  draft: null,
  /** @type {import("./server.js").Problem[]} */
  trouble: [],
};

/** @type {{ painter: () => void, isAlways: boolean }[]} */
const painters = [];
let latest = 0;

/**
 * @param {() => void} painter
 * @param {boolean} isAlways Otherwise it runs only while there are rules to play by.
 */
export const onPaint = (painter, isAlways = false) => painters.push({ painter, isAlways });
export const paint = () => painters.forEach(({ painter, isAlways }) => (isAlways || store.rules?.table) && painter());

export const table = () => /** @type {import("./server.js").Table} */ (store.rules?.table);

/**
 * Asks about the position that is shown.
 * @param {string} name
 */
export function ask(name, more = {}) {
  const { variant, line, shown, computer } = store;
  return call(name, { variant, ...line, moves: line.moves.slice(0, shown), computer, ...more });
}

/**
 * Shows a refusal on the page.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  try {
    store.trouble = [];
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    store.trouble = error.problems;
  }
  paint();
}

/** The computer waits while earlier moves are looked at. */
export function refresh() {
  const turn = ++latest;
  return attempt(async () => {
    /** @type {import("./server.js").State} */
    const state = await ask("state");
    if (turn !== latest) return;
    store.line.moves.splice(0, state.played.length, ...state.played);
    const cut = (state.refusal ?? []).map(({ message }) => ({ message: `Under these rules the game stops here: ${message}.`, help: "The later moves stay on the list until you play another." }));
    Object.assign(store, { state, shown: state.played.length, why: null, trouble: cut });
    if (state.refusal) store.why = await ask("why", { text: store.line.moves[store.shown] }).catch(() => null);
    if (!state.computer_can_move || state.outcome || store.shown < store.line.moves.length || store.draft) return;
    paint();
    const { move } = await ask("computer", { effort: store.effort, seed: Math.floor(Math.random() * 2 ** 32) });
    if (turn === latest && move) play(move);
  });
}

/** @param {string} text */
export function play(text) {
  store.line.moves.splice(store.shown++, Infinity, text);
  return refresh();
}

/** @param {number} shown */
export function goTo(shown) {
  store.shown = Math.max(0, Math.min(shown, store.line.moves.length));
  return refresh();
}

/**
 * @param {import("./server.js").Line} line
 * @param {number} shown
 */
export function open({ options, position, moves }, shown = moves.length) {
  // So that the browser's Back button brings back the game that this replaces.
  history.pushState(null, "", location.href);
  Object.assign(store, { line: { options: [...options], position: position ?? table().start, moves: [...moves] }, shown, draft: null });
  return refresh();
}

/** @param {object} about A move's `text`, an `attempt` on the board, or neither for the position. */
export function explain(about) {
  return attempt(async () => {
    store.why = await ask("why", about);
  });
}
