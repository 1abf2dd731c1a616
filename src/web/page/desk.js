// What state the game is in and what can be done about that, the latest news, and the answer to "why?".

import "./offers.js";
import { read } from "./cards.js";
import { awaitsClaim, think } from "./computer.js";
import { button, field, fill, keyed, make, once, part, problemView, prose } from "./dom.js";
import { badgeView, cardNamed, signsOn, signText } from "./pieces.js";
import { showRule } from "./rules.js";
import { askAbout } from "./rulings.js";
import { attempt, blank, draft, goTo, isLive, isOpen, isSettingUp, isSettled, kept, now, onPaint, paint, people, refresh, reply, store, table, turnOf, viewer } from "./store.js";
import { makeMainLine, pathTo } from "./tree.js";

const present = () => kept.game.plies[kept.game.at];

/** @param {string} seat */
const isComputer = (seat) => kept.seats.computer.includes(seat);

/** @param {import("./tree.js").Ending} ending */
function headline({ result, reason }) {
  const scores = result.split("-");
  const winners = table().seats.filter(({ side }) => scores[side] === "1").map(({ title }) => title);
  const verdict = winners.length ? `${winners.join(" and ")} ${winners.length > 1 ? "win" : "wins"}` : result.includes("/") ? "Draw" : "Nobody wins";
  return `${verdict}: ${reason}`;
}

function status() {
  const [{ state, shown }, { ending }] = [store, store.shown.game.plies[store.shown.at]];
  if (isSettingUp()) return "Setting up a position";
  if (!state || shown.game !== kept.game) return store.trouble.length ? "This game cannot be shown" : "Loading…";
  if (state.invalid) return "No game can be played from this position";
  if (state.outcome?.is_final) return state.outcome.headline;
  if (ending) return headline(ending);
  if (awaitsClaim()) return state.outcome?.headline;
  const waits = kept.seats.isPaused ? "the computer is stopped" : "the computer waits at an earlier move";
  const ofComputer = (/** @type {string} */ prompt) => (state.turns.length > 1 ? prompt.replace(/to move$/, isLive() ? "thinks…" : "waits") : `${prompt}: ${isLive() ? "the computer is thinking…" : waits}`);
  return state.turns.map(({ seat, prompt, can_move }) => (can_move && isComputer(seat) ? ofComputer(prompt) : prompt)).join(" · ");
}

/** The person whom Resign and Hint are for. */
function person() {
  const acting = people().filter(({ name }) => store.state?.turns.some(({ seat }) => seat === name));
  return acting.find(({ board }) => board === turnOf(store.major)) ?? acting.at(0) ?? people().at(0);
}

/** @param {import("./tree.js").Ending | undefined} ending */
function end(ending) {
  const [{ game }, ply] = [kept, present()];
  // The moves that were taken back stay, as a variation.
  if (ending && ply.children.length) game.plies[ply.parent].children.push((game.at = game.plies.push({ ...ply, children: [] }) - 1));
  present().ending = ending;
  if (ending) makeMainLine(kept.game);
  refresh();
}

function resume() {
  [kept.seats.isPaused, store.isReviewing] = [false, false];
  refresh();
}

/** Buttons for what has to be settled before the game goes on. */
function decisions() {
  const { state } = store;
  if (!state || state.outcome?.is_final || !isSettled()) return [];
  if (present().ending) return [button("", once(() => end(undefined)), "Play on after all")];
  const { outcome } = state;
  const claim = outcome && button("primary", once(() => end({ result: outcome.result, reason: `claimed by the rule “${outcome.rule.title}”` })), "Claim the draw");
  const playOn = outcome && awaitsClaim() && button("", once(() => ((kept.game.playsOn = outcome.rule.name), resume())), "Play on");
  const waits = !isLive() && !playOn && state.turns.some(({ seat, can_move }) => can_move && isComputer(seat));
  return [claim, playOn, waits && button("primary", once(resume), "Let the computer play from here")];
}

/** @param {import("./server.js").Step} step */
function stepView({ depth, text, rule }) {
  const view = make("li", "", text, " ", make("small", "", rule.replaceAll("_", " ")));
  view.style.marginLeft = `${Math.min(depth, 12) * 0.8}em`;
  return view;
}

/** @param {import("./server.js").Rule} rule */
const citation = (rule) => make("p", "", button("cite", () => showRule(rule.place), rule.title), rule.standing && make("small", "", ` ${rule.standing}`), " ", rule.plain_sentence);

