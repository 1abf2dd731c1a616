// Draws the boards, and lets the arrow keys go over them.

import { make, part } from "./dom.js";
import { beside, cells, ontoEdge, pitch } from "./layout.js";
import { hints, pressSquare } from "./moving.js";
import { seatView } from "./seats.js";
import { pressDraft } from "./setup.js";
import { sketchView } from "./sketch.js";
import { onPaint, store, table } from "./store.js";

/** The one square that the tab key stops at. */
let cursor = "";

/** @param {number | null} owner */
export const colour = (owner) => (owner === null ? "nobodys" : `owner-${owner % 6}`);

/**
 * @param {number} sort
 * @param {string} className
 */
export function pieceView(sort, className = "") {
  const { owner, layer, figure, letter, is_disc } = table().sorts[sort];
  const shape = figure ? "figure" : is_disc ? "disc" : "token";
  // U+FE0E keeps a figure from becoming an emoji.
  const view = make("span", `piece ${shape} ${colour(owner)} ${className}`, make("span", "", figure ? `${figure}\ufe0e` : letter));
  view.dataset.sort = String(sort);
  view.style.setProperty("--depth", String(Math.max(...table().sorts.map((other) => other.layer)) - layer));
  return view;
}

/**
 * Seen from the side, with a slab for each piece.
 * @param {number[]} column From the top down.
 * @param {string} className
 */
function towerView(column, className) {
  const slabs = column.map((sort) => table().sorts[sort]).map(({ owner, symbol, is_disc }) => make("span", `slab ${is_disc ? "of-discs " : ""}${colour(owner)}`, symbol));
  const view = make("span", `piece tower ${className}`, ...slabs);
  view.dataset.sort = String(column[0]);
  view.style.setProperty("--height", String(Math.max(3, column.length)));
  return view;
}

/**
 * @param {import("./server.js").Board} board
 * @param {number} id
 * @param {string} name
 * @param {boolean} isFlipped
 */
function squareView(board, id, name, isFlipped) {
  const { sorts } = table();
  const hint = hints(id, name);
  const stack = board.pieces.filter((piece) => piece.square === name).reverse();
  const marks = board.marks.filter((mark) => mark.square === name);
  const view = make("button", `square ${hint.classes}${stack.length > 1 ? " stacked" : ""}`);
  view.append(...stack.map(({ sort, below }) => {
    const className = sort === hint.picked ? "picked" : "";
    return below.length ? towerView([sort, ...below], className) : pieceView(sort, className);
  }));
  view.append(...hint.along.map((sort) => pieceView(sort, "ghost")));
  for (const edge of marks.map((mark) => mark.edge).filter((edge) => edge !== null)) view.appendChild(make("span", "wall")).style.transform = ontoEdge(edge, isFlipped);
  const labels = [...marks.filter((mark) => !mark.edge).map((mark) => mark.name), ...stack.flatMap((piece) => piece.tags)];
  if (labels.length) view.append(make("span", "label", labels.join(", ").replaceAll("_", " ")));
  const names = stack.toReversed().flatMap(({ sort, below }) => [sort, ...below]).map((sort) => sorts[sort].name).join(" on ");
  const walls = new Set(marks.filter((mark) => mark.edge).map((mark) => `${mark.name} at its edge`));
  view.title = [name, names, ...[...labels, ...walls].map((words) => words.replaceAll("_", " ")), ...hint.words].filter(Boolean).join(", ");
  view.setAttribute("aria-label", view.title);
  Object.assign(view.dataset, { square: name, place: `${id}:${name}` });
  view.tabIndex = view.dataset.place === cursor ? 0 : -1;
  view.addEventListener("click", (event) => {
    const touched = /** @type {HTMLElement} */ (event.target).closest(".piece:not(.ghost)");
    cursor = `${id}:${name}`;
    if (store.draft) pressDraft(id, name);
    else pressSquare(id, name, touched instanceof HTMLElement ? Number(touched.dataset.sort) : null);
  });
  return view;
}

/**
 * @param {import("./server.js").Board} board
 * @param {number} id
 * @param {boolean} isFlipped
 */
function frameView(board, id, isFlipped) {
  const { depth, has_hexagons } = table();
  const grid = make("div", has_hexagons ? "grid hexagons" : "grid");
  for (const { name, x, y, shade, file, rank } of cells(isFlipped)) {
    const cell = grid.appendChild(name ? squareView(board, id, name, isFlipped) : make("span", "hole"));
    cell.classList.add(shade);
    cell.style.gridArea = `${y + 1} / ${x + 1} / span 2`;
    // Ranks of hexagons bend, so each cell bears its whole name.
    if (!has_hexagons && x === 0) cell.append(make("span", "rank", rank));
    if (has_hexagons || y === depth - 2) cell.append(make("span", "file", has_hexagons ? name : file));
  }
  const sketch = sketchView(id, isFlipped);
  if (sketch) grid.append(sketch);
  grid.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    const next = beside(/** @type {HTMLElement} */ (event.target).dataset.square, way, isFlipped);
    [...grid.querySelectorAll("button")].find((cell) => cell.dataset.square === next)?.focus();
  });
  return make("div", "frame", grid);
}

/**
 * The players of one turn, round the boards that they play on.
 * @param {import("./server.js").Board[]} boards
 * @param {number[]} ids
 */
function turnView(boards, ids) {
  // Partners sit side by side, so every other board is seen from the far end.
  const isFlipped = store.isFlipped !== (ids[0] % 2 === 1);
  const far = table().seats.filter((seat) => seat.board === ids[0]).map((seat) => seatView(seat, boards, ids));
  const [near] = far.splice(isFlipped ? 1 : 0, 1);
  const frames = ids.map((id) => frameView(boards[id], id, isFlipped));
  const shared = () => make("div", "shared", ...frames.map((frame, id) => make("div", "", make("small", "", `Board ${table().boards[id]}`), frame)));
  const view = make("div", "board", make("div", "far", ...far), ids.length > 1 ? shared() : frames[0], near);
  view.style.setProperty("--across", String(ids.length));
  return view;
}

onPaint(() => {
  const { columns, depth, shares_turn } = table();
  const boards = (store.draft ?? store.state)?.boards ?? [];
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.place : undefined;
  cursor = focused?.includes(":") ? focused : cursor;
  part("boards").style.setProperty("--files", String(columns));
  part("boards").style.setProperty("--ranks", String(depth / 2 / pitch()));
  document.body.classList.toggle("wide", boards.length > 1);
  document.body.classList.toggle("with-cards", table().cards.length > 0);
  const ids = [...boards.keys()];
  part("boards").replaceChildren(...(shares_turn && ids.length ? [ids] : ids.map((id) => [id])).map((own) => turnView(boards, own)));
  const places = /** @type {HTMLElement[]} */ ([...part("boards").querySelectorAll("[data-place]")]);
  if (!part("boards").querySelector(".square[tabindex='0']")) part("boards").querySelector(".square")?.setAttribute("tabindex", "0");
  places.find((place) => place.dataset.place === focused)?.focus();
});
