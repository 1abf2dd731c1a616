// What lies in front of a player: pocket, counters, cards, and the cards in force.

import { colour, pieceView } from "./board.js";
import { button, make, toggle } from "./dom.js";
import { begin, isTaken, takeUp } from "./moving.js";
import { pressPocket } from "./setup.js";
import { store, table } from "./store.js";

/** @param {string} name */
const cardNamed = (name) => table().cards.find((card) => card.name === name);

/**
 * @param {string} name
 * @param {import("./server.js").Seat} seat
 */
function cardView(name, { board, name: owner }) {
  const [card, state] = [cardNamed(name), store.state];
  const isTheirs = state?.to_move.includes(owner);
  const isPlayable = isTheirs && state?.moves.some((move) => move.action === name && move.board === board);
  const view = button(`card${isPlayable ? " playable" : ""}`, () => begin(board, name),
    make("strong", "", card?.title), make("small", "", card?.windows.join(" or ").replaceAll("_", " ")));
  view.setAttribute("aria-pressed", String(Boolean(isTheirs) && isTaken(board, name)));
  Object.assign(view.dataset, { card: name, place: `${owner.replace(":", " ")} ${name}` });
  return Object.assign(view, { title: card?.sentence ?? "", disabled: !isTheirs });
}

/**
 * @param {import("./server.js").Seat} seat
 * @param {import("./server.js").Board[]} boards
 * @param {number[]} ids Of the boards that this player moves on.
 */
export function seatView(seat, boards, ids) {
  const [state, board] = [store.draft ? null : store.state, boards[seat.board]];
  const pocket = ids.flatMap((id) => table().sorts.flatMap(({ owner, in_pocket, name }, sort) => {
    const count = boards[id].pockets[sort];
    if (owner !== seat.player || !in_pocket || !(count || store.draft)) return [];
    const press = () => (store.draft ? pressPocket(id, sort) : takeUp(id, sort, null));
    const view = toggle(isTaken(id, sort), press, pieceView(sort), ids.length > 1 ? `${count} for ${table().boards[id]}` : String(count));
    Object.assign(view.dataset, { pocket: `${id} ${name}`, place: `${id} ${name}` });
    view.setAttribute("aria-label", `${count} of ${name} in the pocket`);
    return [view];
  }));
  const piles = (state?.piles ?? []).filter((pile) => pile.size && (pile.owner ?? table().seats[0].name) === seat.name);
  const [hands, others] = [piles.filter((pile) => pile.is_hand && pile.cards), piles.filter((pile) => !(pile.is_hand && pile.cards))];
  const counts = others.map(({ zone, size, cards }) => Object.assign(make("span", "quiet", `${zone} ${size}`), { title: cards?.map((name) => cardNamed(name)?.title).join(", ") ?? "" }));
  const lasting = (state?.in_force ?? []).filter(({ holder }) => holder === seat.name).map(({ name, turns }) =>
    Object.assign(make("span", "lasting", cardNamed(name)?.title ?? name, turns ? ` (${turns})` : ""), { title: cardNamed(name)?.sentence ?? "" }));
  const isActing = state?.to_move.includes(seat.name) && !state.outcome?.is_final;
  return make("div", `seat${isActing ? " acting" : ""}`,
    make("div", "chips",
      make("span", `name ${colour(seat.player)}`, seat.name),
      board.out.includes(seat.player) && make("span", "out", "dropped out"),
      state?.in_check.includes(seat.name) && make("span", "check", "in check"),
      ...board.counters.map(({ name, values }) => make("span", "quiet", `${name.replaceAll("_", " ")} ${values[seat.player]}`)),
      ...counts, ...lasting, make("span", "pocket", ...pocket)),
    hands.length > 0 && make("div", "hand", ...hands.flatMap((pile) => pile.cards ?? []).map((name) => cardView(name, seat))));
}
