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
 * @param {string} action
 */
export function begin(board, action) {
  choice = choice?.action === action ? null : { board, sort: null, origin: null, action, picks: [] };
  store.why = null;
  if (!choice || fitting().length) return settle();
  choice = null;
  explain({ text: table().boards.length > 1 ? `${table().boards[board]}:${action}` : action });
}

/**
 * @param {number} board
 * @param {number | string} what A sort in a pocket, or an action.
 */
export const isTaken = (board, what) => chosenIn === store.state && choice?.board === board && choice.origin === null && (choice.action ?? choice.sort) === what;

/**
 * The mover's pieces on a square, the top one first.
 * @param {number} board
 * @param {string | null} square
 */
function ownAt(board, square) {
  const { pieces, mover } = store.state?.boards[board] ?? { pieces: [], mover: 0 };
  return pieces.filter((piece) => piece.square === square && table().sorts[piece.sort].owner === mover).map((piece) => piece.sort);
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
  if (choice?.action && moves.some((move) => nextPick(move)?.square)) {
    const [stem, count] = [moves[0].text.split("@"), choice.picks.length];
    return explain({ text: [...stem.slice(0, count + 1), square, ...stem.slice(count + 2)].join("@") });
  }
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
  const arriving = moves.filter((move) => !isPicking() && move.destination === square);
  const along = [...new Set(moves.flatMap((move) => move.along).filter((other) => other.square === square).map((other) => other.sort))];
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
    along,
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
    return [...layers, ...(origin ? moves.map(moveChip) : []), ...none];
  }
  const sentence = cards.find((card) => card.name === action)?.sentence;
  if (new Set(moves.map((move) => move.route.join())).size > 1 || !moves.every(nextPick)) {
    return [...(sentence ? [make("p", "", `${sentence} To play it, press:`)] : []), ...moves.map(moveChip), cancel];
  }
  // A bare square is pressed on the board.
  const labels = [...new Set(moves.flatMap((move) => nextPick(move) ?? []).filter(({ label, square }) => label !== square).map(({ label }) => label))];
  return [make("p", "", `${sentence ?? ""} ${labels.length ? "Choose:" : "Press a marked square."}`), ...labels.map((label) => button("pick", () => pick(label), label)), cancel];
}

onPaint(() => fill("offers", store.draft ? [] : offers()));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !choice) return;
  choice = null;
  paint();
});
