// Choosing who plays which side.

import { field, fill, make, part, select } from "./dom.js";
import { anySeed, ask, attempt, kept, onPaint, open, ownOptions, paint, review, store, table } from "./store.js";
import { gameOf } from "./tree.js";

const dialog = /** @type {HTMLDialogElement} */ (part("players"));

function show() {
  const [{ seats, has_secrets, cards }, own] = [table(), (kept.visit ?? kept).seats];
  const hasTeams = new Set(seats.map(({ side }) => side)).size < seats.length;
  fill("sides", seats.map(({ name, title, side }) => make("label", "option", hasTeams ? `${title}, team ${side + 1}` : title,
    Object.assign(select([["person", "a person"], ["computer", "the computer"]], own.computer.includes(name) ? "computer" : "person", () => {}), { name }))));
  field("effort").value = String(own.effort);
  field("effort").value ||= "1000";
  [field("open").checked, field("passes").checked] = [own.isOpen, own.passes.length > 0];
  [part("open-choice").hidden, part("passes-choice").hidden] = [!has_secrets, !cards.length];
  part("go-on").hidden = kept.visit !== null;
  dialog.showModal();
}

function chosen() {
  const computer = [...part("sides").querySelectorAll("select")].filter(({ value }) => value === "computer").map(({ name }) => name);
  const passes = table().seats.map(({ name }) => name).filter((name) => field("passes").checked && !computer.includes(name));
  return { computer, effort: Number(field("effort").value), isOpen: field("open").checked, passes, isPaused: false };
}

/** @param {import("./store.js").Seats} seats */
async function newGame(seats) {
  const options = ownOptions();
  const { position } = await ask("deal", { options, position: null, moves: [], is_open: seats.isOpen, seed: anySeed() });
  // A lone person sits at the near end of their own board.
  const [person, ...others] = table().seats.filter(({ name }) => !seats.computer.includes(name));
  const isFlipped = person && !others.length ? (person.player === 1) !== (person.board % 2 === 1) : kept.isFlipped;
  store.major = person?.board ?? 0;
  await open({ game: gameOf({ options, position, moves: [] }), seats, isFlipped });
}

/** @param {boolean} isChoosing */
const setChoosing = (isChoosing) => ((kept.isChoosingPlayers = isChoosing), paint());

onPaint(() => (kept.isChoosingPlayers ? dialog.open || show() : dialog.close()));

for (const id of ["restart", "choose-players"]) part(id).onclick = () => setChoosing(true);
// What was meant for other players would give a hand away by an oversight.
part("sides").onchange = () => (field("open").checked = field("passes").checked = false);
part("new-game").onclick = () => (setChoosing(false), attempt(() => newGame(chosen())));
part("go-on").onclick = () => {
  Object.assign(kept, { seats: chosen(), isChoosingPlayers: false });
  Object.assign(store, { uncovered: null, state: null });
  review();
};
part("keep-players").onclick = dialog.oncancel = () => setChoosing(false);
