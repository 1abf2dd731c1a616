// The editor's Undo and Redo. The browser's own loses lines that a script has put in.

const MOST_STAGES = 300;

/** @type {Map<string, { stages: { text: string, caret: number }[], at: number }>} By file. */
const files = new Map();
let present = { stages: [{ text: "", caret: 0 }], at: 0 };
let wasInWord = false;

/**
 * Says which file the text area shows. If its text has come from elsewhere, it has no past.
 * @param {string} file
 * @param {HTMLTextAreaElement} area
 */
export function follow(file, { value: text }) {
  const known = files.get(file);
  present = known?.stages[known.at].text === text ? known : { stages: [{ text, caret: text.length }], at: 0 };
  files.set(file, present);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {boolean} isInWord The letters of one word are one change.
 */
export function note({ value: text, selectionEnd: caret }, isInWord) {
  const earlier = present.stages.slice(0, present.at + Number(!(isInWord && wasInWord && present.at)));
  present.stages = [...earlier.slice(-MOST_STAGES), { text, caret }];
  [present.at, wasInWord] = [present.stages.length - 1, isInWord];
}

/**
 * Gives whether there is such a stage.
 * @param {HTMLTextAreaElement} area
 * @param {number} steps
 */
export function go(area, steps) {
  const [stage, { text }] = [present.stages[present.at + steps], present.stages[present.at]];
  if (!stage) return false;
  [present.at, area.value, wasInWord] = [present.at + steps, stage.text, false];
  // Going back, the cursor is put where the change was.
  const caret = steps > 0 ? stage.caret : Math.max(0, present.stages[present.at + 1].caret + stage.text.length - text.length);
  area.setSelectionRange(caret, caret);
  return true;
}
