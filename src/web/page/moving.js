// Narrows the server's list of legal moves down to one, press by press.

import { pieceView } from "./board.js";
import { button, fill, make, toggle } from "./dom.js";
import { explain, onPaint, paint, play, store, table } from "./store.js";

/** @typedef {import("./server.js").Move} Move */

/**
 * A piece on the board or in a pocket, or else an action; and what has been settled of its move.
 * @type {{ board: number, sort: number | null, origin: string | null, action: string | null, destination?: string, via?: string[], picks: string[] } | null}
 */
let choice = null;
/** @type {unknown} */
let chosenIn = null;

function fitting() {
  if (chosenIn !== store.state || store.draft) [choice, chosenIn] = [null, store.state];
  const { board, sort, origin, action, destination, via, picks } = choice ?? { picks: [] };
  return (store.state?.moves ?? []).filter((move) => move.board === board && move.sort === sort && move.origin === origin && move.action === action
    && (via ?? []).every((square, index) => move.route[index] === square)
    && (destination ?? move.destination) === move.destination && picks.every((label, index) => move.picks[index]?.label === label));
}

/**
 * The moves that are a bare square, which need nothing to be taken up.
 * @param {number} board
 */
const placings = (board) => (store.draft ? [] : store.state?.moves ?? []).filter((move) => move.board === board && move.sort === null && move.action === null);

/** Whether the next thing to settle is one of the choices inside the move. */
const isPicking = () => choice !== null && (choice.action !== null || choice.destination !== undefined);

/** @param {Move} move */
const nextPick = (move) => (isPicking() ? move.picks[choice?.picks.length ?? 0] : undefined);

function settle() {
  const [first, ...others] = fitting();
  // A card is shown before it is played, so that it can be read.
  const waits = choice?.action && ((first && nextPick(first)) || (!choice.picks.length && table().cards.some((card) => card.name === choice?.action)));
  if (first && !others.length && !waits) play(first.text);
  else paint();
}

/** @param {string} label */
function pick(label) {
  choice?.picks.push(label);
  settle();
}

/**
 * @param {number} board
 * @param {number} sort
 * @param {string | null} origin
 */
export function takeUp(board, sort, origin) {
  const isSame = choice?.board === board && choice.sort === sort && choice.origin === origin;
  choice = isSame ? null : { board, sort, origin, action: null, picks: [] };
  store.why = null;
  paint();
}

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
  const [stem, count] = [move.text.split("@"), choice?.picks.length ?? 0];
  if (move.action) return [...stem.slice(0, count + 1), square, ...stem.slice(count + 2)].join("@");
  const old = nextPick(move)?.square ?? "";
  const at = move.text.lastIndexOf(old);
  return move.text.slice(0, at) + square + move.text.slice(at + old.length);
}

/**
 * @param {number} board
 * @param {string} action
 */
export function begin(board, action) {
  choice = choice?.action === action ? null : { board, sort: null, origin: null, action, picks: [] };
  store.why = null;
  if (!choice || fitting().length) return settle();
  choice = null;
  explain({ text: onBoard(board, action) });
}

/**
 * @param {number} board
 * @param {number | string} what A sort in a pocket, or an action.
 */
export const isTaken = (board, what) => chosenIn === store.state && choice?.board === board && choice.origin === null && (choice.action ?? choice.sort) === what;

/**
 * The pieces on a square that are the mover's or nobody's, the top one first.
 * @param {number} board
 * @param {string | null} square
 */
function ownAt(board, square) {
  const { pieces, mover } = store.state?.boards[board] ?? { pieces: [], mover: 0 };
  return pieces.filter((piece) => piece.square === square && [mover, null].includes(table().sorts[piece.sort].owner)).map((piece) => piece.sort);
}

/**
 * @param {number} board
 * @param {string} square
 * @param {number | null} touched The piece under the pointer.
 */
export function pressSquare(board, square, touched) {
  const [own, moves] = [ownAt(board, square), choice?.board === board ? fitting() : []];
  const picked = moves.map(nextPick).find((next) => next?.square === square);
  if (picked) return pick(picked.label);
  const asked = moves.find((move) => nextPick(move)?.square && (move.action || !own.length));
  if (asked) return explain({ text: withSquare(asked, square) });
  const isAimed = moves.some((move) => move.destination === square || move.route.includes(square));
  if (!isAimed && placings(board).some((move) => move.destination === square)) {
    choice = { board, sort: null, origin: null, action: null, destination: square, picks: [] };
    return settle();
  }
  const movable = store.state?.moves.some((move) => move.sort !== null);
  if (!choice && placings(board).length && (touched === null || !movable)) return explain({ text: onBoard(board, square) });
  if (!choice || choice.board !== board || choice.sort === null || isPicking()) {
    const sort = own.find((one) => one === touched) ?? own[0] ?? touched;
    return sort === null ? undefined : takeUp(board, sort, square);
  }
  if (choice.origin === square) return takeUp(board, own[own.indexOf(choice.sort) + 1] ?? choice.sort, square);
  if (moves.some((move) => move.destination === square)) {
    choice.destination = square;
    return settle();
  }
  const via = choice.via ?? [];
  if (moves.some((move) => move.route[via.length] === square)) {
    choice.via = [...via, square];
    return paint();
  }
  // On the mover's own piece of the same layer, a press is a change of mind. Elsewhere it is a try.
  const { sort, origin } = choice;
  const rival = own.find((other) => table().sorts[other].layer === table().sorts[sort].layer);
  if (rival !== undefined) return takeUp(board, own.find((one) => one === touched) ?? rival, square);
  choice = null;
  explain({ attempt: { board, sort, origin, destination: square } });
}

