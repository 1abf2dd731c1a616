// Draws the boards.

import { button, fill, keyed, make, once, part } from "./dom.js";
import { cells, ontoEdge, pitch } from "./layout.js";
import { dropped, hints, pick, picksAtSquare } from "./moving.js";
import { badgeView, pieceView, signsOn, signText, towerView } from "./pieces.js";
import { seatView, showsHand } from "./seats.js";
import { draftHints } from "./setup.js";
import { calloutView, sketchView } from "./sketch.js";
import { draft, isSettled, kept, onPaint, store, table } from "./store.js";

/** @typedef {import("./server.js").Board} Board */

/**
 * Partners sit side by side, so every other board is seen from the far end.
 * @param {number} board
 */
export const isFlipped = (board) => kept.isFlipped !== (!table().shares_turn && board % 2 === 1);

/**
 * A piece that has been dragged stays where it was let go, until the server has answered.
 * @param {Board} board
 * @param {number} id
 */
function piecesOf({ pieces }, id) {
  const move = dropped();
  if (move?.board !== id || move.sort === null || !move.destination) return pieces;
  const { sort, origin, destination: square } = move;
  const layer = (/** @type {{ sort: number }} */ piece) => table().sorts[piece.sort].layer;
  const lifted = pieces.find((piece) => piece.square === origin && piece.sort === sort) ?? { sort, below: [], tags: [] };
  const others = pieces.filter((piece) => piece !== lifted && !(piece.square === square && layer(piece) === layer(lifted)));
  return [...others, { ...lifted, square }].sort((one, other) => layer(one) - layer(other));
}

/**
 * @param {string} name
 * @param {import("./server.js").Piece[]} stack From the top down.
 * @param {Board["marks"]} marks
 * @param {ReturnType<ReturnType<typeof hints>>} hint
 * @param {import("./server.js").Sign[]} allSigns
 * @param {number} board
 */
function squareView(name, stack, marks, hint, allSigns, board) {
  const view = make("button", `square ${hint.classes}${stack.length > 1 ? " stacked" : ""}`);
  view.append(...stack.map(({ sort, below }, level) => {
    const className = `${sort === hint.picked ? "picked" : ""}${level ? " under" : ""}`;
    const piece = below.length ? towerView([sort, ...below], className) : pieceView(sort, className);
    if (level) piece.style.cssText += `--above: ${stack.length - 1 - level}; --levels: ${stack.length}`;
    return piece;
  }).reverse());
  view.append(...hint.along.map((sort) => keyed("ghost", pieceView(sort, "ghost"))));
  for (const { edge } of marks) if (edge) view.appendChild(make("span", "wall")).style.transform = ontoEdge(edge, isFlipped(board));
  const signs = [...marks.map(({ sign }) => sign), ...stack.flatMap(({ tags }) => tags)];
  if (signs.length) view.append(make("span", "badges", ...signs.map((sign) => badgeView(sign, allSigns))));
  const names = stack.flatMap(({ sort, below }) => [sort, ...below]).map((sort) => table().sorts[sort].name).join(" on ");
  view.title = view.ariaLabel = [name, names, ...signs.map(signText), ...hint.words].filter(Boolean).join(", ");
  Object.assign(view.dataset, { square: name, board, place: `${board}:${name}` });
  return keyed(name, view);
}

/**
 * What is left to choose of a move, such as a promotion, at the square where it ends.
 * @param {number} board
 */
function choicesView(board) {
  const { square, picks } = picksAtSquare(board);
  const cell = cells(isFlipped(board)).find(({ name }) => name === square);
  if (!cell || !picks.length) return null;
  const view = make("div", "choices", ...picks.map(({ label, sort }) =>
    keyed(label, Object.assign(button("pick", once(() => pick(label)), sort === undefined ? label : pieceView(sort)), { title: label, ariaLabel: label }))));
  const [{ columns, depth }, { x, y }] = [table(), cell];
  const isLow = y > depth / 2 - 1;
  view.style.cssText = `${x < columns / 2 ? `left: ${(100 * x) / columns}` : `right: ${100 - (100 * (x + 1)) / columns}`}%;
    ${isLow ? `bottom: ${100 - (100 * (y + 2)) / depth}` : `top: ${(100 * y) / depth}`}%; flex-direction: column${isLow ? "-reverse" : ""}`;
  return keyed("choices", view);
}

/**
 * @param {Board[]} boards
 * @param {number} id
 */
function frameView(boards, id) {
  const { depth, has_hexagons, shares_turn } = table();
  const [pieces, signs, hintAt] = [piecesOf(boards[id], id), signsOn(boards), draft() ? draftHints(id) : hints(id)];
  const grid = make("div", has_hexagons ? "grid hexagons" : "grid");
  const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.board === String(id) && document.activeElement.dataset.square;
  let stop = focused;
  for (const { name, x, y, shade, file, rank, number } of cells(isFlipped(id))) {
    const here = (/** @type {{ square: string }} */ { square }) => square === name;
    const cell = grid.appendChild(name ? squareView(name, pieces.filter(here), boards[id].marks.filter(here), hintAt(name), signs, id) : make("span", "hole"));
    cell.classList.add(shade);
    cell.style.gridArea = `${y + 1} / ${x + 1} / span 2`;
    // The tab key stops at just one square.
    if (name) cell.tabIndex = (stop ||= name) === name ? 0 : -1;
    // Ranks of hexagons bend, so each cell bears its whole name.
    if (!has_hexagons && x === 0) cell.append(keyed("rank", make("span", "rank", rank)));
    if (has_hexagons || y === depth - 2) cell.append(keyed("file", make("span", "file", has_hexagons ? name : file)));
    if (number) cell.append(keyed("number", make("span", "square-number", String(number))));
  }
  if (!draft()) grid.append(...[sketchView(id, isFlipped(id)), calloutView(id, isFlipped(id)), choicesView(id)].filter((view) => view !== null));
  const isOneOfSeveral = shares_turn && boards.length > 1;
  return make("div", `leaf${isOneOfSeveral && id !== store.major ? " minor" : ""}`, isOneOfSeveral && make("small", "", `Board ${table().boards[id]}`), make("div", "frame", grid));
}

/**
 * The players of one turn, round the boards that they play on.
 * @param {Board[]} boards
 * @param {number[]} ids
 */
function turnView(boards, ids) {
  const far = table().seats.filter((seat) => seat.board === ids[0]).map((seat) => seatView(seat, boards, ids));
  const [near] = far.splice(isFlipped(ids[0]) ? 1 : 0, 1);
  const view = make("div", `board${ids.includes(store.major) ? "" : " minor"}`, make("div", "far", ...far), make("div", "leaves", ...ids.map((id) => frameView(boards, id))), near);
  view.style.setProperty("--across", String(ids.length));
  return view;
}

onPaint(() => {
  const { columns, depth, shares_turn, seats } = table();
  const boards = (draft() ?? store.state)?.boards ?? [];
  const own = seats.filter(({ board }) => !board);
  part("boards").style.cssText = `--files: ${columns}; --ranks: ${depth / 2 / pitch()}; --seats: ${own.length}; --hands: ${own.filter(showsHand).length}`;
  document.body.classList.toggle("wide", boards.length > 1);
  document.body.classList.toggle("layered", table().layers.length > 1);
  document.body.classList.toggle("with-cards", table().cards.length > 0);
  part("boards").ariaBusy = String(!isSettled());
  const ids = [...boards.keys()];
  fill("boards", (shares_turn && ids.length ? [ids] : ids.map((id) => [id])).map((turn) => turnView(boards, turn)));
});
