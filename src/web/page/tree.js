// A game with its variations: plies that refer to each other by their places in one list.

/**
 * @typedef {{ result: string, reason: string, isRecorded?: boolean }} Ending How players, and not the rules, have ended a line.
 * @typedef {Partial<import("./server.js").Entry> & { text: string, parent: number, children: number[], next?: number, isIllegal?: boolean,
 *   isByHand?: boolean, signs?: string, comment?: string, preface?: string, ending?: Ending }} Ply
 * @typedef {{ options: string[], position: string | null, tags: string[][], notes: string[], plies: Ply[], at: number, playsOn?: string, number?: number }} Game
 *   The first ply stands for the start. `playsOn` is the rule whose draw has been declined, and `number` the game's place in a file of several.
 */

/**
 * The ply that a move leads to, which is new unless that move has been played there before.
 * @param {Game} game
 * @param {number} parent
 * @param {string} text
 */
export function branch({ plies }, parent, text) {
  const known = plies[parent].children.find((child) => plies[child].text === text);
  if (known !== undefined) return known;
  plies[parent].children.push(plies.length);
  return plies.push({ text, parent, children: [] }) - 1;
}

/**
 * @param {import("./server.js").Line} line
 * @param {number} shown How many of its moves are made.
 */
export function gameOf({ options, position, moves }, shown = moves.length) {
  /** @type {Game} */
  const game = { options: [...options], position, tags: [], notes: [], plies: [{ text: "", parent: -1, children: [] }], at: Math.min(shown, moves.length) };
  moves.forEach((text, parent) => branch(game, parent, text));
  return game;
}

/**
 * From the start to a ply, with both.
 * @param {Game} game
 */
export function pathTo({ plies, at }, end = at) {
  const path = [];
  for (let ply = end; ply >= 0; ply = plies[ply].parent) path.push(ply);
  return path.reverse();
}

/**
 * The ply that was last looked at from here, or else the main line's.
 * @param {Game} game
 * @returns {number | undefined}
 */
export const following = ({ plies, at }, ply = at) => plies[ply].children.find((child) => child === plies[ply].next) ?? plies[ply].children[0];

/** @param {Game} game */
export function endOfLine(game) {
  let ply = game.at;
  while (game.plies[ply].children.length) ply = following(game, ply) ?? ply;
  return ply;
}

/** @param {Game} game */
export const movesTo = (game, end = game.at) => pathTo(game, end).slice(1).map((ply) => game.plies[ply].text);

/** @param {Game} game */
export const isOnMainLine = (game) => pathTo(game).every((ply) => !ply || game.plies[game.plies[ply].parent].children[0] === ply);

/** @param {Game} game */
export function makeMainLine(game) {
  for (const ply of pathTo(game).slice(1)) {
    const parent = game.plies[game.plies[ply].parent];
    parent.children = [ply, ...parent.children.filter((other) => other !== ply)];
  }
}

/**
 * As the server reads it.
 * @param {Game} game
 */
export function sheetOf({ tags, plies }) {
  let [last] = plies;
  while (last.children.length) last = plies[last.children[0]];
  const result = last.ending?.result;
  const told = (/** @type {Ply} */ { comment, ending }) => [comment, !ending?.isRecorded && ending?.reason].filter(Boolean).join(" ") || undefined;
  return { tags, result, plies: plies.map((ply) => ({ text: ply.text, children: ply.children, signs: ply.signs || undefined, preface: ply.preface || undefined, comment: told(ply) })) };
}
