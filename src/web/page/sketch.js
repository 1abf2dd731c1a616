// Draws over a board what the answer to "why?" points out.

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
 * One unit is one square.
 * @param {number} board
 * @param {boolean} isFlipped
 */
export function sketchView(board, isFlipped) {
  const sketch = store.why?.explanation.sketch;
  if (!sketch || sketch.board !== board || store.draft) return null;
  const { rows, files } = table();
  /** @param {string} name */
  const centre = (name) => {
    const rank = rows.findIndex((row) => row.includes(name));
    const file = rows[rank]?.indexOf(name) ?? 0;
    return isFlipped ? [files.length - file - 0.5, rank + 0.5] : [file + 0.5, rows.length - rank - 0.5];
  };
  /**
   * @param {string} className
   * @param {string[]} squares
   */
  const line = (className, squares) => {
    const points = squares.map(centre);
    const [[x, y], [fromX, fromY] = [x, y]] = points.toReversed();
    const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    const tip = { refused: "M-.15-.15l.3.3m0-.3l-.3.3", row: "" }[className] ?? "M-.22-.16L0 0l-.22.16";
    const view = shape("g", { class: className });
    view.append(shape("polyline", { points: points.join(" ") }), shape("path", { d: tip, transform: `translate(${x} ${y}) rotate(${className === "refused" ? 0 : angle})` }));
    return view;
  };
  const view = shape("svg", { class: "sketch", viewBox: `0 0 ${files.length} ${rows.length}`, "aria-hidden": "true" });
  view.append(
    ...sketch.squares.map(centre).map(([cx, cy]) => shape("circle", { cx, cy, r: 0.45 })),
    ...sketch.rows.map((squares) => line("row", squares)),
    ...sketch.attacks.map((squares) => line("attack", squares)),
    ...sketch.moves.map((squares) => line("move", squares)),
    ...sketch.refused.map((squares) => line("refused", squares)),
  );
  return view;
}
