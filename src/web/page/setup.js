// Setting a position up by hand. Every stage of it is kept, until it is played from or thrown away.

import { button, field, fill, input, keyed, make, part, problemView, select, toggle } from "./dom.js";
import { cardNamed, pieceView } from "./pieces.js";
import { makeStart } from "./rules.js";
import { ask, attempt, isSettingUp, kept, onPaint, open, paint, store, table } from "./store.js";
import { gameOf } from "./tree.js";

/** @type {number | null} The sort that a press puts down, or none to take pieces off. */
let tool = 0;
/** Whether it goes on top of what stands there. */
let stacks = false;
/** The mark or tag that a press puts on instead. */
let brush = "";
/** @type {{ board: number, square: string } | null} One side of an edge. */
let side = null;
/** Each edit builds on the answer to the one before. */
let queue = Promise.resolve();
/** @type {import("./server.js").Problem[]} What keeps the last text or edit from being read. */
let unread = [];
/** @type {unknown[]} */
let drawnFor = [];

/** @param {{ edit?: object, text?: string }} what With neither, the present stage is only drawn anew. */
function change(what) {
  queue = queue.then(() => attempt(async () => {
    const stages = kept.draft;
    const from = stages ? { position: stages.positions[stages.at], moves: [] } : {};
    /** @type {import("./server.js").Draft} */
    const draft = await ask("set_up", { ...from, ...what });
    if (stages !== kept.draft) return;
    [store.draft, unread, field("draft").value] = [draft, [], draft.text];
    kept.draft ??= { positions: [draft.position], at: 0 };
    const isEdit = (what.edit || what.text) && kept.draft.positions[kept.draft.at] !== draft.position;
    if (isEdit) kept.draft.positions.splice(++kept.draft.at, Infinity, draft.position);
  }, (problems) => {
    unread = problems;
    const stage = kept.draft?.positions[kept.draft.at];
    if (!store.draft && !what.text && !stage?.startsWith("sealed~")) field("draft").value = stage ?? "";
  }));
}

/** @param {object} edit */
const edit = (edit, board = 0) => change({ edit: { board, ...edit } });

/** @param {string} text A position that need not be valid. */
export function setUpFrom(text) {
  kept.tab = "setup";
  paint();
  change({ text });
}

/** @param {number} steps */
export function stepDraft(steps) {
  if (kept.draft) kept.draft.at = Math.max(0, Math.min(kept.draft.at + steps, kept.draft.positions.length - 1));
  change({});
}

/**
 * @param {number} board
 * @param {string} square
 */
export function pressDraft(board, square) {
  const [mark, from] = [store.draft?.brushes.find(({ label }) => label === brush), side?.board === board ? side.square : undefined];
  side = mark?.is_on_edges && !from ? { board, square } : null;
  if (side) paint();
  else edit({ square, ...(mark ? { ...mark.edit, from } : tool === null ? { change: "erase" } : { change: stacks && table().has_towers ? "stack" : "put", sort: tool }) }, board);
}

/**
 * @param {number} board
 * @param {string} from
 * @param {string | null} square None off the board.
 */
export const dragInDraft = (board, from, square) => edit(square ? { change: "move", from, square } : { change: "erase", square: from }, board);

/** @param {number} board */
export const draftHints = (board) => (/** @type {string} */ square) => ({ classes: side?.board === board && side.square === square ? "chosen" : "", picked: null, along: [], words: [] });

/**
 * @param {import("./server.js").Control} control
 * @param {number} board
 */
function controlView({ label, value, edit: own, choices }, board) {
  const set = (/** @type {number} */ number) => edit({ ...own, value: number }, board);
  const view = choices.length ? select(choices.map((name, index) => [String(index), name]), String(value), (index) => set(Number(index))) : input(value, set);
  return keyed(label, make("label", "option", label, view));
}

/**
 * @param {import("./server.js").Board} board
 * @param {number} id
 */
