// The rulings, and the form that saves a new one.

import { askFor } from "./asking.js";
import { button, field, fill, keyed, make, onSubmit, part, problemView, prose, spaced } from "./dom.js";
import { folder, judge, setFile } from "./drafts.js";
import { inWords } from "./options.js";
import { showRule } from "./rules.js";
import { ask, attempt, blank, isSettled, kept, onPaint, paint, store, visit } from "./store.js";

/**
 * @typedef {import("./server.js").Line & { id: string, question: string, answer: string | null, standing: string | null,
 *   from: string | null, place: import("./server.js").Place, idle: string | null, failures: string[] }} Ruling
 * @typedef {{ id: string, from: string, reason: string }} Overruled
 */

/** @type {{ variant: string | null, rulings: Ruling[] | null, overruled: Overruled[], mistakes: import("./server.js").Problem[] }} The last list that could be read, and what is wrong since. */
let known = { variant: null, rulings: null, overruled: [], mistakes: [] };
/** @type {unknown} */
let fetchedFor = null;
/** @type {unknown[]} */
let judgedFor = [];
let [verdicts, lists, isRunning] = [0, 0, false];
/** One change of the rules often goes against several rulings. */
let lastReason = "";

/**
 * Gives the name of the file that has changed.
 * @param {string} name
 * @param {object} request
 */
async function changeRulings(name, request) {
  const { file, text } = await ask(name, { draft: folder(false), ...request });
  if (text) {
    // The new text comes into play by itself, and is then listed. A list that is on its way is of the old one.
    lists++;
    setFile(file, text);
    judge(folder(false)?.files ?? {}, true);
  } else fetchRulings();
  return file;
}

/** @param {Ruling} ruling */
function overrule(ruling) {
  const isShared = known.rulings?.some((other) => other !== ruling && other.id === ruling.id);
  const advice = `“${ruling.question}” Say why this no longer holds. The ruling is then set aside in your variant, and the reason is kept with your rulings.`;
  askFor({ title: "Overrule it", advice, verb: "Overrule", value: lastReason }, async (answer) => {
    await changeRulings("overrule", { ruling: { id: isShared ? `${ruling.from}.${ruling.id}` : ruling.id, answer } });
    lastReason = answer;
    known.rulings = known.rulings?.filter(({ from, id }) => from !== ruling.from || id !== ruling.id) ?? null;
    // All at once, or the next button would move away as it is pressed.
    known.overruled.push({ id: ruling.id, from: ruling.from ?? "", reason: answer });
    list();
  });
}

/** @param {Ruling} ruling */
function rulingView(ruling) {
  const { id, question, answer, standing, from, place, idle, failures, position, options } = ruling;
  const faults = failures.map((text) => `It fails: ${text}`);
  const facts = [spaced(id), standing, from && `from ${from}`, options.length && `with ${inWords(options)}`, idle && `not run: ${idle}`];
  return keyed(`${from} ${id}`, make("article", failures.length ? "refused" : "",
    make("strong", "", question), make("p", "", answer), ...faults.map((text) => make("p", "problem", ...prose(text))),
    make("div", "bar", make("small", "", facts.filter(Boolean).join(" · ")), position && button("", () => visit(`the ruling “${spaced(id)}”`, ruling, ruling.moves.length, [question, ...faults]), "Show"),
      !from && place.file in (folder(false)?.files ?? {}) && button("", () => showRule(place), "Edit"),
      from && failures.length > 0 && store.rules?.rulings_file && button("overrule", () => overrule(ruling), "Overrule"))));
}

function overruledView() {
  const lines = known.overruled.map(({ id, from, reason }) => make("p", "", make("strong", "", spaced(id)), `, from ${from}: ${reason}`));
  const advice = make("p", "quiet", `To take one back, delete its line under “overrules:” in ${store.rules?.rulings_file ?? "the file of rulings"}.`);
  return lines.length > 0 && make("details", "", make("summary", "", `Overruled in this variant: ${lines.length}`), ...lines, advice);
}

