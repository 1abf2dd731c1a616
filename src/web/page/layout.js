// Where the cells lie as the viewer sees them: in columns, and so many half cells down.

import { table } from "./store.js";

/** The width of a column, where a cell is 1 high. */
export const pitch = () => (table().has_hexagons ? Math.sqrt(3) / 2 : 1);

/**
 * In reading order.
 * @param {boolean} isFlipped
 */
export function cells(isFlipped) {
  const { cells: all, columns, depth } = table();
  const seen = all.map((cell) => (isFlipped ? { ...cell, x: columns - 1 - cell.x, y: depth - 2 - cell.y } : cell));
  return seen.sort((one, other) => one.y - other.y || one.x - other.x);
}

/**
 * @param {string} name
 * @param {boolean} isFlipped
 */
export function centre(name, isFlipped) {
  const { x, y } = cells(isFlipped).find((cell) => cell.name === name) ?? { x: 0, y: 0 };
  return [(x + 0.5) * pitch(), (y + 1) / 2];
}

/**
 * The square that an arrow key leads to. Across hexagons the way zigzags, and so keeps level.
 * @param {string | undefined} name
 * @param {number[]} way To the right, and down.
 * @param {boolean} isFlipped
 */
export function beside(name, [right, down], isFlipped) {
  const squares = cells(isFlipped).filter((cell) => cell.name);
  const from = squares.find((cell) => cell.name === name);
  if (!from) return undefined;
  const ahead = squares.filter(({ x, y }) => (right ? (x - from.x) * right > 0 && Math.abs(y - from.y) < 2 : x === from.x && (y - from.y) * down > 0));
  const distance = (/** @type {typeof from} */ { x, y }) => 4 * Math.abs(x - from.x) + Math.abs(y - from.y + (from.x % 2) - 0.5);
  return ahead.sort((one, other) => distance(one) - distance(other))[0]?.name;
}

/**
 * Takes a bar from the middle of a cell to the edge that a step crosses.
 * @param {number[]} step
 * @param {boolean} isFlipped
 */
export function ontoEdge(step, isFlipped) {
  const [x, y] = step.map((part) => (isFlipped ? -part : part));
  return `translate(${x * 50}%, ${y * 25}%) rotate(${Math.atan2(y / 2, x * pitch())}rad) scaleY(${table().has_hexagons ? 0.58 : 1})`;
}
