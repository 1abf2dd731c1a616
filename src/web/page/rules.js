// The rules files, with what is wrong shown under its line.

import { field, make, part, problemView } from "./dom.js";
import { kept, onPaint, paint, store } from "./store.js";

/** @type {unknown} */
let painted = null;

function showFile() {
  const { files, errors, warnings } = store.rules ?? { files: [], errors: [], warnings: [] };
  const file = files.find(({ name }) => name === field("file").value);
  const problems = [...errors, ...warnings].filter(({ place }) => place?.file === file?.name);
  part("source").replaceChildren(...(file?.lines ?? []).flatMap((parts, index, all) => {
    const here = problems.filter(({ place }) => Math.min(place?.line ?? 0, all.length) === index + 1);
    const line = make("div", here.length ? "code faulty" : "code", make("span", "", ...parts.map(([kind, text]) => (kind ? make("span", kind, text) : text))));
    line.dataset.line = String(index + 1);
    return [line, ...here.map((problem) => problemView({ ...problem, line: null }))];
  }));
}

/** @param {{ file: string, line: number }} place */
export function showRule({ file, line }) {
  kept.tab = "rules";
  paint();
  field("file").value = file;
  showFile();
  const found = part("source").querySelector(`[data-line="${line}"]`);
  found?.classList.add("cited");
  found?.scrollIntoView({ block: "center" });
}

function paintRules() {
  if (painted === store.rules || !store.rules) return;
  const [{ files, errors, served }, chosen] = [store.rules, field("file").value];
  const isSameVariant = painted !== null && part("file").firstChild?.textContent === files[0]?.name;
  painted = store.rules;
  part("file").replaceChildren(...files.map(({ name }) => new Option(name)));
  if (isSameVariant && !errors.length && files.some(({ name }) => name === chosen)) field("file").value = chosen;
  const isOwn = !kept.variant && files.some(({ name }) => name === served);
  part("reloads").textContent = isOwn ? "Save it in any editor, and it is read again." : "To change these rules, begin an offshoot with `overrule new`.";
  showFile();
  part("source").querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
}

onPaint(paintRules, true);
part("file").addEventListener("change", showFile);