/** The list lies below the form, and may be out of sight. */
function tally() {
  const failing = known.rulings?.filter(({ failures }) => failures.length).length;
  if (isRunning) return "Running the rulings…";
  if (failing === undefined || known.mistakes.length) return "";
  const goThere = () => part("rulings").querySelector(".refused")?.scrollIntoView({ block: "center" });
  return failing ? button("link", goThere, failing > 1 ? `${failing} rulings fail: go to them` : "1 ruling fails: go to it") : "No ruling fails.";
}

function list() {
  const [wanted, { rulings, mistakes }] = [field("ruling-filter").value.toLowerCase(), known];
  const found = (rulings ?? []).filter(({ id, question, answer }) => `${id} ${spaced(id)} ${question} ${answer}`.toLowerCase().includes(wanted));
  const state = mistakes.length ? (rulings ? "Until that is mended, these are the rulings as they last were." : "The rulings can be listed once that is mended.")
    : rulings && !found.length && (wanted ? "No ruling has those words." : "There are no rulings yet.");
  fill("ruling-tally", [tally()]);
  fill("rulings", [...mistakes.map(problemView), state && make("p", "quiet", state), overruledView(), ...found.sort((one, other) => Math.sign(other.failures.length) - Math.sign(one.failures.length)).map(rulingView)]);
}

async function fetchRulings() {
  const [variant, ticket] = [store.inPlay?.root ?? kept.variant, ++lists];
  if (known.variant !== variant) known = { variant, rulings: null, overruled: [], mistakes: [] };
  [fetchedFor, isRunning] = [store.rules, true];
  list();
  const learn = (/** @type {Partial<typeof known>} */ news) => ticket === lists && (Object.assign(known, news), (isRunning = false), list());
  await attempt(async () => learn({ ...(await ask("rulings", { position: null, moves: [] })), mistakes: [] }), (mistakes) => learn({ mistakes }));
}

/** A ruling keeps what the rules say, which may not be what its author expects. */
async function showVerdict() {
  const [text, ticket] = [kept.ruling.move.trim() || null, ++verdicts];
  part("ruling-verdict").ariaBusy = "true";
  const why = await ask("why", { text }).catch(() => null);
  if (ticket !== verdicts) return;
  part("ruling-verdict").ariaBusy = null;
  fill("ruling-verdict", [why && `It will test that: ${why.explanation.verdict}${text ? "" : " And that the legal moves stay as they are."}`]);
}

/** @param {string | null} move */
export function askAbout(move) {
  kept.ruling.move = move ?? "";
  kept.tab = "rulings";
  fill("ruling-saved", []);
  paint();
  part("ruling-question").focus();
}

onPaint(() => {
  if (kept.tab !== "rulings") return fill("ruling-saved", []);
  for (const [name, text] of Object.entries(kept.ruling)) if (field(`ruling-${name}`).value !== text) field(`ruling-${name}`).value = text;
  const [file, { options }] = [store.rules?.rulings_file, kept.game];
  field("ruling-save").disabled = !file;
  fill("ruling-about", [file ? `It keeps what the rules say of the position on the board${options.length ? `, with ${inWords(options)}` : ""}, in ${file}.`
    : "A bundled variant takes no rulings. Under Rules, make a variant of your own from it."]);
  const subject = [store.state, kept.ruling.move];
  if (isSettled() && subject.some((thing, index) => thing !== judgedFor[index])) {
    judgedFor = subject;
    showVerdict();
  }
  if (fetchedFor !== store.rules) fetchRulings();
});

for (const name of Object.keys(kept.ruling)) {
  part(`ruling-${name}`).addEventListener("input", () => (Object.assign(kept.ruling, { [name]: field(`ruling-${name}`).value }), fill("ruling-saved", []), paint()));
}
part("ruling-filter").addEventListener("input", list);

let isSaving = false;
onSubmit("ruling", async () => {
  if (isSaving) return;
  isSaving = true;
  await attempt(async () => {
    const { id, question, answer, move } = kept.ruling;
    await showVerdict();
    const verdict = part("ruling-verdict").textContent;
    const file = await changeRulings("save_ruling", { ruling: { id, question, answer }, text: move.trim() || null });
    kept.ruling = blank().ruling;
    fill("ruling-saved", [`Saved ${id} in ${file}. ${verdict}`]);
  }, (problems) => fill("ruling-saved", problems.map(problemView)));
  isSaving = false;
});
