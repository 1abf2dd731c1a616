// Makes elements. Text only ever goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * Says which element of the last painting this one stands for.
 * @template {HTMLElement} Kind
 * @param {string | number} key
 * @param {Kind} element
 */
export function keyed(key, element) {
  element.dataset.key = String(key);
  return element;
}

/**
 * @param {string} className
 * @param {(event: MouseEvent) => unknown} press
 * @param {...Child} children
 */
export function button(className, press, ...children) {
  const element = Object.assign(make("button", className, ...children), { type: "button", onclick: (/** @type {MouseEvent} */ event) => void press(event) });
  return keyed(element.textContent ?? "", element);
}

/**
 * The second half of a double click would land on whatever the first has brought up.
 * @param {() => unknown} press
 */
export const once = (press) => (/** @type {MouseEvent} */ event) => event.detail > 1 || press();

/**
 * @param {boolean} isOn
 * @param {(event: MouseEvent) => unknown} press
 * @param {...Child} children
 */
export const toggle = (isOn, press, ...children) => Object.assign(button("", press, ...children), { ariaPressed: String(isOn) });

/**
 * @param {string[][]} choices Each a value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function select(choices, value, choose) {
  const element = make("select", "", ...choices.map(([own, label]) => new Option(label, own)));
  return Object.assign(element, { value, onchange: (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).value) });
}

/**
 * @param {boolean | number} value
 * @param {(value: number) => unknown} change
 */
export function input(value, change) {
  const onchange = (/** @type {Event} */ event) => change(Math.trunc(/** @type {HTMLInputElement} */ (event.target).valueAsNumber) || 0);
  return Object.assign(make("input", ""), { onchange }, typeof value === "number" ? { type: "number", value } : { type: "checkbox", checked: value });
}

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ""}`;

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const [was, now] = /** @type {HTMLInputElement[]} */ ([old, fresh]);
  const { value, checked, onclick, onchange } = now;
  // Whether details are open is up to the reader.
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()].filter((own) => own !== "open"))) {
    const wanted = fresh.getAttribute(name);
    if (wanted === old.getAttribute(name)) continue;
    if (wanted === null) old.removeAttribute(name);
    else if (name === "style") was.style.cssText = wanted;
    else old.setAttribute(name, wanted);
  }
  patch(old, [...fresh.childNodes]);
  Object.assign(old, { onclick, onchange });
  if (old.matches("select, input:not([type=number]:focus)") && (was.value !== value || was.checked !== checked)) Object.assign(old, { value, checked });
  return old;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patch(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) spare.get(identity(child))?.push(child) ?? spare.set(identity(child), [child]);
  const children = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.pop();
    return old ? update(old, fresh) : fresh;
  });
  [...spare.values()].flat().forEach((old) => old.remove());
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Changes only what differs, so that a press, the focus and an open list outlast each answer of the server.
 * @param {string} id
 * @param {Child[]} children
 */
export const fill = (id, children) => patch(part(id), children.flatMap((child) => (child instanceof Node ? child : child ? new Text(child) : [])));

/**
 * @param {string} id
 * @param {() => unknown} send
 */
export function onSubmit(id, send) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
}

/**
 * The engine puts names between backquotes.
 * @param {string} text
 */
export const prose = (text) => text.split(/`([^`]+)`/).map((own, index) => (index % 2 ? make("code", "", own) : own));

/**
 * Only a plain word gets a capital. A move, a name or a file would become another.
 * @param {string} text
 */
export const sentence = (text) => prose(text.replace(/^\p{Ll}(?=[\p{Ll}']*[,:;]?( |$))/u, (first) => first.toUpperCase()));

/** @param {import("./server.js").Problem} problem */
export const problemView = ({ message, help, line }) => make("div", "problem", make("strong", "", ...sentence(message)), line && make("pre", "", line), make("span", "", ...sentence(help)));

/**
 * @param {string} name
 * @param {string} text
 */
export const download = (name, text) => Object.assign(make("a", ""), { href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })), download: name }).click();
