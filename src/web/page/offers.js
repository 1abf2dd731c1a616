// The buttons for what is not done on the board itself.

import { button, fill, keyed, make, once, toggle, spaced } from "./dom.js";
import { begin, choice, fitting, isPicking, legal, letGo, makeMove, nextPick, openPicks, ownAt, pick, takeUp } from "./moving.js";
import { cardNamed, pieceView, signText } from "./pieces.js";
import { draft, kept, onPaint, refresh, store, table, turnOf } from "./store.js";

/** @param {import("./server.js").Move} move */
function moveChip(move) {
  const along = move.along.map(({ sort }) => table().sorts[sort].name).join(" and ");
  const label = move.action && !move.picks.length ? `Play ${move.label}` : move.label;
  return button(move.action ? "primary" : "move", once(() => makeMove(move)), label, along && make("small", "", ` with the ${along}`));
}

function actions() {
  const { boards, cards, shares_turn } = table();
  const others = legal().filter((move) => move.action && !cardNamed(move.action));
  const unique = new Map(others.map((move) => [`${shares_turn ? "" : boards[move.board]} ${spaced(move.action ?? "")}`.trim(), move]));
  const buttons = [...unique].map(([label, { board, action }]) => keyed(`${store.shown.at} ${label}`, button("primary action", once(() => begin(board, action ?? "")), label)));
  const pass = cards.length > 0 && others.find(({ is_pass }) => is_pass);
  const seat = pass && store.state?.turns[turnOf(pass.board)].seat;
  const automatic = button("quiet", () => (seat && kept.seats.passes.push(seat), refresh()), "Pass for me from now on");
  automatic.title = "Whenever there is nothing to play";
  return [...buttons, seat && !kept.seats.passes.includes(seat) && automatic];
}

/** @param {import("./moving.js").Choice} held */
function forPiece({ board, origin, sort, via }) {
  const [moves, stack, { pieces, marks, mover }] = [fitting(), ownAt(board, origin), store.state?.boards[board] ?? { pieces: [], marks: [], mover: 0 }];
  const layers = stack.length > 1 ? stack.map((one) => toggle(one === sort, () => takeUp(board, one, origin), pieceView(one), table().sorts[one].name)) : [];
  const here = pieces.filter((piece) => piece.square === origin);
  const column = here.filter((piece) => piece.sort === sort && piece.below.length).map((piece) => make("p", "", "From the top: ", ...[piece.sort, ...piece.below].map((one) => pieceView(one))));
  const signs = [...marks.filter(({ square }) => square === origin).map(({ sign }) => sign), ...here.flatMap(({ tags }) => tags)];
  const title = (/** @type {number | null} */ player) => table().seats.find((seat) => seat.player === player && (seat.board === board || table().shares_turn))?.title;
  const { owner } = table().sorts[sort ?? 0];
  const idle = owner !== null && owner !== mover ? `That is ${title(owner)}'s, and ${title(mover)} is to move.`
    : legal().some((move) => move.board === board) ? "It has no legal move. Press a square to see why." : "";
  // Other moves are told apart by where they end.
  const chains = moves.filter((move) => move.route.length > 1 || move.destination === origin);
  const mayStop = moves.some((move) => move.destination === via.at(-1)) && make("p", "", `Go on, or press ${via.at(-1)} again to stop there.`);
  return [mayStop, ...layers, ...chains.filter((move) => !move.picks.length).slice(0, 12).map(moveChip), ...column, ...signs.map((sign) => make("p", "quiet", signText(sign))), !moves.length && make("span", "quiet", idle)];
}

/** @param {import("./moving.js").Choice} held */
function forPicks({ destination }) {
  const [moves, picks] = [fitting(), openPicks()];
  // "Yes" says little without the move that it makes.
  const outcome = (/** @type {string} */ label) => {
    const [first, ...others] = moves.filter((move) => nextPick(move)?.label === label);
    return nextPick(first)?.is_answer && !others.length && make("small", "", ` ${first.label}`);
  };
  const buttons = !picks ? moves.map(moveChip) : destination ? [] : picks.map(({ label }) => button("pick", once(() => pick(label)), label, outcome(label)));
  const advice = picks && !buttons.length && make("span", "", picks.length ? "Choose at the square." : "Press a marked square.");
  return [advice, ...buttons, button("", letGo, "Cancel")];
}

onPaint(() => {
  const held = choice();
  fill("offers", draft() ? [] : !held ? actions() : isPicking() ? forPicks(held) : forPiece(held));
});
