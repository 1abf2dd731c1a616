// Draws over a board what a player has to heed, and what the answer to "why?" points out.

import { keyed, make } from "./dom.js";
import { centre, pitch } from "./layout.js";
import { reply, store, table } from "./store.js";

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
 * An answer takes the place of all else.
 * @param {number} board
 */
function sketches(board) {
  const [{ state }, { why, hint } = {}] = [store, reply() ?? undefined];
  const hinted = (state?.moves ?? []).filter(({ text }) => text === hint?.move).map(({ board: own, origin, route, destination, picks }) => {
    const path = [...new Set([origin, ...route, destination])].filter((square) => square !== null);
    const squares = [...(path.length > 1 ? [] : path), ...picks.flatMap(({ square }) => square ?? [])];
    return { board: own, moves: path.length > 1 ? [path] : [], squares, refused: [], attacks: [], rows: [] };
  });
  const standing = state?.outcome?.is_final ? [state.outcome.sketch] : (state?.alerts ?? []).map(({ sketch }) => sketch);
  return (why ? [why.explanation.sketch] : hinted.length ? hinted : standing).filter((sketch) => sketch.board === board);
}

/**
 * The reason for a refusal, in the half of the board that it is not about.
 * @param {number} board
 * @param {boolean} isFlipped
 */
export function calloutView(board, isFlipped) {
  const { rule, explanation: { legal, cause, sketch, is_rule_idle } = {} } = reply()?.why ?? {};
  if (legal !== false || sketch?.board !== board || !cause) return null;
  const heights = [sketch.refused, sketch.moves, sketch.attacks, sketch.squares].flat(2).map((name) => centre(name, isFlipped)[1]);
  const isAboutTop = Math.min(...heights) + Math.max(...heights) < table().depth / 2;
  return keyed("callout", make("div", `callout ${isAboutTop ? "low" : "high"}`, cause, rule && !is_rule_idle && make("small", "", ` By the rule “${rule.title}”.`)));
}

/**
 * One unit is the height of a cell.
 * @param {number} board
 * @param {boolean} isFlipped
 */
export function sketchView(board, isFlipped) {
  const all = sketches(board);
  if (!all.length) return null;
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
  view.append(...all.flatMap((sketch) => [
    ...centres(sketch.squares).map(([cx, cy]) => shape("circle", { cx, cy, r: 0.45 })),
    ...sketch.rows.map((squares) => line("row", squares)),
    ...sketch.attacks.map((squares) => line("attack", squares)),
    ...sketch.moves.map((squares) => line("move", squares)),
    ...sketch.refused.map((squares) => line("refused", squares)),
  ]));
  return view;
}
