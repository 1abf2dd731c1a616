// Presses, drags and keys on the boards.

import { isFlipped } from "./board.js";
import { part } from "./dom.js";
import { beside } from "./layout.js";
import { choice, heldAt, letGo, meantAt, pressSquare, takeUp } from "./moving.js";
import { pieceView } from "./pieces.js";
import { dragInDraft, pressDraft } from "./setup.js";
import { isSettingUp, paint, store } from "./store.js";

/** A pointer that goes no further than this has only pressed. */
const SLACK_PX = 6;

/**
 * @typedef {{ board: number, square: string | null, sort: number | null, element: HTMLElement }} Spot A square with the piece that is touched, or a piece in a pocket.
 * @type {{ spot: Spot, x: number, y: number, sort: number | null, isPressed: boolean, isDragging: boolean } | null}
 */
let grip = null;

/**
 * @param {EventTarget | null} target
 * @returns {Spot | null}
 */
function spotOf(target) {
  const element = target instanceof Element ? target.closest("[data-board]") : null;
  if (!(element instanceof HTMLElement && target instanceof Element)) return null;
  const piece = target.closest(".under") ?? element.querySelector(".piece:not(.under, .ghost)");
  return { board: Number(element.dataset.board), square: element.dataset.square ?? null, sort: piece instanceof HTMLElement ? Number(piece.dataset.sort) : null, element };
}

/** @param {Spot} spot */
function press({ board, square, sort }) {
  if (square && isSettingUp()) pressDraft(board, square);
  else if (square) pressSquare(board, square, sort);
  else if (sort !== null && !isSettingUp()) takeUp(board, sort, null);
}

function release() {
  grip = null;
  part("dragged").replaceChildren();
  document.body.classList.remove("dragging");
}

part("boards").addEventListener("pointerdown", (event) => {
  const spot = event.button === 0 && event.isPrimary ? spotOf(event.target) : null;
  if (!spot) return;
  const { board, square, sort, element } = spot;
  const minor = element.closest(".minor");
  if (minor && getComputedStyle(minor).cursor === "zoom-in") return ((store.major = board), paint());
  store.major = board;
  const taken = heldAt(board, square);
  const isOtherLayer = square && sort !== taken && meantAt(board, square, sort) === sort && element.querySelector(".picked") && event.target !== element;
  if (taken !== null && sort !== null && isOtherLayer) takeUp(board, sort, square);
  // A second press lets go of a piece, but only once it turns out to be no drag.
  const waits = isSettingUp() || (taken !== null && !isOtherLayer && (square !== null || taken === sort));
  if (!waits && !(taken !== null && isOtherLayer)) press(spot);
  grip = { spot, x: event.clientX, y: event.clientY, sort: isSettingUp() ? square === null ? null : sort : heldAt(board, square), isPressed: !waits, isDragging: false };
});

document.addEventListener("pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
  if (!grip || grip.sort === null || !isPrimary) return;
  if (!grip.isDragging && Math.hypot(x - grip.x, y - grip.y) > SLACK_PX) {
    grip.isDragging = true;
    const size = part("boards").querySelector(`.square[data-board="${grip.spot.board}"]`)?.clientHeight;
    part("dragged").style.setProperty("--size", `${size}px`);
    part("dragged").replaceChildren(pieceView(grip.sort));
    document.body.classList.add("dragging");
  }
  part("dragged").style.translate = `${x}px ${y}px`;
});

document.addEventListener("pointerup", ({ clientX: x, clientY: y, isPrimary }) => {
  if (!grip || !isPrimary) return;
  const [{ spot, isPressed, isDragging }, target] = [grip, spotOf(document.elementFromPoint(x, y))];
  release();
  const square = target?.board === spot.board ? target.square : null;
  if (!isDragging || target?.element === spot.element) return void (isPressed || isDragging || press(spot));
  if (isSettingUp() && spot.square) dragInDraft(spot.board, spot.square, square);
  else if (!square) letGo();
  else if (choice()) pressSquare(spot.board, square, null, true);
});
document.addEventListener("pointercancel", release);

// After a touch the browser would also click whatever has come up under the finger.
part("boards").addEventListener("touchstart", (event) => spotOf(event.target) && event.preventDefault(), { passive: false });

// A click that no pointer made is the keyboard's.
part("boards").addEventListener("click", (event) => {
  const spot = event.detail ? null : spotOf(event.target);
  if (spot) press(spot);
});

part("boards").addEventListener("keydown", (event) => {
  const [spot, way] = [spotOf(event.target), { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key]];
  if (!way || !spot?.square) return;
  event.preventDefault();
  const next = beside(spot.square, way, isFlipped(spot.board));
  [...spot.element.parentElement?.querySelectorAll("button") ?? []].find((cell) => cell.dataset.square === next)?.focus();
});

// After a press with the mouse, the arrow keys are for the list of moves.
part("boards").addEventListener("mousedown", (event) => {
  if (!spotOf(event.target)) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  release();
  letGo();
});
