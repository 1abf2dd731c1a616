// Designing a piece by pressing the squares that it goes to.

import { button, field, fill, keyed, make, onSubmit, part, problemView } from "./dom.js";
import { assist } from "./editor.js";
import { addToOwnFile } from "./rules.js";
import { attempt, table } from "./store.js";

const REACH = 4;
const SIGNS = { either: "●", move: "○", capture: "×" };

const dialog = /** @type {HTMLDialogElement} */ (part("designer"));

/** @type {Map<string, { offset: number[], slides: boolean, purpose: string }>} By offset. */
const ways = new Map();

/** @param {number[]} offset */
function press([x, y]) {
  const [old, purpose, symmetry] = [ways.get(`${x},${y}`), field("piece-purpose").value, field("piece-symmetry").value];
  const mirrored = [[x, y], ...(symmetry === "none" ? [] : [[-x, y]])];
  const images = symmetry === "all" ? mirrored.flatMap(([right, up]) => [[right, up], [right, -up], [up, right], [-up, right]]) : mirrored;
  for (const offset of images) {
    if (old?.purpose === purpose && old.slides) ways.delete(String(offset));
    else ways.set(String(offset), { offset, slides: old?.purpose === purpose, purpose });
  }
  paintGrid();
}

function paintGrid() {
  const span = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
  fill("piece-grid", span.toReversed().flatMap((y) => span.map((x) => {
    if (!x && !y) return make("span", "home", "▲");
    const own = ways.get(`${x},${y}`);
    const further = [...ways.values()].find(({ offset, slides }) => slides && span.some((times) => times > 1 && offset[0] * times === x && offset[1] * times === y));
    const view = button(`${(x + y) % 2 ? "light" : "dark"}${own?.slides || further ? " slides" : ""}`, () => press([x, y]), SIGNS[/** @type {keyof SIGNS} */ ((own ?? further)?.purpose)]);
    view.ariaLabel = `${Math.abs(y)} ${y < 0 ? "back" : "forward"}, ${Math.abs(x)} ${x < 0 ? "left" : "right"}${own ? (own.slides ? ": slides" : ": leaps") : ""}`;
    return keyed(`${x},${y}`, view);
  })));
}

export function design() {
  fill("piece-layer", table().layers.map((name, index) => new Option(name, String(index))));
  part("piece-layer-choice").hidden = table().layers.length < 2;
  fill("piece-problems", []);
  paintGrid();
  dialog.showModal();
}

onSubmit("piece", () => attempt(async () => {
  const piece = { name: field("piece-name").value, letter: field("piece-letter").value.trim(), layer: Number(field("piece-layer").value), ways: [...ways.values()] };
  const { edits } = await assist("piece", { piece });
  if (!dialog.open) return;
  dialog.close();
  addToOwnFile(edits);
  ways.clear();
  /** @type {HTMLFormElement} */ (part("piece")).reset();
}, (problems) => fill("piece-problems", problems.map(problemView))));
part("piece-cancel").onclick = () => dialog.close();
