// Narrows the server's list of legal moves down to one, press by press.

import { putAway, read } from "./cards.js";
import { cardNamed } from "./pieces.js";
import { draft, explain, isSettled, kept, now, paint, play, stillHolds, store, table, turnOf } from "./store.js";

/**
 * @typedef {import("./server.js").Move} Move
 * @typedef {{ board: number, sort: number | null, origin: string | null, action: string | null, destination?: string, via: string[], picks: string[],
 *   moment: import("./store.js").Moment }} Choice A piece on the board or in a pocket, or else an action; and what has been settled of its move.
 */

/** @type {Choice | null} */
let held = null;
/** @type {{ move: Move, state: unknown } | null} The last move that was made by dragging, and the state that it was made in. */
let lastDrop = null;

export const choice = () => (held && !draft() && stillHolds(held.moment) ? held : (held = null));

/** The dragged move that the server has yet to answer. */
export const dropped = () => (lastDrop?.state === store.state && !isSettled() ? lastDrop.move : null);

/** @param {unknown} state */
export const wasDraggedIn = (state) => lastDrop?.state === state;

/** None is legal on a board whose last move the server has yet to answer. */
export const legal = () => (draft() || kept.game.plies[kept.game.at].ending ? [] : store.state?.moves ?? []).filter((move) => isSettled() || stillHolds(now(move.board)));

export function fitting() {
  const own = choice();
  return own ? legal().filter((move) => move.board === own.board && move.sort === own.sort && move.origin === own.origin && move.action === own.action
    && own.via.every((square, index) => move.route[index] === square)
    && (own.destination ?? move.destination) === move.destination && own.picks.every((label, index) => move.picks[index]?.label === label)) : [];
}

/**
 * The moves that are a bare square, which need nothing to be taken up.
 * @param {number} board
 */
const placings = (board) => legal().filter((move) => move.board === board && move.sort === null && move.action === null);

/** Whether the next thing to settle is one of the choices inside the move. */
export const isPicking = () => held !== null && (held.action !== null || held.destination !== undefined);

/** @param {Move} move */
export const nextPick = (move) => (isPicking() ? move.picks[held?.picks.length ?? 0] : undefined);

/** The choices that are not made by pressing a square, if the moves that fit differ in nothing else. */
export function openPicks() {
  const moves = fitting();
  if (new Set(moves.map((move) => move.route.join())).size > 1 || !moves.every(nextPick)) return null;
  const picks = moves.flatMap((move) => nextPick(move) ?? []).filter(({ label, square }) => label !== square);
  return [...new Map(picks.map((one) => [one.label, one])).values()];
}

/** @param {number} board */
export const picksAtSquare = (board) => ({ square: choice()?.destination, picks: (held?.board === board && held.destination && openPicks()) || [] });

/**
 * @param {number} board
 * @param {Partial<Choice>} what
 */
function hold(board, what) {
  held = { board, sort: null, origin: null, action: null, via: [], picks: [], moment: now(board), ...what };
  store.reply = null;
  putAway();
}

export function letGo() {
  if (held?.action) putAway();
  held = null;
  paint();
}

/** @param {Move} move */
export const makeMove = (move) => play(move.text, now(move.board));

function settle(isDrop = false) {
  const [first, ...others] = fitting();
  // A card is shown before it is played, so that it can be read.
  const waits = held?.action && ((first && nextPick(first)) || (!held.picks.length && cardNamed(held.action)));
  if (!first || others.length || waits) return paint();
  lastDrop = isDrop ? { move: first, state: store.state } : null;
  makeMove(first);
}

/** @param {string} label */
export function pick(label) {
  choice()?.picks.push(label);
  settle();
}

/**
 * @param {number} board
 * @param {number} sort
 * @param {string | null} origin
 */
export function takeUp(board, sort, origin) {
  if (heldAt(board, origin) === sort) return letGo();
  hold(board, { sort, origin });
  paint();
}

/**
 * The piece that has been taken up from a square, or with none from a pocket.
 * @param {number} board
 * @param {string | null} square
 */
export const heldAt = (board, square) => (choice()?.board === board && held?.origin === square && !isPicking() ? held.sort : null);

/**
 * @param {number} board
 * @param {string} text
 */
const onBoard = (board, text) => (table().boards.length > 1 ? `${table().boards[board]}:${text}` : text);

/**
 * A move's text, with another square for its next choice.
 * @param {Move} move
 * @param {string} square
 */
function withSquare(move, square) {
  const [stem, count] = [move.text.split("@"), held?.picks.length ?? 0];
  if (move.action) return [...stem.slice(0, count + 1), square, ...stem.slice(count + 2)].join("@");
  const old = nextPick(move)?.square ?? "";
  const at = move.text.lastIndexOf(old);
  return move.text.slice(0, at) + square + move.text.slice(at + old.length);
}

/**
 * An action's button, or a card in the hand of the player who is to act.
 * @param {number} board
 * @param {string} action
 */
export function begin(board, action) {
  const picked = fitting().map(nextPick).find((next) => next?.card === action);
  if (picked) return pick(picked.label);
  if (choice()?.action === action) return letGo();
  hold(board, { action });
  const isLegal = fitting().length > 0;
  if (!isLegal) held = null;
  if (cardNamed(action)) read([action]);
  if (isLegal) return settle();
  if (store.state?.moves.some((move) => turnOf(move.board) === turnOf(board))) explain(board, { text: onBoard(board, action) });
}

