// The game's panel, its status and its `why`.

import { button, field, fill, make, onSubmit, part, toggle } from "./dom.js";
import { showRule } from "./rules.js";
import { askAbout } from "./rulings.js";
import { ask, attempt, explain, goTo, onPaint, open, paint, play, refresh, store, table } from "./store.js";

/** @type {unknown} */
let explained = null;

/** @param {import("./server.js").Option} option */
function optionView({ name, values, sentence, default: usual }) {
  const select = make("select", "", ...values.map((value) => new Option(value.replaceAll("_", " "), value)));
  select.name = name;
  select.value = store.line.options.findLast((set) => set.startsWith(`${name}=`))?.slice(name.length + 1) ?? usual;
  select.addEventListener("change", () => {
    const others = store.line.options.filter((set) => !set.startsWith(`${name}=`));
    store.line.options = select.value === usual ? others : [...others, `${name}=${select.value}`];
    refresh();
  });
  return make("label", "option", make("span", "", name.replaceAll("_", " "), make("small", "", sentence)), select);
}

/** @param {import("./server.js").Step} step */
function stepView({ depth, text, rule }) {
  const view = make("li", "", text, " ", make("small", "", rule));
  view.style.marginLeft = `${Math.min(depth, 12) * 0.8}em`;
  return view;
}

/** @param {import("./server.js").Why} why */
function whyView({ move, rule, facts, explanation: { verdict, cause, is_rule_idle, steps, otherwise } }) {
  const cited = rule && !is_rule_idle && make("p", "", button("cite", () => showRule(rule.place), rule.title), rule.standing && make("small", "", ` ${rule.standing}`), " ", rule.plain_sentence);
  const reasoning = make("details", "", make("summary", "", "Step by step"), make("ul", "", ...steps.slice(0, 200).map(stepView)));
  return make("div", "", make("strong", "", verdict), ` ${cause}`, cited,
    facts.length > 0 && make("ul", "", ...facts.map((fact) => make("li", "", fact))), ...otherwise.map((text) => make("p", "quiet", text)),
    steps.length > 0 && reasoning, button("", () => askAbout(move), "Save as ruling"));
}

function status() {
  const { state, draft } = store;
  if (draft) return "Setting up a position";
  if (!state) return "";
  const { outcome, to_move, computer_can_move } = state;
  if (outcome) return outcome.headline;
  if (computer_can_move && !state.moves.length && store.shown === store.line.moves.length) return "The computer is thinking…";
  const isAnswer = table().seats.some(({ name, board, player }) => to_move.includes(name) && state.boards[board].mover !== player);
  const isAside = state.moves.length > 0 && table().cards.length > 0 && state.moves.every(({ action }) => action);
  return `${to_move.join(" and ")} ${isAnswer ? "may answer" : isAside ? "may play a card" : "to move"}`;
}

/** The game as the part of an address after `#`. */
export function address() {
  const { variant, line, shown } = store;
  const parts = { variant, options: line.options.join(" "), position: line.position, moves: line.moves.slice(0, shown).join(" ") };
  return `#${new URLSearchParams(Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : [])))}`;
}

onPaint(() => {
  const { line, shown, why, computer } = store;
  const { about, options, seats } = table();
  part("about").textContent = about;
  part("status").textContent = status();
  field("undo").disabled = shown === 0;
  field("redo").disabled = shown === line.moves.length;
  field("position").value = store.state?.position ?? "";
  part("link").setAttribute("href", address());
  history.replaceState(null, "", address());
  fill("line", ["start", ...line.moves].map((text, index) => toggle(index === shown, () => goTo(index), text)));
  part("line").scrollTop = /** @type {HTMLElement} */ (part("line").children[shown]).offsetTop - part("line").clientHeight / 2;
  fill("options", options.map(optionView));
  part("options-title").hidden = !options.length;
  fill("computer", seats.map(({ name }) => toggle(computer.includes(name), () => {
    store.computer = computer.includes(name) ? computer.filter((other) => other !== name) : [...computer, name];
    refresh();
  }, name)));
  Object.assign(part("why"), { hidden: !why, className: why?.explanation.legal === false ? "refused" : "" });
  if (why === explained) return;
  explained = why;
  fill("why", why ? [whyView(why)] : []);
  part("why").querySelector("p")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

// Against the computer, a person takes back their own last move, and with it the answer.
part("undo").addEventListener("click", async () => {
  do await goTo(store.shown - 1);
  while (store.shown > 0 && store.computer.length < table().seats.length && store.state?.computer_can_move && !store.state.moves.length);
});
part("redo").addEventListener("click", () => goTo(store.shown + 1));
part("flip").addEventListener("click", () => ((store.isFlipped = !store.isFlipped), paint()));
part("effort").addEventListener("change", () => (store.effort = Number(field("effort").value)));
part("restart").addEventListener("click", () => {
  const position = table().cards.length || table().is_shuffled ? `${table().start ?? "start"} seed=${Math.floor(Math.random() * 1e6)}` : null;
  open({ options: store.line.options, position, moves: [] });
});
part("link").addEventListener("click", (event) => {
  event.preventDefault();
  navigator.clipboard.writeText(location.href).then(() => (part("status").textContent = "The link is copied."), () => (part("status").textContent = "The link is in the address bar."));
});

part("ask").addEventListener("click", () => explain({ text: field("typed").value.trim() || null }));
onSubmit("typing", async () => {
  store.why = null;
  await explain({ text: field("typed").value.trim() || null });
  const move = /** @type {import("./server.js").Why | null} */ (store.why)?.canonical;
  if (!move) return;
  field("typed").value = "";
  play(move);
});

part("save").addEventListener("click", () => attempt(async () => {
  const { record, file } = await ask("record", { moves: store.line.moves });
  Object.assign(make("a", ""), { href: URL.createObjectURL(new Blob([record])), download: file }).click();
}));
part("load").addEventListener("change", async () => {
  const bytes = new Uint8Array(await field("load").files?.[0]?.arrayBuffer() ?? []);
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  field("load").value = "";
  attempt(async () => {
    const game = await ask("load", { text: new TextDecoder(encoding).decode(bytes) });
    await open(game);
    part("loaded").textContent = ["The record is loaded.", ...game.notes].join(" ");
  });
});