/** @param {import("./server.js").Why} why */
function whyView({ move, rule, facts, waits_for, explanation: { verdict, cause, is_rule_idle, steps, otherwise } }) {
  const reasoning = make("details", "", make("summary", "", "Step by step"), make("ul", "", ...steps.slice(0, 200).map(stepView)));
  const owner = table().seats.find(({ name }) => name === waits_for);
  return keyed(verdict, make("div", "", owner && make("p", "", make("strong", "", `It is not played, since the computer moves for ${owner.title}.`)),
    make("strong", "", verdict), ` ${cause}`, rule && !is_rule_idle && citation(rule),
    facts.length > 0 && make("ul", "", ...facts.map((fact) => make("li", "", fact))), ...otherwise.map((text) => make("p", "quiet", text)),
    steps.length > 0 && reasoning, button("", () => askAbout(move), "Save as ruling")));
}

/** @param {number} pips */
const dieView = (pips) => Object.assign(make("span", "die", pips > 0 && pips < 7 ? String.fromCodePoint(0x267f + pips) : String(pips)), { role: "img", ariaLabel: `The die shows ${pips}.` });

function news() {
  const { state } = store;
  if (!state) return [];
  const told = state.turns.flatMap((turn) => turn.news).reverse().map(({ text, card, die }) =>
    make("p", "", die !== null && dieView(die), card ? button("link", () => read([card]), text) : text));
  const signs = signsOn(state.boards);
  const legend = signs.map((sign) => make("p", "", badgeView(sign, signs), " ", cardNamed(sign.card) ? button("link", () => read([sign.card ?? ""]), signText(sign)) : signText(sign)));
  const standing = state.outcome ? [make("p", "", state.outcome.cause), citation(state.outcome.rule)] : state.alerts.map(({ text }) => make("p", "alert", text));
  const notes = kept.visit?.notes.map((text) => make("p", "", ...prose(text))) ?? [];
  const all = [...notes, ...(state.invalid ?? []).map(problemView), ...(reply()?.why ? [] : standing), ...told, ...legend];
  return all.length || reply() ? all : [make("p", "quiet", table().about)];
}

/** The last move that a person has made against the computer. */
const lastByHand = () => (kept.seats.computer.length ? pathTo(kept.game).findLast((ply) => kept.game.plies[ply].isByHand) : undefined);

onPaint(() => {
  const [{ why, problems = [], hint } = {}, { state }, own] = [reply() ?? undefined, store, person()];
  fill("status", [...(draft() ? [] : state?.turns ?? []).flatMap(({ dice }) => dice.map(dieView)), status()]);
  fill("decisions", draft() ? [] : decisions());
  fill("why", [...problems.map(problemView), why && whyView(why), hint && make("p", "", "The computer would play ", make("strong", "", hint.label), ".")]);
  Object.assign(part("why"), { hidden: !reply(), className: why?.explanation.legal === false || problems.length ? "refused" : "" });
  fill("news", draft() ? [] : news());
  const isOver = !state || state.invalid !== undefined || Boolean(state.outcome?.is_final || present().ending) || isSettingUp();
  const mayAsk = state?.turns.some(({ seat, can_move }) => can_move && seat === own?.name) && (isOpen() || !table().has_hands || viewer() === own?.name);
  field("hint").disabled = isOver || !mayAsk;
  field("resign").disabled = isOver || !own || (!kept.game.at && present().children.length > 0);
  Object.assign(part("take-back"), { hidden: !kept.seats.computer.length || !people().length, disabled: lastByHand() === undefined || isSettingUp() });
  part("stop").hidden = !kept.seats.computer.length;
  fill("stop", [kept.seats.isPaused ? "Go on" : "Stop"]);
});

part("take-back").onclick = () => goTo(kept.game.plies[lastByHand() ?? 0].parent);
part("flip").onclick = () => ((kept.isFlipped = !kept.isFlipped), paint());
part("stop").onclick = once(() => (kept.seats.isPaused ? resume() : ((kept.seats.isPaused = true), refresh())));
part("resign").onclick = () => {
  const { side, title } = person() ?? table().seats[0];
  const sides = [...new Set(table().seats.map((seat) => seat.side))].sort();
  end({ result: sides.map((other) => (other === side ? 0 : 1)).join("-"), reason: `${title} resigns` });
};
part("hint").onclick = () => attempt(async () => {
  const { name, board } = person() ?? table().seats[0];
  const moment = now(board);
  store.reply = { moment, hint: await think(name, Math.max(kept.seats.effort, blank().seats.effort)) };
});
