// The variants that this browser keeps, and the changes to a served file that are not yet saved.

import { blank, kept, leave, store } from "./store.js";

/**
 * @typedef {import("./server.js").Folder & { good?: import("./server.js").Files, isFaulty?: boolean, base?: string }} Draft
 *   `good` are its files as they last had no mistake. `base` is what the served file held when the editing began.
 */

const [OWN, SERVED] = ["overrule draft ", "overrule file "];

/** @type {Map<string, Draft | null>} What has been read of the browser's storage. */
const known = new Map();

/** @param {string} key */
function read(key) {
  if (!known.has(key)) known.set(key, JSON.parse(localStorage.getItem(key) ?? "null"));
  return known.get(key) ?? null;
}

/**
 * @param {string} key
 * @param {Draft | null} draft
 */
function write(key, draft) {
  known.set(key, draft);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    store.trouble = [{ message: "The browser has no room to keep this draft.", help: "Download it now, and delete drafts that you no longer need." }];
  }
}

const ownKey = () => kept.own ?? (!kept.variant && store.rules?.served_file ? SERVED + store.rules.served_file : "");

export const ownDraft = () => kept.guest ?? read(ownKey());

/** @returns {[string, Draft][]} */
export const allDrafts = () => Object.keys(localStorage).filter((key) => key.startsWith(OWN)).sort().flatMap((key) => {
  const draft = read(key);
  return draft ? [[key, draft]] : [];
});

/**
 * As the engine takes it.
 * @param {boolean} isGood Whether to give the last rules that had no mistake.
 * @returns {import("./server.js").Folder | null}
 */
export function folder(isGood) {
  const draft = ownDraft();
  return draft && { root: draft.root, files: (isGood && draft.good) || draft.files, is_served: draft.is_served };
}

export const hasMistake = () => Boolean(ownDraft()?.isFaulty);

/**
 * Gives its key, which is a new one.
 * @param {Draft} draft
 */
export function addDraft(draft) {
  const key = `${OWN}${Date.now()} ${Math.random()}`;
  write(key, draft);
  return key;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function setFile(name, text) {
  if (kept.guest) [kept.own, kept.guest] = [addDraft(kept.guest), null];
  const base = store.rules?.files.find(([file]) => file === name)?.[1] ?? "";
  const draft = ownDraft() ?? { root: name, files: {}, is_served: true, base, good: { [name]: base } };
  write(ownKey(), draft.is_served && text === base ? null : { ...draft, files: { ...draft.files, [name]: text } });
}

/**
 * @param {import("./server.js").Files} files As they were when they were checked.
 * @param {boolean} isSound
 */
export function judge(files, isSound) {
  const draft = ownDraft();
  const judged = draft && { ...draft, good: isSound ? files : draft.good, isFaulty: !isSound };
  if (JSON.stringify(judged) === JSON.stringify(draft)) return;
  if (kept.guest) kept.guest = judged;
  else write(ownKey(), judged);
  announce();
}

export const announce = () => dispatchEvent(new Event("rules"));

export function discard() {
  write(ownKey(), null);
  announce();
}

/**
 * Puts other rules on the table, with a new game.
 * @param {Partial<typeof kept>} which
 */
export function switchTo(which) {
  leave();
  const { effort } = kept.seats;
  store.trouble = [];
  Object.assign(kept, blank(), { seats: { ...blank().seats, effort } }, which);
  dispatchEvent(new Event("variant"));
}

// Another tab may be editing the same draft.
addEventListener("storage", ({ key }) => (key ? known.delete(key) : known.clear(), announce()));
