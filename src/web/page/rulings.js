// The rulings, and the form that saves a new one.

import { button, field, make, onSubmit, part } from "./dom.js";
import { ask, attempt, onPaint, open, paint, store } from "./store.js";

/**
 * @typedef {import("./server.js").Line & { id: string, question: string, answer: string | null, standing: string | null,
 *   from: string | null, idle: string | null, failures: string[] }} Ruling
 */

/** @type {Ruling[]} */
let rulings = [];
/** @type {unknown} */
let fetchedFor = null;
/** @type {unknown[]} */
let judgedFor = [];

/** @param {Ruling} ruling */
function rulingView(ruling) {
  const { id, question, answer, standing, from, idle, failures, position } = ruling;
  return make("article", failures.length ? "refused" : "",
    make("strong", "", question), make("p", "", answer), ...failures.map((text) => make("p", "problem", `It fails: ${text}`)),
    make("div", "bar", make("small", "", [id, standing, from && `from ${from}`, idle && `not run: ${idle}`].filter(Boolean).join(" · ")),
      position && button("", () => ((store.computer = []), open(ruling, 0)), "Show")));
}

function list() {
  const wanted = field("ruling-filter").value.toLowerCase();
  const found = rulings.filter(({ id, question, answer }) => `${id} ${question} ${answer}`.toLowerCase().includes(wanted));
  part("rulings").replaceChildren(...found.sort((one, other) => Math.sign(other.failures.length) - Math.sign(one.failures.length)).map(rulingView));
}

async function fetchRulings() {
  fetchedFor = store.rules;
  rulings = (await ask("rulings")).rulings;
  list();
}

/** A ruling keeps what the rules say, which may not be what its author expects. */
async function showVerdict() {
  const text = field("ruling-move").value.trim() || null;
  const why = await ask("why", { text }).catch(() => null);
  if (text !== (field("ruling-move").value.trim() || null)) return;
  part("ruling-verdict").textContent = why ? `It will test that: ${why.explanation.verdict}${text ? "" : " And that the legal moves stay as they are."}` : "";
}

/** @param {string | null} move */
export function askAbout(move) {
  field("ruling-move").value = move ?? "";
  store.tab = "rulings";
  paint();
  part("ruling-question").focus();
}

onPaint(() => {
  const file = store.rules?.rulings_file;
  field("ruling-save").disabled = !file;
  part("ruling-about").textContent = file
    ? `It keeps what the rules say of the position on the board, in ${file}.`
    : "A bundled variant has no file to save to: start the workbench with --rulings FILE.";
  const subject = [store.state, field("ruling-move").value];
  if (store.tab === "rulings" && subject.some((thing, index) => thing !== judgedFor[index])) {
    judgedFor = subject;
    showVerdict();
  }
  if (store.tab === "rulings" && fetchedFor !== store.rules) attempt(fetchRulings);
});

part("ruling-move").addEventListener("input", showVerdict);
part("ruling-filter").addEventListener("input", list);
onSubmit("ruling", () => attempt(async () => {
  const [id, question, answer, move] = ["id", "question", "answer", "move"].map((name) => field(`ruling-${name}`).value);
  part("ruling-saved").textContent = "";
  await showVerdict();
  const verdict = part("ruling-verdict").textContent;
  const { file } = await ask("save_ruling", { ruling: { id, question, answer }, text: move.trim() || null });
  /** @type {HTMLFormElement} */ (part("ruling")).reset();
  part("ruling-saved").textContent = `Saved ${id} in ${file}. ${verdict}`;
  await fetchRulings();
}));
