// Makes the computer's moves, and the passes of people who have asked for that.

import { anySeed, ask, attempt, isLive, isSettingUp, isSettled, kept, now, onPaint, people, play, store, table } from "./store.js";

/** How long a seat takes before it thinks: against a person, among computers, and where a person has to keep up with several boards. */
const PACE_MS = { answer: 200, exhibition: 600, opponent: 1500, elsewhere: 4000 };

/** @type {{ state: unknown, timer: number } | null} */
let plan = null;
/** @type {Map<number, { ply: number, since: number }>} By turn: its last move, and when that was first seen. */
const clocks = new Map();

/** Whether a draw can be claimed, and nobody has yet said to play on. */
export const awaitsClaim = () => Boolean(store.state?.outcome && !store.state.outcome.is_final && kept.game.playsOn !== store.state.outcome.rule.name);

const mayPlay = () => isSettled() && isLive() && !awaitsClaim() && !store.state?.outcome?.is_final && !isSettingUp() && !kept.isChoosingPlayers;

/** @param {number} turn */
function due(turn) {
  const { plies, at } = kept.game;
  let ply = at;
  while (ply > 0 && plies[ply].turn !== turn) ply = plies[ply].parent;
  if (clocks.get(turn)?.ply !== ply) clocks.set(turn, { ply, since: performance.now() });
  const hasSeveral = table().seats.some(({ board }) => board > 0);
  const pace = !people().length ? "exhibition" : !hasSeveral ? "answer" : people().some(({ board }) => board === turn) ? "opponent" : "elsewhere";
  return (clocks.get(turn)?.since ?? 0) + PACE_MS[pace];
}

let isStudying = false;

/**
 * The computer plays at once by a brief lesson, and has the full one meanwhile.
 * @param {string} seat
 */
export async function think(seat, effort = kept.seats.effort) {
  const wasStudying = isStudying;
  const answer = await ask("computer", { computer: [seat], effort, seed: anySeed() });
  if (answer.needs_study && !wasStudying && !isStudying) {
    isStudying = true;
    ask("study", { effort }).catch(() => {}).then(() => (isStudying = false));
  }
  return answer;
}

onPaint(() => {
  const state = mayPlay() ? store.state : null;
  if (plan?.state === state) return;
  clearTimeout(plan?.timer);
  const own = (plan = { state, timer: 0 });
  const waiting = (state?.turns ?? []).flatMap(({ seat, can_move, idle_pass }, turn) =>
    (idle_pass || (can_move && kept.seats.computer.includes(seat)) ? [{ seat, turn, idle_pass, time: idle_pass ? 0 : due(turn) }] : []));
  const [next] = waiting.sort((one, other) => one.time - other.time);
  if (!next) return;
  own.timer = setTimeout(() => attempt(async () => {
    const move = next.idle_pass ?? (await think(next.seat)).move;
    if (move && plan === own && mayPlay()) play(move, now(next.turn), false);
  }, (problems) => plan === own && ((store.trouble = problems), (kept.seats.isPaused = true))), next.time - performance.now());
});
