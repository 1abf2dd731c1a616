// A dialog that asks for one text, and stays open until that has been accepted.

import { field, fill, onSubmit, part, problemView } from "./dom.js";
import { attempt } from "./store.js";

const dialog = /** @type {HTMLDialogElement} */ (part("asking"));

/** @type {(text: string) => Promise<unknown>} */
let accept = async () => null;
let isBusy = false;

/**
 * @param {{ title: string, advice: string, verb: string, value?: string, isLong?: boolean }} question
 * @param {typeof accept} work
 */
export function askFor({ title, advice, verb, value = "", isLong = false }, work) {
  accept = work;
  for (const [id, text] of Object.entries({ "asking-title": title, "asking-advice": advice, "asking-accept": verb, "asking-problems": "" })) fill(id, [text]);
  Object.assign(field("asking-line"), { value, hidden: isLong });
  Object.assign(field("asking-lines"), { value, hidden: !isLong });
  dialog.showModal();
  field(isLong ? "asking-lines" : "asking-line").select();
}

/** Work that goes on to the editor calls this first, since nothing behind a dialog can take the focus. */
export const stopAsking = () => dialog.close();

onSubmit("asking-form", async () => {
  if (isBusy) return;
  isBusy = true;
  fill("asking-problems", ["One moment…"]);
  const { value } = field(part("asking-line").hidden ? "asking-lines" : "asking-line");
  await attempt(() => accept(value).then(stopAsking), (problems) => fill("asking-problems", problems.map(problemView)));
  isBusy = false;
});
part("asking-cancel").onclick = stopAsking;
