// What the server says, and how to ask it. Every rule is applied there.

/**
 * @typedef {{ message: string, help: string, place?: { file: string, line: number, column: number } | null }} Problem
 * @typedef {{ name: string, title: string, plain_sentence: string, standing: string | null, place: { file: string, line: number } }} Rule
 * @typedef {{ name: string, owner: number | null, is_used: boolean, layer: number, figure: string | null, letter: string | null, symbol: string,
 *   is_disc: boolean, in_pocket: boolean }} Sort
 * @typedef {{ name: string, board: number, player: number }} Seat
 * @typedef {{ name: string, title: string, cost: number, sentence: string, windows: string[] }} Card
 * @typedef {{ name: string, default: string, values: string[], sentence: string }} Option
 * @typedef {{ name: string | null, x: number, y: number, shade: string, file: string, rank: string }} Cell
 * @typedef {{ name: string, title: string, about: string, options: Option[], boards: string[], shares_turn: boolean, is_shuffled: boolean,
 *   has_towers: boolean, has_hexagons: boolean, columns: number, depth: number, cells: Cell[], seats: Seat[], sorts: Sort[], cards: Card[],
 *   start: string | null, situations: string[] }} Table
 * @typedef {{ version: number, served: string | null, preset: string[], bundled: string[], errors: Problem[], warnings: Problem[],
 *   files: { name: string, lines: [string, string][][] }[], rulings_file: string | null, table: Table | null }} Rules
 * @typedef {{ square: string, sort: number, below: number[], tags: string[] }} Piece
 * @typedef {{ pieces: Piece[], marks: { name: string, square: string, edge: [number, number] | null }[], pockets: number[],
 *   counters: { name: string, values: number[] }[], mover: number, out: number[] }} Board
 * @typedef {{ label: string, square?: string, is_answer?: boolean }} Pick
 * @typedef {{ text: string, board: number, sort: number | null, origin: string | null, destination: string | null, route: string[],
 *   captured: string[], along: { sort: number, square: string }[], action: string | null, picks: Pick[] }} Move
 * @typedef {{ position: string, boards: Board[], piles: { zone: string, owner: string | null, size: number, cards: string[] | null, is_hand: boolean }[],
 *   in_force: { name: string, holder: string, turns: number | null }[], to_move: string[], in_check: string[],
 *   outcome: { result: string, headline: string, rule: Rule, is_final: boolean } | null, moves: Move[], computer_can_move: boolean, played: string[],
 *   last: { board: number, squares: string[] } | null, refusal: Problem[] | null }} State
 * @typedef {{ depth: number, rule: string, text: string }} Step
 * @typedef {{ board: number, refused: string[][], moves: string[][], attacks: string[][], rows: string[][], squares: string[] }} Sketch
 * @typedef {{ move: string | null, canonical: string | null, rule: Rule | null, facts: string[],
 *   explanation: { legal: boolean | null, verdict: string, cause: string, is_rule_idle: boolean, sketch: Sketch, steps: Step[], otherwise: string[] } }} Why
 * @typedef {{ options: string[], position: string | null, moves: string[] }} Line
 * @typedef {{ position: string, boards: Board[], errors: Problem[] }} Draft
 */

// The secret leaves the address at once, so that a link to a game does not give it away.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/**
 * @param {string} name
 * @param {object} request
 */
export async function call(name, request) {
  const headers = { "Content-Type": "application/json", Authorization: `token ${localStorage.getItem("token")}` };
  const options = { method: "POST", headers, body: JSON.stringify(request) };
  const answer = await fetch(`api/${name}`, options)
    .then((response) => response.json())
    .catch(() => ({ errors: [{ message: "The workbench does not answer.", help: "Is `overrule serve` still running?" }], failed: true }));
  if (answer.failed || Object.keys(answer).join() === "errors") throw new Refusal(answer.errors);
  return answer;
}
