// What the engine says, and how to ask it. Every rule is applied there.

import { send } from "./transport.js";

/**
 * @typedef {{ file: string, line: number }} Place
 * @typedef {{ message: string, help: string, place?: Place | null, line?: string | null }} Problem
 * @typedef {{ name: string, title: string, plain_sentence: string, standing: string | null, place: Place }} Rule
 * @typedef {{ name: string, owner: number | null, is_used: boolean, layer: number, figure: string | null, letter: string | null, symbol: string,
 *   is_disc: boolean, in_pocket: boolean }} Sort
 * @typedef {{ name: string, title: string, board: number, player: number, side: number }} Seat
 * @typedef {{ name: string, title: string, cost: number | null, lasts: number | null, sentence: string, windows: string[] }} Card
 * @typedef {{ name: string, default: string, values: string[], sentence: string }} Option
 * @typedef {{ name: string | null, x: number, y: number, shade: string, file: string, rank: string, number: number | null }} Cell
 * @typedef {{ name: string, title: string, about: string, options: Option[], boards: string[], layers: string[], shares_turn: boolean, is_dealt: boolean,
 *   has_secrets: boolean, has_hands: boolean, has_towers: boolean, has_hexagons: boolean, columns: number, depth: number, cells: Cell[],
 *   seats: Seat[], sorts: Sort[], cards: Card[], situations: string[] }} Table
 * @typedef {{ version: number, served: string | null, preset: string[], bundled: string[], unknown: Problem[] | null, errors: Problem[],
 *   warnings: Problem[], files: [string, string][], own_files: Files | null, served_file: string | null,
 *   keywords: string[], rulings_file: string | null, table: Table | null }} Rules
 * @typedef {{ name: string, card: string | null, turns: number | null }} Sign
 * @typedef {{ square: string, sort: number, below: number[], tags: Sign[] }} Piece
 * @typedef {{ zone: string, cell: number, owner: number | null, size: number, cards: string[] | null, is_hand: boolean }} Pile
 * @typedef {{ pieces: Piece[], marks: { sign: Sign, square: string, edge: [number, number] | null }[], pockets: number[], piles: Pile[],
 *   in_force: { card: string, holder: number, turns: number }[], counters: { name: string, values: string[] }[], mover: number, out: number[] }} Board
 * @typedef {{ label: string, square?: string, sort?: number, card?: string, is_answer?: boolean }} Pick
 * @typedef {{ text: string, label: string, board: number, sort: number | null, origin: string | null, destination: string | null, route: string[],
 *   captured: string[], along: { sort: number, square: string }[], action: string | null, is_pass: boolean, picks: Pick[] }} Move
 * @typedef {{ board: number, refused: string[][], moves: string[][], attacks: string[][], rows: string[][], squares: string[] }} Sketch
 * @typedef {{ board: number, squares: string[], slides: { sort: number, path: string[] }[] }} Last
 * @typedef {{ seat: string, can_move: boolean, prompt: string, dice: number[], card: string | null, idle_pass: string | null, last: Last | null,
 *   news: { text: string, card: string | null, die: number | null }[] }} Turn
 * @typedef {{ text: string, label: string, number: string, is_numbered: boolean, is_pass: boolean, turn: number }} Entry
 * @typedef {{ result: string, headline: string, cause: string, sketch: Sketch, rule: Rule, is_final: boolean }} Outcome
 * @typedef {{ position: string, boards: Board[], turns: Turn[], moves: Move[], alerts: { text: string, sketch: Sketch }[], in_check: string[],
 *   reached: number, outcome?: Outcome | null, entry?: Entry | null, refusal?: Problem[] | null, invalid?: Problem[] }} State
 * @typedef {Record<string, string>} Files
 * @typedef {{ root: string, files: Files, is_served?: boolean }} Folder Rules that are in no file, or not yet. `root` is the variant's own.
 * @typedef {{ line: number, character: number }} Spot
 * @typedef {{ start: Spot, end: Spot }} Range
 * @typedef {{ range: Range, newText: string }} Edit
 * @typedef {{ range: Range, is_warning: boolean, message: string, help: string, fixes: { title: string, edit: Edit }[] }} Finding
 * @typedef {{ heading: string, what: string, sentence: string, from: string | null }} Description
 * @typedef {{ depth: number, rule: string, text: string }} Step
 * @typedef {{ move: string | null, canonical: string | null, waits_for: string | null, rule: Rule | null, facts: string[],
 *   explanation: { legal: boolean | null, verdict: string, cause: string, is_rule_idle: boolean, sketch: Sketch, steps: Step[], otherwise: string[] } }} Why
 * @typedef {{ options: string[], position: string | null, moves: string[] }} Line
 * @typedef {{ label: string, value: number | boolean, edit: object, choices: string[] }} Control
 * @typedef {{ position: string, text: string, boards: Board[], controls: Control[][], brushes: { label: string, edit: object, is_on_edges: boolean }[],
 *   errors: Problem[] }} Draft
 */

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
  const answer = await send(name, request);
  if (Object.keys(answer).join() === "errors") throw new Refusal(answer.errors);
  return answer;
}

/**
 * A file goes to the engine as it is, a character for each byte, to be read just as one on a disk would be.
 * @param {Uint8Array} bytes
 */
export const asSent = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
