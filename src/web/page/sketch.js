// Draws over a board what the answer to "why?" points out.

import { centre, pitch } from "./layout.js";
import { store, table } from "./store.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * One unit is the height of a cell.
 * @param {number} board
 * @param {boolean} isFlipped
 */
export function sketchView(board, isFlipped) {
  const sketch = store.why?.explanation.sketch;
  if (!sketch || sketch.board !== board || store.draft) return null;
  const centres = (/** @type {string[]} */ squares) => squares.map((name) => centre(name, isFlipped));
  /**
   * @param {string} className
   * @param {string[]} squares
   */
  const line = (className, squares) => {
    const points = centres(squares);
    const [[x, y], [fromX, fromY] = [x, y]] = points.toReversed();
    const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    const tip = { refused: "M-.15-.15l.3.3m0-.3l-.3.3", row: "" }[className] ?? "M-.22-.16L0 0l-.22.16";
    const view = shape("g", { class: className });
    view.append(shape("polyline", { points: points.join(" ") }), shape("path", { d: tip, transform: `translate(${x} ${y}) rotate(${className === "refused" ? 0 : angle})` }));
    return view;
  };
  const view = shape("svg", { class: "sketch", viewBox: `0 0 ${table().columns * pitch()} ${table().depth / 2}`, "aria-hidden": "true" });
  view.append(
    ...centres(sketch.squares).map(([cx, cy]) => shape("circle", { cx, cy, r: 0.45 })),
    ...sketch.rows.map((squares) => line("row", squares)),
    ...sketch.attacks.map((squares) => line("attack", squares)),
    ...sketch.moves.map((squares) => line("move", squares)),
    ...sketch.refused.map((squares) => line("refused", squares)),
  );
  return view;
}