/**
 * @param {number} board
 * @param {string} square
 */
export function hints(board, square) {
  const moves = fitting().filter((move) => move.board === board);
  const arriving = (choice ? moves : placings(board)).filter((move) => !isPicking() && move.destination === square);
  const along = [...new Set(moves.flatMap((move) => move.along).filter((other) => other.square === square).map((other) => other.sort))];
  // While a square is chosen, the piece is shown where it has gone.
  const gone = moves.find((move) => move.destination === square && nextPick(move)?.square)?.sort ?? [];
  const last = store.draft ? null : store.state?.last;
  const flags = {
    last: last?.board === board && last.squares.includes(square),
    chosen: choice?.board === board && [choice.origin, choice.destination, ...(choice.via ?? [])].includes(square),
    target: arriving.length > 0 || moves.some((move) => nextPick(move)?.square === square),
    prey: moves.some((move) => move.captured.includes(square)),
    way: moves.some((move) => move.route.slice(0, -1).includes(square)),
  };
  return {
    classes: Object.entries(flags).filter(([, isSet]) => isSet).map(([name]) => name).join(" "),
    picked: choice?.board === board && choice.origin === square ? choice.sort : null,
    along: along.concat(gone),
    words: [...(flags.target ? ["legal"] : []), ...along.map((sort) => `takes the ${table().sorts[sort].name} along`)],
  };
}

/** @param {Move} move */
function moveChip(move) {
  const along = move.along.map(({ sort }) => table().sorts[sort].name).join(" and ");
  return button("move", () => play(move.text), move.text, along && make("small", "", ` with the ${along}`));
}

/** @returns {Node[]} */
function offers() {
  const [moves, { cards, sorts, boards }] = [fitting(), table()];
  if (!choice) {
    const others = (store.state?.moves ?? []).filter((move) => move.action && !cards.some((card) => card.name === move.action));
    const unique = new Map(others.map((move) => [`${boards[move.board]} ${move.action?.replaceAll("_", " ")}`.trim(), move]));
    return [...unique].map(([label, move]) => button("primary", () => begin(move.board, move.action ?? ""), label));
  }
  const { board, origin, action, sort } = choice;
  const cancel = button("", () => ((choice = null), paint()), "Cancel");
  if (!isPicking()) {
    const stack = ownAt(board, origin);
    const layers = stack.length > 1 ? stack.map((one) => toggle(one === sort, () => takeUp(board, one, origin), pieceView(one), sorts[one].name)) : [];
    const none = moves.length ? [] : [make("span", "quiet", "It has no legal move. Press a square to see why.")];
    const towers = (store.state?.boards[board].pieces ?? []).filter((piece) => piece.square === origin && piece.sort === sort && piece.below.length);
    const column = towers.map((piece) => make("p", "", "From the top: ", ...[piece.sort, ...piece.below].map((one) => pieceView(one))));
    const whole = moves.filter((move) => origin && !move.picks.some(({ label, square }) => label === square));
    return [...column, ...layers, ...whole.map(moveChip), ...none];
  }
  const sentence = cards.find((card) => card.name === action)?.sentence;
  if (new Set(moves.map((move) => move.route.join())).size > 1 || !moves.every(nextPick)) {
    return [...(sentence ? [make("p", "", `${sentence} To play it, press:`)] : []), ...moves.map(moveChip), cancel];
  }
  // A bare square is pressed on the board.
  const labels = [...new Set(moves.flatMap((move) => nextPick(move) ?? []).filter(({ label, square }) => label !== square).map(({ label }) => label))];
  // "Yes" says little without the move that it makes.
  const outcome = (/** @type {string} */ label) => {
    const [first, ...others] = moves.filter((move) => nextPick(move)?.label === label);
    return nextPick(first)?.is_answer && !others.length && make("small", "", ` ${first.text}`);
  };
  return [make("p", "", `${sentence ?? ""} ${labels.length ? "Choose:" : "Press a marked square."}`), ...labels.map((label) => button("pick", () => pick(label), label, outcome(label))), cancel];
}

onPaint(() => fill("offers", store.draft ? [] : offers()));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !choice) return;
  choice = null;
  paint();
});
