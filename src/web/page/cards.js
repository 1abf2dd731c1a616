// Shows cards large: those that the user asks to read, or else the one that is being played or answered.

import { button, fill, make, part } from "./dom.js";
import { cardNamed } from "./pieces.js";
import { draft, kept, onPaint, paint, store } from "./store.js";

/** @type {{ names: string[], state: unknown } | null} With no names, the user has put the cards away. */
let reading = null;

/** @param {string[]} names */
export function read(names) {
  reading = { names, state: store.state };
  paint();
}

/** Without painting. */
export const putAway = () => (reading = { names: [], state: store.state });

/** @param {string} name */
function faceView(name) {
  const { title, sentence, windows = [], cost, lasts } = cardNamed(name) ?? {};
  const facts = [windows.join(", or ").toLowerCase(), lasts && `lasts ${lasts} ${lasts === 1 ? "turn" : "turns"}`, cost && `costs ${cost}`];
  return make("article", "face", make("h3", "", title), make("p", "", sentence), make("small", "", facts.filter(Boolean).join(" · ")));
}

onPaint(() => {
  const isForPerson = (/** @type {{ seat: string }} */ { seat }) => !kept.seats.computer.includes(seat);
  const atStake = draft() ? [] : (store.state?.turns ?? []).filter(isForPerson).flatMap(({ card }) => card ?? []);
  // What the user is reading stays while the computer plays on.
  const names = reading && (reading.state === store.state || (reading.names.length && !atStake.length && !kept.game.plies[kept.game.at].isByHand)) ? reading.names : atStake;
  if (names !== reading?.names) reading = null;
  fill("faces", names.length ? [...names.map(faceView), button("close", () => read([]), "Put away")] : []);
  part("faces").hidden = !names.length;
});
