// Makes elements. Text only ever goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string | false | null | undefined)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @param {string} className
 * @param {() => unknown} press
 * @param {...(Node | string | false | null | undefined)} children
 */
export function button(className, press, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", press);
  return element;
}

/**
 * @param {boolean} isOn
 * @param {() => unknown} press
 * @param {...(Node | string)} children
 */
export function toggle(isOn, press, ...children) {
  const element = button("", press, ...children);
  element.setAttribute("aria-pressed", String(isOn));
  return element;
}

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/**
 * Replaces what is inside, and keeps the keyboard's focus on the control at the same place.
 * @param {string} id
 * @param {Node[]} children
 */
export function fill(id, children) {
  const controls = () => [...part(id).querySelectorAll("button, select")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  part(id).replaceChildren(...children);
  if (focused >= 0) /** @type {HTMLElement | undefined} */ (controls().at(Math.min(focused, controls().length - 1)))?.focus();
}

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

/** @param {import("./server.js").Problem} problem */
export function problemView({ message, help }) {
  return make("p", "problem", make("strong", "", message), " ", make("span", "", help));
}
