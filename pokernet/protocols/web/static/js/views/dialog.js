/** @file The one modal dialog, and the forms that go in it. */

import { button, byId, disarm, make, onClick, onSubmit } from "../dom.js";
import { changed } from "../state.js";
import { complain } from "./notices.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

onClick("dialog-close", closeDialog);
// The browser closes it too, for Escape and for Android's Back.
dialog.addEventListener("close", () => {
  // It may have held a one-time link, which is not for the tab's next user.
  if (!dialog.open) byId("dialog-body").replaceChildren();
  changed();
});

/** @param {Element} [part] Only if it has this in it. */
export function isDialogOpen(part = dialog) {
  return dialog.open && dialog.contains(part);
}

/**
 * @param {string} title
 * @param {HTMLElement} body
 */
export function openDialog(title, body) {
  byId("dialog-title").textContent = title;
  byId("dialog-error").textContent = "";
  byId("dialog-body").replaceChildren(body);
  if (!dialog.open) dialog.showModal();
  const first = body.querySelector("input:not([readonly], [hidden]), button");
  // A long dialog is read from its top, even if its only button is at the foot.
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  dialog.scrollTop = 0;
  changed();
}

export function closeDialog() {
  if (dialog.open) disarm(document.body);
  dialog.close();
}

/**
 * A form that closes if its action succeeds, and shows the refusal if not.
 * @param {string} title
 * @param {import("../dom.js").Child[]} rows A string is a paragraph, such as a warning.
 * @param {string} verb
 * @param {(fields: Record<string, string>) => Promise<unknown>} action
 */
export function openForm(title, rows, verb, action) {
  const submit = make("button", { class: "primary large" }, verb);
  const parts = rows.map((row) => (typeof row === "string" ? make("p", {}, row) : row));
  const form = make("form", { class: "form" }, ...parts, submit);
  // By the time of the reply, the dialog may have something else in it.
  const close = () => isDialogOpen(form) && closeDialog();
  onSubmit(form, (fields) => action(fields).then(close, complain));
  openDialog(title, form);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string | number | boolean>} attributes
 */
export function field(label, name, attributes = {}) {
  return make("label", {}, label, make("input", { name, autocomplete: "off", ...attributes }));
}

/**
 * A field for a number, which the server reads. A browser's own would not take 10,000 or 10k.
 * @param {string} label
 * @param {string} name
 * @param {string | number} value
 */
export function numberField(label, name, value, required = true) {
  return field(label, name, { inputmode: "decimal", value, required });
}

/**
 * Give a password's field a button that shows what was typed, until the form is sent.
 * @param {HTMLElement} label
 */
export function revealable(label) {
  const input = /** @type {HTMLInputElement} */ (label.querySelector("input"));
  const toggle = button("Show", () => reveal(input.type === "password"), { class: "link reveal" });
  /** @param {boolean} isShown */
  function reveal(isShown) {
    input.type = isShown ? "text" : "password";
    toggle.textContent = isShown ? "Hide" : "Show";
    if (isShown) input.form?.addEventListener("submit", () => reveal(false), { once: true });
  }
  // The label's words would otherwise take in the button's.
  input.setAttribute("aria-label", label.textContent ?? "");
  input.spellcheck = false;
  input.autocapitalize = "off";
  label.append(toggle);
  return label;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string | number, string][]} options Each value, and its words.
 * @param {string | number} chosen
 */
export function menu(label, name, options, chosen) {
  const items = options.map(([value, words]) =>
    make("option", { value, selected: value === chosen }, words),
  );
  return make("label", {}, label, make("select", { name }, ...items));
}
