// Draws the boards, and lets the arrow keys go over them.

import { make, part } from "./dom.js";
import { hints, pressSquare } from "./moving.js";
import { seatView } from "./seats.js";
import { pressDraft } from "./setup.js";
import { sketchView } from "./sketch.js";
import { onPaint, store, table } from "./store.js";

/** The one square that the tab key stops at. */
let cursor = "";

/**
 * @param {number} sort
 * @param {string} className
 */
export function pieceView(sort, className = "") {
  const { owner, layer, figure, letter, is_disc } = table().sorts[sort];
  const shape = figure ? "figure" : is_disc ? "disc" : "token";
  // U+FE0E keeps a figure from becoming an emoji.
  const view = make("span", `piece ${shape} owner-${owner % 4} ${className}`, make("span", "", figure ? `${figure}\ufe0e` : letter));
  view.dataset.sort = String(sort);
  view.style.setProperty("--depth", String(Math.max(...table().sorts.map((other) => other.layer)) - layer));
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
  view.append(...stack.map(({ sort }) => pieceView(sort, sort === hint.picked ? "picked" : "")));
  view.append(...hint.along.map((sort) => pieceView(sort, "ghost")));
  for (const { edge } of marks.filter((mark) => mark.edge)) {
    const [x, y] = (edge ?? [0, 0]).map((step) => (isFlipped ? -step : step));
    const wall = view.appendChild(make("span", "wall"));
    wall.style.transform = `translate(${x * 50}%, ${-y * 50}%) rotate(${Math.atan2(-y, x)}rad)`;
  }
  const labels = [...marks.filter((mark) => !mark.edge).map((mark) => mark.name), ...stack.flatMap((piece) => piece.tags)];
  if (labels.length) view.append(make("span", "label", labels.join(", ").replaceAll("_", " ")));
  const names = stack.map(({ sort }) => sorts[sort].name).reverse().join(" on ");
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
 */
function boardView(board, id) {
  const { rows, files, seats } = table();
  // Partners sit side by side, so every other board is seen from the far end.
  const isFlipped = store.isFlipped !== (id % 2 === 1);
  const grid = make("div", "grid");
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < files.length; column++) {
      const [rank, file] = isFlipped ? [row, files.length - 1 - column] : [rows.length - 1 - row, column];
      const name = rows[rank][file];
      const cell = grid.appendChild(name ? squareView(board, id, name, isFlipped) : make("span", "hole"));
      cell.classList.add((rank + file) % 2 ? "light" : "dark");
      if (column === 0) cell.append(make("span", "rank", String(rank + 1)));
      if (row === rows.length - 1) cell.append(make("span", "file", files[file]));
    }
  }
  const sketch = sketchView(id, isFlipped);
  if (sketch) grid.append(sketch);
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -files.length, ArrowDown: files.length }[event.key];
    if (!step) return;
    event.preventDefault();
    let index = [...grid.children].findIndex((cell) => cell === event.target) + step;
    while (grid.children[index]?.matches(".hole")) index += step;
    /** @type {HTMLElement | undefined} */ (grid.children[index])?.focus();
  });
  const own = seats.filter((seat) => seat.board === id).map((seat) => seatView(seat, board));
  const [near] = own.splice(isFlipped ? 1 : 0, 1);
  return make("div", "board", ...own, make("div", "frame", grid), near);
}

onPaint(() => {
  const { rows, files } = table();
  const boards = (store.draft ?? store.state)?.boards ?? [];
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.place : undefined;
  cursor = focused?.includes(":") ? focused : cursor;
  part("boards").style.setProperty("--files", String(files.length));
  part("boards").style.setProperty("--ranks", String(rows.length));
  document.body.classList.toggle("wide", boards.length > 1);
  document.body.classList.toggle("with-cards", table().cards.length > 0);
  part("boards").replaceChildren(...boards.map(boardView));
  const places = /** @type {HTMLElement[]} */ ([...part("boards").querySelectorAll("[data-place]")]);
  if (!part("boards").querySelector(".square[tabindex='0']")) part("boards").querySelector(".square")?.setAttribute("tabindex", "0");
  places.find((place) => place.dataset.place === focused)?.focus();
});
