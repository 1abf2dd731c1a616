// The options, and the banner that keeps in sight whatever is not as usual.

import { button, fill, make, part, select, spaced } from "./dom.js";
import { kept, onPaint, open, review, table } from "./store.js";

/**
 * @param {string} name
 * @param {string} value
 */
function set(name, value) {
  const others = kept.game.options.filter((other) => !other.startsWith(`${name}=`));
  kept.game.options = table().options.some((option) => option.name === name && option.default === value) ? others : [...others, `${name}=${value}`];
  review();
}

/** @param {string[]} options */
export const inWords = (options) => options.map((option) => spaced(option).replace("=", ": ")).join(", ");

/** @param {import("./server.js").Option} option */
function optionView({ name, values, sentence, default: usual }) {
  const value = kept.game.options.findLast((other) => other.startsWith(`${name}=`))?.slice(name.length + 1) ?? usual;
  const list = Object.assign(select(values.map((one) => [one, spaced(one)]), value, (one) => set(name, one)), { name });
  return make("label", "option", make("span", "", spaced(name), make("small", "", sentence)), list);
}

onPaint(() => {
  const [{ options }, { visit, game }] = [table(), kept];
  fill("options", options.map(optionView));
  part("options-title").hidden = !options.length;
  const changed = game.options.flatMap((option) => options.filter(({ name }) => option.startsWith(`${name}=`)).map(({ name, default: usual }) =>
    Object.assign(button("changed", () => set(name, usual), inWords([option]), " ×"), { title: `Back to ${spaced(usual)}` })));
  const home = visit && button("primary", () => open({ game: visit.game, seats: visit.seats, tab: kept.tab === "game" ? visit.tab : kept.tab }), "Back to my game");
  fill("banner", [visit && make("span", "visiting", `Showing ${visit.label}`), ...changed, home]);
});
