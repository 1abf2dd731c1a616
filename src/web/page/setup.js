// Setting a position up by hand.

import { pieceView } from "./board.js";
import { field, fill, part, problemView, toggle } from "./dom.js";
import { ask, attempt, onPaint, open, paint, store, table } from "./store.js";

/** @type {number | null} The sort that a press puts down, or none to take pieces off. */
let tool = 0;
/** Whether it goes on top of what stands there. */
let stacks = false;
/** Each edit builds on the answer to the one before. */
let queue = Promise.resolve();

/**
 * @param {object | string | null} edit
 * @param {string} [typed]
 */
function change(edit, typed) {
  queue = queue.then(() => attempt(async () => {
    const position = typed ?? store.draft?.position;
    const draft = await ask("set_up", position ? { position, moves: [], edit } : { edit });
    if (store.tab !== "setup") return;
    store.draft = draft;
    field("draft").value = draft.position;
  }));
}

export const beginDraft = () => change(null);

/**
 * @param {number} board
 * @param {string} square
 */
export const pressDraft = (board, square) => change(tool === null ? { erase: { board, square } } : { [stacks && table().has_towers ? "stack" : "put"]: { board, square, sort: tool } });

/**
 * @param {number} board
 * @param {number} sort
 */
export const pressPocket = (board, sort) => change({ pocket: { board, sort } });

onPaint(() => {
  const { draft } = store;
  if (!draft) return;
  const choose = (/** @type {number | null} */ sort) => () => ((tool = sort), paint());
  const pieces = table().sorts.flatMap(({ name, is_used }, sort) => (is_used ? Object.assign(toggle(tool === sort, choose(sort), pieceView(sort)), { title: name, ariaLabel: name }) : []));
  const onTop = table().has_towers ? [toggle(stacks, () => ((stacks = !stacks), paint()), "Put on top")] : [];
  fill("palette", [...pieces, toggle(tool === null, choose(null), "Take off"), ...onTop]);
  fill("movers", table().seats.map(({ name, board, player }) => toggle(draft.boards[board].mover === player, () => change({ mover: { board, player } }), `${name} to move`)));
  part("draft-errors").replaceChildren(...draft.errors.map(problemView));
});

part("draft").addEventListener("change", () => change(null, field("draft").value));
part("clear").addEventListener("click", () => change("clear"));
part("begin").addEventListener("click", async () => {
  await queue;
  if (!store.draft || store.draft.errors.length || store.trouble.length) return;
  store.tab = "game";
  open({ options: store.line.options, position: store.draft.position, moves: [] });
});
