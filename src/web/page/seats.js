// What lies in front of a player: pocket, counters, cards, and the cards in force.

import { read } from "./cards.js";
import { button, keyed, make } from "./dom.js";
import { begin, isTaken } from "./moving.js";
import { cardNamed, colour, pieceView, turnsLeft } from "./pieces.js";
import { draft, isOpen, kept, refresh, store, table, viewer } from "./store.js";

/** @typedef {import("./server.js").Seat} Seat */

/** @param {Seat} seat */
export const showsHand = ({ name }) => table().has_hands && (isOpen() || !kept.seats.computer.includes(name));

/** @param {string | null} name */
export function uncover(name) {
  store.uncovered = name;
  refresh();
}

/**
 * @param {string} name
 * @param {Seat} seat
 * @param {boolean} isActing
 */
function cardView(name, { board }, isActing) {
  const card = cardNamed(name);
  const isPlayable = isActing && store.state?.moves.some((move) => move.board === board && (move.action === name || isTaken(board, move.action) && move.picks[0]?.card === name));
  const view = button(`card${isPlayable ? " playable" : ""}`, (event) => (isActing ? event.detail > 1 || begin(board, name) : read([name])),
    make("strong", "", card?.title), make("small", "", card?.windows.join(", or ").toLowerCase()));
  view.dataset.card = name;
  return Object.assign(view, { title: card?.sentence ?? "", ariaPressed: String(isActing && isTaken(board, name)) });
}

/**
 * @param {Seat} seat
 * @param {import("./server.js").Pile[]} hands
 * @param {boolean} isActing
 */
function handView(seat, hands, isActing) {
  const cards = hands.flatMap((pile) => pile.cards ?? []).map((name) => cardView(name, seat, isActing));
  if (isOpen() || (viewer() === seat.name && store.uncovered === null)) return make("div", "hand", ...cards);
  if (viewer() === seat.name) return make("div", "hand", ...cards, button("cover", () => uncover(null), "Cover"));
  return make("div", "hand", ...cards, isActing && !cards.length ? button("uncover", () => uncover(seat.name), `Show ${seat.title}'s cards`) : !cards.length && make("span", "quiet", "The cards are face down."));
}

/**
 * @param {Seat} seat
 * @param {import("./server.js").Board[]} boards
 * @param {number[]} ids Of the boards that this player moves on.
 */
export function seatView(seat, boards, ids) {
  const [state, board, { seats, sorts }] = [draft() ? null : store.state, boards[seat.board], table()];
  const pocket = ids.flatMap((id) => sorts.flatMap(({ owner, in_pocket, name }, sort) => {
    const count = boards[id].pockets[sort];
    if (owner !== seat.player || !in_pocket || !count) return [];
    const view = make("button", "", pieceView(sort), ids.length > 1 ? `${count} for ${table().boards[id]}` : String(count));
    Object.assign(view.dataset, { pocket: `${id} ${name}`, board: id, sort });
    return keyed(`${id} ${sort}`, Object.assign(view, { ariaLabel: `${count} of ${name} in the pocket`, ariaPressed: String(isTaken(id, sort)) }));
  }));
  const piles = board.piles.filter(({ owner }) => (owner ?? 0) === seat.player);
  const counts = piles.filter(({ size, is_hand, cards }) => size && !(is_hand && cards && showsHand(seat))).map(({ zone, size, cards }) =>
    keyed(zone, cards ? button("pile", () => read(cards), `${zone} ${size}`) : make("span", "pile", `${zone} ${size}`)));
  const lasting = board.in_force.filter(({ holder }) => holder === seat.player).map(({ card, turns }) =>
    keyed(card, button("lasting", () => read([card]), cardNamed(card)?.title, turns ? `, ${turnsLeft(turns)}` : "")));
  const isActing = Boolean(state?.turns.some((turn) => turn.seat === seat.name) && !state.outcome?.is_final);
  const hasTeams = new Set(seats.map(({ side }) => side)).size < seats.length;
  return keyed(seat.name, make("div", `seat${isActing ? " acting" : ""}`,
    make("div", "belongings",
      make("span", `name ${colour(seat.player)}`, seat.title.replace(" on board ", " · ")),
      hasTeams && keyed("team", make("span", `team hue-${seat.side % 4}`, `Team ${seat.side + 1}`)),
      keyed("pocket", make("span", "pocket", ...pocket)),
      kept.seats.computer.includes(seat.name) && make("span", "quiet", "computer"),
      board.out.includes(seat.player) && make("span", "out", "dropped out"),
      state?.in_check.includes(seat.name) && make("span", "check", "in check"),
      ...board.counters.map(({ name, values }) => make("span", "quiet", `${name} ${values[seat.player]}`)),
      ...lasting, ...counts),
    showsHand(seat) && handView(seat, piles.filter(({ is_hand }) => is_hand), isActing)));
}
