/** @file Builds and updates elements. Strings only ever become text, never markup. */

import { inCents } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */

const NEAR_THE_END_PX = 40;
/** The same as the animation `unarmed` in base-controls.css. */
const UNARMED = { id: "unarmed", duration: 500 };

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", oneAtATime(action));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A copy of one of the drawings at the top of index.html. A `use` is slower to style and lay out.
 * @param {string} name
 */
export function symbol(name, className = "icon") {
  const shapes = byId(name).cloneNode(true).childNodes;
  return svg("svg", { class: className, viewBox: "0 0 24 24", "aria-hidden": "true" }, ...shapes);
}

/**
 * Words for a screen reader alone.
 * @param {string} text
 */
export function unseen(text) {
  return make("span", { class: "unseen" }, text);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", oneAtATime(action));
}

/**
 * @param {HTMLElement} form
 * @param {(fields: Record<string, string>) => unknown} action
 */
export function onSubmit(form, action) {
  const submit = oneAtATime(() => {
    const entries = [...new FormData(/** @type {HTMLFormElement} */ (form))];
    return action(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

/**
 * Until an action's promise is kept, another click is the second half of a double click.
 * @param {() => unknown} action
 */
function oneAtATime(action) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * A button ignores taps for a moment after it appears (see base-controls.css). This starts that
 * moment again for those in an element, when they are uncovered or come to mean something new.
 * @param {HTMLElement} element
 */
export function disarm(element) {
  for (const each of element.matches("button") ? [element] : element.querySelectorAll("button")) {
    each.animate({ pointerEvents: ["none", "none"] }, UNARMED);
  }
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refill an element only if the facts it shows have changed, which spares focus and animations.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function refill(element, facts, build) {
  // The same chips read otherwise in cents.
  const key = JSON.stringify([facts, inCents()]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...present(build()));
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  refill(byId(id), text, () => [text]);
}

/**
 * A function that makes a container show some items, building each item's element just once.
 * @template {object} Item
 * @param {Element} container
 * @param {(item: Item) => Element} build
 */
export function listIn(container, build) {
  /** @type {WeakMap<Item, Element>} */
  const built = new WeakMap();
  return (/** @type {Item[]} */ items) => {
    const wanted = items.map((item) => {
      const element = built.get(item) ?? build(item);
      built.set(item, element);
      return element;
    });
    const kept = new Set(wanted);
    for (const child of [...container.children]) if (!kept.has(child)) child.remove();
    wanted.forEach((element, index) => {
      const there = container.children[index] ?? null;
      if (there !== element) container.insertBefore(element, there);
    });
  };
}

/**
 * Like `listIn`, for lines that scroll to the newest unless the reader has scrolled away.
 * @template {object} Item
 * @param {HTMLElement} container
 * @param {(item: Item) => Element} build
 */
export function linesIn(container, build) {
  const show = listIn(container, build);
  // So that a keyboard can scroll it.
  container.tabIndex = 0;
  let wasShown = false;

  /** @param {HTMLElement | null} last The line that was the newest. */
  function follow(last) {
    const end = last ? last.offsetTop + last.offsetHeight : 0;
    const below = end - container.scrollTop - container.clientHeight;
    if (!wasShown || below < NEAR_THE_END_PX) container.scrollTop = container.scrollHeight;
    wasShown = container.clientHeight > 0;
  }

  return (/** @type {Item[]} */ items) => {
    const last = /** @type {HTMLElement | null} */ (container.lastElementChild);
    show(items);
    // Measuring lays the page out. After every view has drawn, that is done just once, and is not
    // left to the next frame, which has motion to start.
    queueMicrotask(() => follow(last));
  };
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}
