// Runs `verify`, `find` and `diff`, and puts what they find on the board.

import { folder, hasMistake } from "./drafts.js";
import { button, download, field, fill, make, onSubmit, part, problemView } from "./dom.js";
import { inWords } from "./options.js";
import { call } from "./server.js";
import { attempt, kept, onPaint, ownOptions, store, table, visit } from "./store.js";

/**
 * @typedef {{ sentence: string, status: string, word: string, detail: string }} Invariant
 * @typedef {{ ok?: boolean, invariants?: Invariant[], text?: string, verbose?: string, interrupted?: boolean, book?: string, file?: string,
 *   cases?: (import("./server.js").Line & { label: string })[], errors?: import("./server.js").Problem[] }} Result
 * @typedef {{ version: number, running: boolean, progress: number, result: Result | null,
 *   subject: { variant: string | null, draft: string | null, options: string[], rules: number } | null }} Job
 */

/** @type {Job} It is kept on the far side of `send`, and so outlasts a reload. */
let job = { version: 0, running: false, progress: 0, result: null, subject: null };
/** @type {import("./server.js").Problem[]} Why the last one was not begun. */
let refusal = [];
/** @type {unknown} */
let refusedFor = null;

/** @param {Job} latest */
const learn = (latest) => (job = { ...latest, result: latest.result ?? (latest.version === job.version ? job.result : null) });

export async function followJob() {
  const before = job;
  await attempt(async () => {
    const latest = await call("job", { version: job.version });
    if (job === before) learn(latest);
  }, () => {}, () => job.version !== before.version || job.running);
}

/** @param {Invariant} invariant */
const invariantView = ({ sentence, status, word, detail }) => make("li", status, make("b", "", word), make("span", "", sentence, make("small", "", detail)));

/**
 * On a narrow screen words go on below their margin, and a quoted line stays above its underline.
 * @param {string} line
 */
function lineView(line) {
  const view = make("div", line.includes(" | ") ? "drawn" : "", line);
  view.style.setProperty("--margin", `${line.match(/^ *([a-z ]{1,8}: +)?/)?.[0].length}ch`);
  return view;
}

/** Why the report no longer tells of the game on the table. */
function outdated() {
  const { variant, options = [], rules } = job.subject ?? {};
  if (rules !== store.rules?.version || hasMistake()) return "The rules or rulings have changed since this report. Run the test again.";
  if (options.toSorted().join() === ownOptions().toSorted().join() || variant !== kept.variant) return "";
  return `The options have changed since this report, which had ${inWords(options) || "the usual ones"}. Run the test again.`;
}

function paintComparisons() {
  const { situations, options, name: own } = table();
  const isInPlay = (/** @type {import("./server.js").Option} */ { name, default: usual }, /** @type {string} */ value) =>
    (ownOptions().findLast((set) => set.startsWith(`${name}=`)) ?? `${name}=${usual}`) === `${name}=${value}`;
  const settings = options.flatMap((option) => option.values.slice(0, 20).filter((value) => !isInPlay(option, value)).map((value) => `${option.name}=${value}`));
  const [others, chosen] = [[...settings, ...(store.rules?.bundled ?? []).filter((name) => name !== own)], field("other").value];
  fill("situations", situations.map((name) => new Option(name)));
  fill("other", others.map((other) => new Option(`with ${inWords([other])}`, other)));
  if (field("other").value !== chosen) field("other").value = others.includes(chosen) ? chosen : others[0];
}

onPaint(() => {
  part("tests-tab").classList.toggle("busy", job.running);
  if (kept.tab !== "tests") return;
  paintComparisons();
  if (refusedFor !== store.rules) refusal = [];
  part("running").hidden = !job.running;
  part("progress").setAttribute("value", String(job.progress));
  const draft = folder(false);
  const isOfThese = job.subject?.variant === kept.variant && job.subject.draft === (draft && !draft.is_served ? draft.root : null);
  const result = isOfThese && !refusal.length ? job.result : null;
  const [{ ok, text = "", verbose = "", interrupted, cases = [], invariants = [], errors = [], book, file = "" } = {}, stale] = [result ?? undefined, result && outdated()];
  fill("cases", [...[...refusal, ...errors].map(problemView), ...(stale ? [make("p", "problem", stale)] : cases.map((line) => button("primary", () => visit(line.label, line), `Step through ${line.label}`)))]);
  const print = () => window.open(URL.createObjectURL(new Blob([book ?? ""], { type: "text/html" })));
  fill("booked", book && !stale ? [button("primary", print, "Open the rulebook, to print it"), button("", () => download(file, book), "Download it")] : []);
  Object.assign(part("report"), { hidden: !text && !interrupted, className: stale ? "stale" : ok ? "" : "refused" });
  fill("report", (interrupted ? `Stopped before its end.${text && ` So far:\n\n${text}`}` : text).split("\n").map(lineView));
  part("counts").hidden = !verbose || Boolean(stale);
  fill("verbose", [verbose]);
  fill("invariants", stale ? [] : invariants.map(invariantView));
});

for (const [name, source] of [["verify", ""], ["find", "situation"], ["diff", "other"], ["book", ""]]) {
  onSubmit(name, () => attempt(async () => {
    const request = { what: name, variant: kept.variant, draft: folder(false), options: ownOptions(), seed: 1, prove: field("prove").checked, reachable: field("reachable").checked, text: source && field(source).value };
    refusal = [];
    learn(await call("test", request));
  }, (problems) => ([refusal, refusedFor] = [problems, store.rules])));
}
part("cancel").onclick = () => attempt(async () => ((refusal = []), learn(await call("cancel", {}))));
