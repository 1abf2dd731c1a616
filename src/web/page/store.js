// What the page knows, and the changes that all its parts can make to the game.

import { call, Refusal } from "./server.js";
import { branch, gameOf, movesTo, pathTo, sheetOf } from "./tree.js";

/**
 * @typedef {import("./tree.js").Game} Game
 * @typedef {{ computer: string[], effort: number, isOpen: boolean, passes: string[], isPaused: boolean }} Seats
 * @typedef {{ game: Game, at: number, turn: number }} Moment When something was chosen or said, and in which board's turn.
 */

export const blank = () => ({
  /** @type {string | null} A bundled name, or none for the variant that is served. */
  variant: null,
  /** @type {string | null} Or else the key of one of this browser's drafts. */
  own: null,
  /** @type {import("./drafts.js").Draft | null} Or else rules from a link, which become a draft only once they are changed. */
  guest: null,
  game: gameOf({ options: [], position: null, moves: [] }),
  /** @type {Seats} */
  seats: { computer: [], effort: 1000, isOpen: false, passes: [], isPaused: false },
  isFlipped: false,
  tab: "game",
  isChoosingPlayers: false,
  /** What has been typed of a new ruling. */
  ruling: { id: "", question: "", answer: "", move: "" },
  /** @type {{ positions: string[], at: number } | null} Each stage of the position that is being set up. */
  draft: null,
  /** @type {{ label: string, notes: string[], game: Game, seats: Seats, tab: string } | null} What is being shown, and the user's own game, which waits. */
  visit: null,
});

/** All that the user has chosen. It outlasts a reload, and each entry of the browser's history has its own. */
export const kept = blank();

/** What can be asked for again, or soon passes. */
export const store = {
  /** @type {import("./server.js").Rules | null} */
  rules: null,
  /** @type {import("./server.js").Folder | null} The draft that those rules were made from. */
  inPlay: null,
  /** @type {import("./server.js").State | null} */
  state: null,
  /** The ply that the state is of. The game's may be further, until the server answers. */
  shown: { game: kept.game, at: 0 },
  /** @type {import("./server.js").Draft | null} */
  draft: null,
  /** @type {{ moment: Moment, why?: import("./server.js").Why, problems?: import("./server.js").Problem[], hint?: { move: string, label: string } } | null} */
  reply: null,
  /** @type {string | null} Of several people at one screen, the one who is looking at their cards. */
  uncovered: null,
  /** Whether the user has gone to this move, and not played it. The computer then leaves the later ones alone. */
  isReviewing: true,
  /** The board that a narrow screen shows large. */
  major: 0,
  /** @type {import("./server.js").Problem[]} */
  trouble: [],
};

/** @type {{ painter: () => void, isAlways: boolean }[]} */
const painters = [];
let latest = 0;
/** Begins a new entry of the history. */
export let leave = () => {};

/**
 * @param {() => void} painter
 * @param {boolean} isAlways Otherwise it runs only while there are rules to play by.
 */
export const onPaint = (painter, isAlways = false) => painters.push({ painter, isAlways });
export const paint = () => painters.forEach(({ painter, isAlways }) => (isAlways || store.rules?.table) && painter());

/** @param {() => void} listener Called before a game is replaced. */
export const onLeave = (listener) => (leave = listener);

export const anySeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export const table =  () => /** @type {import("./server.js").Table} */ (store.rules?.table);

/** Its position may not have come yet. Edits then wait their turn. */
export const isSettingUp = () => kept.tab === "setup";

/** The position that is being set up, while its panel is open. */
export const draft = () => (isSettingUp() ? store.draft : null);

/** The options that the user has chosen, whatever is being visited. */
export const ownOptions = () => (kept.visit ?? kept).game.options;

export const people = () => table().seats.filter(({ name }) => !kept.seats.computer.includes(name));
export const isOpen = () => kept.seats.isOpen || !table().has_secrets;
export const viewer = () => (people().length === 1 ? people()[0].name : store.uncovered);

/** Whether the state is that of the game's present ply. */
export const isSettled = () => store.state !== null && store.shown.game === kept.game && store.shown.at === kept.game.at;

/** Whether the computer is not held back by the user. */
export const isLive = () => !kept.seats.isPaused && !(store.isReviewing && kept.game.plies[kept.game.at].children.length) && !kept.game.plies[kept.game.at].ending;

/** @param {number} board */
export const turnOf = (board) => (table().shares_turn ? 0 : board);

/**
 * @param {number} board
 * @returns {Moment}
 */
export const now = (board) => ({ ...store.shown, turn: turnOf(board) });

/**
 * Moves on another board change nothing on this one.
 * @param {Moment} moment
 */
export function stillHolds({ game, at, turn }) {
  let ply = kept.game.at;
  while (game === kept.game && ply > at && (game.plies[ply].turn ?? turn) !== turn) ply = game.plies[ply].parent;
  return game === kept.game && ply === at;
}

export const reply = () => (store.reply && !draft() && stillHolds(store.reply.moment) ? store.reply : null);

/**
 * Asks about the game's present ply. While the computer waits, people may move for it, unless it has secrets.
 * @param {string} name
 */