function cardControls({ piles, in_force }, id) {
  const { cards, seats } = table();
  const titleOf = (/** @type {number | null} */ player) => seats.find((seat) => seat.player === player)?.title.split(" on board")[0] ?? "";
  const chooser = (/** @type {typeof cards} */ among, /** @type {(card: string) => unknown} */ add) =>
    select([["", "add…"], ...among.map(({ name, title }) => [name, title]).sort((one, other) => one[1].localeCompare(other[1]))], "", add);
  const pileViews = piles.map(({ zone, owner, cell, cards: held, size }) => {
    const move = (/** @type {string} */ card, is_added = true) => edit({ change: "card", cell, card, is_added }, id);
    const chips = held?.map((card) => button("", () => move(card, false), `${cardNamed(card)?.title} ×`));
    const summary = make("summary", "", `${owner === null ? "" : `${titleOf(owner)}'s `}${zone}: ${size}${held ? "" : ", face down"}`);
    return make("details", "", summary, chips && make("div", "chips", ...chips, chooser(cards.filter(({ cost }) => cost !== null), move)));
  });
  const enact = (/** @type {string} */ card, /** @type {number | null} */ holder, value = 255) => edit({ change: "in_force", card, holder, value }, id);
  const holders = [...seats.filter(({ board }) => !board).map(({ player }) => [String(player), titleOf(player)]), ["", "nobody"]];
  const lasting = in_force.map(({ card, holder, turns }) => keyed(card, make("div", "option", `${cardNamed(card)?.title} is in force for`,
    select(holders, String(holder), (player) => enact(card, player ? Number(player) : null, turns)),
    turns > 0 && Object.assign(input(turns, (left) => enact(card, holder, Math.max(1, Math.min(left, 255)))), { ariaLabel: "Turns left", title: "Turns left" }))));
  const more = cards.filter(({ lasts }) => lasts !== null);
  return [...pileViews, ...lasting, more.length > 0 && keyed("more", make("label", "option", "in force", chooser(more, (card) => enact(card, 0))))];
}

onPaint(() => {
  // A draft that has not been touched follows the game.
  if (!isSettingUp()) return void (kept.draft?.positions.length === 1 && ((kept.draft = null), (store.draft = null)), (drawnFor = []));
  const subject = [store.rules, kept.game.options, kept.seats];
  if (subject.some((thing, index) => thing !== drawnFor[index])) change({});
  drawnFor = subject;
  const [{ draft }, { sorts, has_towers, boards }] = [store, table()];
  const choose = (/** @type {number | null} */ sort) => () => (([tool, brush] = [sort, ""]), paint());
  const pieces = sorts.flatMap(({ name, is_used }, sort) => (is_used ? keyed(name, Object.assign(toggle(tool === sort && !brush, choose(sort), pieceView(sort)), { title: name, ariaLabel: name })) : []));
  const brushes = draft?.brushes.length && select([["", "Mark…"], ...draft.brushes.map(({ label, is_on_edges }) => [label, is_on_edges ? `${label}: press two squares` : label])], brush, (label) => (([brush, side] = [label, null]), paint()));
  fill("palette", [...pieces, toggle(tool === null && !brush, choose(null), "Take off"), has_towers && toggle(stacks, () => ((stacks = !stacks), paint()), "Put on top"), brushes ? Object.assign(brushes, { ariaLabel: "A mark or a tag" }) : null]);
  fill("controls", (draft?.controls ?? []).map((controls, id) =>
    make("div", "", boards.length > 1 && make("h2", "", `Board ${boards[id]}`), ...controls.map((control) => controlView(control, id)), ...(draft ? cardControls(draft.boards[id], id) : []))));
  fill("draft-errors", (unread.length ? unread : draft?.errors ?? []).map(problemView));
});

part("draft").onchange = () => change({ text: field("draft").value });
part("clear").onclick = () => edit({ change: "clear" });
part("from-game").onclick = async () => {
  await queue;
  kept.draft = null;
  change({});
};
/** Once every edit has been answered, and unless something is wrong with it. */
async function finished() {
  await queue;
  if (store.draft && !store.draft.errors.length && !unread.length) return store.draft.position;
  part("draft-errors").scrollIntoView({ block: "nearest" });
  return null;
}

part("make-start").onclick = () => finished().then((position) => position && makeStart(position));
part("begin").onclick = async () => {
  const position = await finished();
  if (!position) return;
  // A position that was set up in a visit belongs with that visit's options, which the banner then shows.
  open({ game: gameOf({ options: kept.game.options, position, moves: [] }), draft: null, seats: { ...kept.seats, isPaused: false }, visit: kept.visit });
  store.draft = null;
};
