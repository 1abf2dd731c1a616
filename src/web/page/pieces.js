// How pieces and the signs on squares look.

import { keyed, make } from "./dom.js";
import { table } from "./store.js";

/** @type {Record<string, string>} A player who is called after a colour has it. */
const COLOURS = { white: "owner-0", black: "owner-1", green: "owner-2", blue: "owner-3", red: "reds" };

/** @param {number | null} owner */
export function colour(owner) {
  const name = table().seats.find(({ player }) => player === owner)?.name.replace(/.*:/, "") ?? "";
  return owner === null ? "nobodys" : Object.hasOwn(COLOURS, name) ? COLOURS[name] : `owner-${owner % 6}`;
}

/**
 * @param {number} sort
 * @param {string} className
 */
export function pieceView(sort, className = "") {
  const { owner, figure, letter, is_disc } = table().sorts[sort];
  const shape = figure ? "figure" : is_disc ? "disc" : "token";
  // U+FE0E keeps a figure from becoming an emoji.
  const view = make("span", `piece ${shape} ${colour(owner)} ${className}`, make("span", "", figure ? `${figure}\ufe0e` : letter));
  view.dataset.sort = String(sort);
  return keyed(sort, view);
}

/**
 * Seen from the side, with a slab for each piece. Only the top one of a high tower has room for its letter.
 * @param {number[]} column From the top down.
 * @param {string} className
 */
export function towerView(column, className) {
  const slabs = column.map((sort) => table().sorts[sort]).map(({ owner, symbol, is_disc }, index) =>
    make("span", `slab ${is_disc ? "of-discs " : ""}${colour(owner)}`, (!index || column.length < 5) && symbol));
  const view = make("span", `piece tower ${className}`, ...slabs);
  view.dataset.sort = String(column[0]);
  view.style.setProperty("--height", String(Math.max(3, column.length)));
  return keyed(column[0], view);
}

/** @param {string | null} name */
export const cardNamed = (name) => table().cards.find((card) => card.name === name);

/** @param {number} turns */
export const turnsLeft = (turns) => `${turns} ${turns === 1 ? "turn" : "turns"} left`;

/** @param {import("./server.js").Sign} sign */
export const signText = ({ name, card, turns }) => [name, card && `by ${cardNamed(card)?.title}`, turns && turnsLeft(turns)].filter(Boolean).join(", ");

/**
 * One of each mark and tag that is on the boards.
 * @param {import("./server.js").Board[]} boards
 */
export function signsOn(boards) {
  const signs = boards.flatMap(({ marks, pieces }) => [...marks.map(({ sign }) => sign), ...pieces.flatMap(({ tags }) => tags)]);
  return [...new Map(signs.map((sign) => [signText(sign), sign])).values()];
}

/**
 * As much of its name as tells it from the others, and the turns that it has left.
 * @param {import("./server.js").Sign} sign
 * @param {import("./server.js").Sign[]} all
 */
export function badgeView({ name, turns }, all) {
  const short = (/** @type {string} */ own, /** @type {number} */ length) => own.split(" ").map((word) => word.slice(0, length)).join(" ");
  let length = 1;
  while (length < name.length && all.some((other) => other.name !== name && short(other.name, length) === short(name, length))) length++;
  return make("span", `badge hue-${all.findIndex((other) => other.name === name) % 4}`, short(name, length).replace(/(?:^| )(.)/g, (_, letter) => letter.toUpperCase()), turns ? `·${turns}` : "");
}
