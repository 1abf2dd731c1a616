// Runs `verify`, `find` and `diff`, and puts what they find on the board.

import { button, field, make, onSubmit, part, problemView } from "./dom.js";
import { call } from "./server.js";
import { ask, attempt, onPaint, open, store, table } from "./store.js";

/**
 * @typedef {{ sentence: string, status: string, word: string, detail: string }} Invariant
 * @typedef {{ ok: boolean, invariants?: Invariant[], text: string, verbose?: string, interrupted: boolean, cases: (import("./server.js").Line & { label: string })[], errors?: import("./server.js").Problem[] }} Result
 * @typedef {{ running: boolean, progress: number, result: Result | null }} Job
 */

/** @type {unknown} */
let painted = null;

/** @param {Invariant} invariant */
const invariantView = ({ sentence, status, word, detail }) => make("li", status, make("b", "", word), make("span", "", sentence, make("small", "", detail)));

/** @param {Job} job */
async function follow(job) {
  part("report").hidden = true;
  part("counts").hidden = true;
  part("cases").replaceChildren();
  part("invariants").replaceChildren();
  try {
    for (part("running").hidden = false; job.running; job = await call("job", {})) {
      part("progress").setAttribute("value", String(job.progress));
      await new Promise((resume) => setTimeout(resume, 150));
    }
  } finally {
    part("running").hidden = true;
  }
  const { ok, text, verbose = "", interrupted, cases, invariants = [], errors } = /** @type {Result} */ (job.result);
  if (errors) return part("cases").replaceChildren(...errors.map(problemView));
  Object.assign(part("report"), { hidden: false, textContent: interrupted ? `Stopped before its end. So far:\n\n${text}` : text, className: ok ? "" : "refused" });
  part("counts").hidden = !verbose;
  part("verbose").textContent = verbose;
  part("invariants").replaceChildren(...invariants.map(invariantView));
  part("cases").replaceChildren(...cases.map((line) => button("primary", () => ((store.computer = []), open(line, 0)), `Step through ${line.label}`)));
}

for (const [name, source] of [["verify", ""], ["find", "situation"], ["diff", "other"]]) {
  onSubmit(name, () => attempt(async () => follow(await ask(name, { seed: 1, prove: field("prove").checked, reachable: field("reachable").checked, text: source && field(source).value }))));
}
part("cancel").addEventListener("click", () => attempt(() => call("cancel", {})));

onPaint(() => {
  if (painted === store.rules) return;
  painted = store.rules;
  const { situations, options } = table();
  const settings = options.flatMap(({ name, values }) => values.slice(0, 20).map((value) => `${name}=${value}`));
  part("situations").replaceChildren(...situations.map((name) => new Option(name)));
  part("other").replaceChildren(...[...settings, ...(store.rules?.bundled ?? [])].map((other) => new Option(`with ${other}`, other)));
  field("other").value = settings[1] ?? store.rules?.bundled[0] ?? "";
});
