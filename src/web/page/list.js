// The list of moves, with its variations and comments, and the ways through it.

import { button, field, fill, keyed, make, onSubmit, part, toggle } from "./dom.js";
import { stepDraft } from "./setup.js";
import { explain, goTo, isSettingUp, isSettled, kept, onPaint, open, paint, play, store } from "./store.js";
import { endOfLine, following, isOnMainLine, makeMainLine } from "./tree.js";

/** @type {Record<string, string>} By their numbers in PGN. */
const SIGNS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 10: " =", 13: " ∞", 14: " ⩲", 15: " ⩱", 16: " ±", 17: " ∓", 18: " +−", 19: " −+" };

/** @type {unknown} */
let scrolledTo = null;

/**
 * The line that begins with the first of `choices`, with the others as variations on it.
 * @param {number[]} choices
 */
function lineView(choices) {
  const [{ plies, at }, views] = [kept.game, /** @type {Node[]} */ ([])];
  for (let [ply, ...others] = choices, followsBreak = true; ply !== undefined; [ply, ...others] = plies[ply].children) {
    const { text, label, number, is_numbered, is_pass, isIllegal, signs, preface, ending } = plies[ply];
    // Such as the clock's, which are for programs.
    const comment = plies[ply].comment?.replace(/\[%[^\]]*\]/g, "").trim();
    const own = ply;
    const move = toggle(ply === at, () => goTo(own), label ?? (text.startsWith("sealed~") ? "…" : text), signs?.replace(/ ?\$(\d+)/g, (coded, number) => SIGNS[number] ?? coded));
    move.className = `${is_pass ? "pass" : ""}${isIllegal ? " illegal" : ""}`;
    if (preface) views.push(make("span", "remark", preface));
    views.push(keyed(ply, make("span", "ply", (is_numbered || followsBreak) && number && make("span", "number", number), move)));
    if (comment) views.push(make("span", "remark", comment));
    if (ending) views.push(make("b", "", ending.result));
    views.push(...others.map((other) => keyed(other, make("div", "variation", ...lineView([other])))));
    followsBreak = others.length > 0 || Boolean(comment);
  }
  return views;
}

/** @param {number} steps Onward; infinitely many go to an end. */
function step(steps) {
  const { game } = kept;
  if (isSettingUp()) stepDraft(steps);
  else goTo(steps === -1 ? game.plies[game.at].parent : steps === 1 ? following(game) : steps < 0 ? 0 : endOfLine(game));
}

function deleteFromHere() {
  const game = structuredClone(kept.game);
  const [gone, parent] = [game.at, game.plies[game.plies[game.at].parent]];
  [game.at, parent.children] = [game.plies[gone].parent, parent.children.filter((child) => child !== gone)];
  open({ game, seats: kept.seats, visit: kept.visit });
}

onPaint(() => {
  const { game, draft, tab } = kept;
  const [start, ply] = [game.plies[0], game.plies[game.at]];
  fill("line", [toggle(game.at === 0, () => goTo(0), "start"), start.comment && make("span", "remark", start.comment), ...lineView(start.children)]);
  fill("line-tools", [!isOnMainLine(game) && button("", () => (makeMainLine(game), paint()), "Make this the main line"), game.at > 0 && button("", deleteFromHere, "Delete from here")]);
  field("undo").disabled = tab === "setup" ? !draft?.at : game.at === 0;
  field("redo").disabled = tab === "setup" ? !draft || draft.at === draft.positions.length - 1 : !ply.children.length;
  if (scrolledTo === ply) return;
  scrolledTo = ply;
  if (document.activeElement !== part("comment") || ply.comment) field("comment").value = ply.comment ?? "";
  const shown = /** @type {HTMLElement | null} */ (part("line").querySelector("[aria-pressed=true]"));
  if (!part("line").matches(":active")) part("line").scrollTo((shown?.offsetLeft ?? 0) - part("line").clientWidth / 2, (shown?.offsetTop ?? 0) - part("line").clientHeight / 2);
});

part("undo").onclick = () => step(-1);
part("redo").onclick = () => step(1);
part("comment").oninput = () => ((kept.game.plies[kept.game.at].comment = field("comment").value), paint());
document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -Infinity, Home: -Infinity, ArrowDown: Infinity, End: Infinity }[event.key];
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog, pre");
  if (!steps || isTyping || event.defaultPrevented || event.altKey || event.metaKey || !store.rules?.table) return;
  event.preventDefault();
  step(steps);
});

part("ask").onclick = () => explain(store.major, { text: field("typed").value.trim() || null });
onSubmit("typing", async () => {
  const text = field("typed").value.trim();
  if (!text || !isSettled()) return;
  // At once, so that a second press finds nothing to play.
  field("typed").value = "";
  const move = (await explain(store.major, { text }))?.canonical;
  if (move && store.reply && !kept.game.plies[kept.game.at].ending) play(move, store.reply.moment);
  else field("typed").value ||= text;
});
