// Slides the pieces of a move that has just been made, or taken back.

import { part } from "./dom.js";
import { wasDraggedIn } from "./moving.js";
import { draft, onPaint, store } from "./store.js";

const HOP_MS = 170;

let before = { state: store.state, ...store.shown };

/**
 * @param {number} board
 * @param {number} sort
 * @param {string[]} path The piece stands at its end.
 */
function slide(board, sort, path) {
  const squares = path.map((name) => part("boards").querySelector(`[data-place="${CSS.escape(`${board}:${name}`)}"]`));
  const end = squares.at(-1);
  const piece = end?.querySelector(`.piece[data-sort="${sort}"]`) ?? end?.querySelector(".piece");
  if (!end || !piece) return;
  const home = end.getBoundingClientRect();
  const frames = squares.map((square) => square?.getBoundingClientRect() ?? home).map(({ x, y }) => ({ translate: `${x - home.x}px ${y - home.y}px`, zIndex: piece.matches(".under") ? 5 : 6, easing: "ease-in-out" }));
  piece.animate(frames, HOP_MS * Math.min(path.length - 1, 8));
}

onPaint(() => {
  const [was, { state, shown: { game, at } }] = [before, store];
  before = { state, game, at };
  if (was.game !== game || draft() || matchMedia("(prefers-reduced-motion)").matches) return;
  const [isOnward, isBack] = [game.plies[at].parent === was.at && !wasDraggedIn(was.state), game.plies[was.at].parent === at];
  for (const { last } of (isOnward ? state : isBack ? was.state : null)?.turns ?? []) {
    last?.slides.forEach(({ sort, path }) => slide(last.board, sort, isOnward ? path : path.toReversed()));
  }
});