export function ask(name, more = {}) {
  const { variant, game, seats } = kept;
  const computer = isLive() || !isOpen() ? seats.computer : [];
  return call(name, { variant, draft: store.inPlay, options: game.options, position: game.position, moves: movesTo(game), computer, viewer: viewer(), is_open: seats.isOpen, passes: seats.passes, ...more });
}

/**
 * Shows a refusal on the page, until the user does something else.
 * @param {() => Promise<unknown>} work
 * @param {(problems: import("./server.js").Problem[]) => unknown} show
 * @param {() => boolean} isNews Whether there is then anything to paint.
 */
export async function attempt(work, show = (problems) => (store.trouble = problems), isNews = () => true) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(error.problems);
  }
  if (isNews()) paint();
}

/** @returns {Promise<void>} */
export function refresh() {
  const [ticket, { game }, path] = [++latest, kept, pathTo(kept.game)];
  paint();
  return attempt(async () => {
    /** @type {import("./server.js").State} */
    const state = await ask("state");
    if (ticket !== latest) return;
    const isAnothers = state.turns.some(({ seat, idle_pass }) => !(idle_pass && isLive()) && people().some(({ name }) => name === seat));
    if (store.uncovered && isAnothers && state.turns.every(({ seat }) => seat !== store.uncovered)) return ((store.uncovered = null), refresh());
    if (!state.invalid) game.at = path[state.reached];
    Object.assign(game.plies[game.at], state.entry);
    Object.assign(store, { state, shown: { game, at: game.at } });
    if (!state.refusal) return;
    store.isReviewing = true;
    const problems = state.refusal.map(({ message }) => ({ message: `Under these rules the game stops here: ${message}.`, help: "The later moves stay on the list." }));
    const moment = now(0);
    store.reply = { moment, problems, why: await ask("why", { text: game.plies[path[state.reached + 1]].text }).catch(() => undefined) };
  }, (problems) => {
    if (ticket !== latest) return;
    store.trouble = problems;
    if (store.shown.game !== game) store.state = null;
    else game.at = store.shown.at;
  });
}

/** After a change of game, rules, options or players, which may change how any move is written, or whether it is legal. */
export async function review() {
  const { game, seats } = kept;
  const terms = () => JSON.stringify([store.rules?.version, game.options, kept.seats === seats]);
  const [before, count] = [terms(), game.plies.length];
  store.reply = null;
  // What goes wrong here goes wrong with the state too.
  await Promise.all([refresh(), attempt(async () => {
    const { position, entries } = await ask("label", { moves: [], sheet: sheetOf(game) });
    if (terms() !== before) return;
    game.position = position;
    game.plies.slice(1, count).forEach((ply, index) => Object.assign(ply, { isIllegal: !entries[index + 1] }, entries[index + 1]));
  }, () => {})]);
}

/**
 * A move that was chosen for a position which has since gone is dropped.
 * @param {string} text
 * @param {Moment} moment
 */
export function play(text, moment, isByHand = true) {
  const { game } = kept;
  if (!stillHolds(moment) || game.plies[game.at].ending) return;
  game.at = game.plies[game.at].next = branch(game, game.at, text);
  Object.assign(game.plies[game.at], { turn: moment.turn, isByHand });
  if (isByHand) store.trouble = [];
  store.isReviewing = false;
  refresh();
}

/** @param {number | undefined} ply */
export function goTo(ply) {
  const { game } = kept;
  if (ply === undefined || ply < 0) return;
  game.at = ply;
  for (const step of pathTo(game).slice(1)) game.plies[game.plies[step].parent].next = step;
  Object.assign(store, { isReviewing: true, reply: null, trouble: [] });
  refresh();
}

/**
 * Puts another game on the table. The browser's Back button brings back the one that was there.
 * @param {Partial<typeof kept>} changes
 */
export function open(changes) {
  leave();
  Object.assign(kept, { seats: { ...(kept.visit ?? kept).seats, isPaused: false }, visit: null, tab: "game", ...changes });
  Object.assign(store, { isReviewing: true, uncovered: null, trouble: [] });
  return review();
}

/**
 * Shows a line under its own options. The user's game waits, with theirs.
 * @param {string} label
 * @param {import("./server.js").Line} line
 * @param {number} shown How many of its moves are made.
 * @param {string[]} notes What to look for there.
 */
export function visit(label, line, shown = 0, notes = []) {
  const { game, seats } = kept.visit ?? kept;
  // A narrow screen shows the board only with the game's panel.
  const tab = matchMedia("(max-width: 52rem)").matches ? "game" : kept.tab;
  return open({ visit: { label, notes, game, seats, tab: kept.tab }, game: gameOf(line, shown), seats: { ...seats, computer: [], isOpen: true, passes: [] }, tab });
}

/**
 * @param {number} board
 * @param {object} about A move's `text`, an `attempt` on the board, or neither for the position.
 */
export async function explain(board, about) {
  const moment = now(board);
  await attempt(async () => {
    /** @type {import("./server.js").Why} */
    const why = await ask("why", about);
    store.reply = { moment: { ...moment, turn: turnOf(why.explanation.sketch.board) }, why };
  }, (problems) => (store.reply = { moment, problems }));
  return reply()?.why;
}
