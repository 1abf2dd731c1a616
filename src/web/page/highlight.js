// The coloured copy of a file that lies under the editor's text.

import { make } from "./dom.js";
import { store } from "./store.js";

const TOKENS = /(?<sentence>\/\/\/.*)|(?<comment>\/\/.*|^\s*#.*)|(?<text>["“”„][^"“”„]*["“”„]?)|(?<value>\b[a-z]?\d+\b)|(?<word>[\p{L}\p{N}_]+)|\s+|./gu;

/**
 * @param {string} text
 * @param {import("./server.js").Finding[]} findings
 * @param {number} cited A line to point out, from 1.
 * @param {boolean} hasKeywords
 */
export function linesView(text, findings, cited, hasKeywords) {
  const keywords = new Set(hasKeywords ? store.rules?.keywords : []);
  return text.split("\n").map((content, line) => {
    const here = findings.filter(({ range: { start, end } }) => start.line <= line && line <= end.line);
    const tokens = [...content.matchAll(TOKENS)].map(({ 0: token, index, groups = {} }) => {
      const kind = keywords.has(token) ? "keyword" : Object.keys(groups).find((name) => groups[name]) ?? "";
      const mark = here.find(({ range: { start, end } }) => (start.line < line || start.character < index + token.length) && (line < end.line || index < end.character));
      if (!kind && !mark) return token;
      const view = make("span", `${kind}${mark ? (mark.is_warning ? " doubtful" : " wrong") : ""}`, token);
      view.dataset.character = String(index);
      return view;
    });
    const view = make("div", `code${here.some(({ is_warning }) => !is_warning) ? " faulty" : ""}${line + 1 === cited ? " cited" : ""}`, ...tokens);
    view.dataset.line = String(line + 1);
    return view;
  });
}