/**
 * @param {number} board
 * @param {number | string | null} what A sort in a pocket, or an action.
 */
export const isTaken = (board, what) => choice()?.board === board && held?.origin === null && (held.action ?? held.sort) === what;

/**
 * The pieces on a square that are the mover's or nobody's, the top one first.
 * @param {number} board
 * @param {string | null} square
 */
export function ownAt(board, square) {
  const { pieces, mover } = store.state?.boards[board] ?? { pieces: [], mover: 0 };
  return pieces.filter((piece) => piece.square === square && [mover, null].includes(table().sorts[piece.sort].owner)).map((piece) => piece.sort);
}

/**
 * The piece that a press on a square means: the one under the pointer, unless only another can move.
 * @param {number} board
 * @param {string} square
 * @param {number | null} touched
 */
export function meantAt(board, square, touched) {
  const movable = legal().filter((move) => move.board === board && move.origin === square).flatMap(({ sort }) => sort ?? []);
  const sorts = movable.length ? movable.sort((one, other) => table().sorts[one].layer - table().sorts[other].layer) : ownAt(board, square);
  return sorts.find((sort) => sort === touched) ?? sorts.at(0) ?? touched;
}

/**
 * @param {number} board
 * @param {string} square
 * @param {number | null} touched The piece under the pointer.
 * @param {boolean} isDrop Whether a piece was dragged there.
 */
export function pressSquare(board, square, touched, isDrop = false) {
  const [own, moves, mine] = [ownAt(board, square), choice()?.board === board ? fitting() : [], held];
  const picked = moves.map(nextPick).filter((next) => next?.square === square);
  if (picked.length) {
    // Of two pieces on the square that may be chosen, a label names the one that was pressed.
    const name = touched === null ? "" : table().sorts[touched].name;
    return pick((picked.find((next) => next?.label.includes(name)) ?? picked[0])?.label ?? "");
  }
  const asked = moves.find((move) => nextPick(move)?.square && (move.action || !own.length));
  if (asked) return explain(board, { text: withSquare(asked, square) });
  const isAimed = moves.some((move) => move.destination === square || move.route.includes(square));
  if (!isAimed && !isDrop && placings(board).some((move) => move.destination === square)) {
    hold(board, { destination: square });
    return settle();
  }
  if (!mine && placings(board).length && (touched === null || legal().every((move) => move.sort === null))) return explain(board, { text: onBoard(board, square) });
  const meant = meantAt(board, square, touched);
  if (!mine || mine.board !== board || mine.sort === null || isPicking()) return meant === null || (isPicking() && !own.length) ? letGo() : takeUp(board, meant, square);
  // A chain may pass the square where it began, or end there.
  const onward = moves.filter((move) => move.route[mine.via.length] === square && move.route.length > mine.via.length + 1);
  // Where it may either stop or capture more, a second press stops it.
  if (moves.some((move) => move.destination === square) && !onward.some((move) => square === mine.origin || move.captured.length)) {
    mine.destination = square;
    return settle(isDrop);
  }
  if (onward.length) return (mine.via.push(square), paint());
  if (mine.origin === square) return takeUp(board, own[own.indexOf(mine.sort) + 1] ?? mine.sort, square);
  // On the mover's own piece of the same layer, a press is a change of mind. So it is on any own piece, after an enemy one.
  const { sort, origin } = mine;
  const isRival = own.some((other) => table().sorts[other].layer === table().sorts[sort].layer) || (own.length > 0 && !ownAt(board, origin).includes(sort) && origin !== null);
  if (isRival && !isDrop && meant !== null) return takeUp(board, meant, square);
  held = null;
  paint();
  explain(board, { attempt: { board, sort, origin, destination: square } });
}

/**
 * What to show on each square of a board.
 * @param {number} board
 */
export function hints(board) {
  const [moves, own, { state }] = [fitting().filter((move) => move.board === board), choice()?.board === board ? held : null, store];
  const arriving = isPicking() ? [] : held ? moves : placings(board);
  const last = state?.turns.map((turn) => turn.last).find((one) => one?.board === board);
  const sketches = (state?.alerts ?? []).map(({ sketch }) => sketch).filter((sketch) => sketch.board === board);
  return (/** @type {string} */ square) => {
    const along = [...new Set(moves.flatMap((move) => move.along).filter((other) => other.square === square).map((other) => other.sort))];
    // While more is chosen, the piece is shown where it has gone.
    const gone = moves.find((move) => move.destination === square && nextPick(move)?.square)?.sort ?? [];
    const flags = {
      last: last?.squares.includes(square),
      attacked: sketches.some(({ attacks }) => attacks.some(([, target]) => target === square)),
      owing: sketches.some((sketch) => sketch.moves.some(([origin]) => origin === square)),
      chosen: own && [own.origin, own.destination, ...own.via].includes(square),
      target: arriving.some((move) => move.destination === square) || moves.some((move) => nextPick(move)?.square === square),
      prey: moves.some((move) => move.captured.includes(square)),
      way: moves.some((move) => move.route.slice(0, -1).includes(square)),
    };
    return {
      classes: Object.entries(flags).filter(([, isSet]) => isSet).map(([name]) => name).join(" "),
      picked: own?.origin === square ? own.sort : null,
      along: along.concat(gone),
      words: [...(flags.target ? ["legal"] : []), ...along.map((sort) => `takes the ${table().sorts[sort].name} along`)],
    };
  };
}
