/** @file The admin's screen, to which any view may add a panel, and the parts that panels share. */

import { addAddress, arriveAt, goBackFrom, isInFront } from "../address.js";
import { button, byId, make, onClick, onSubmit } from "../dom.js";
import { runsServer } from "../rights.js";
import { onChange, onForget, state } from "../state.js";
import { count, joined } from "../words.js";
import { openForm } from "./dialog.js";
import { addToMenu } from "./menu.js";
import { complain } from "./notices.js";
import { addScreen } from "./screens.js";

/** @import {Child} from "../dom.js" */
/** @typedef {{title: string, draw: (like: string) => Promise<Child[]>}} Panel */

const ROWS_READ_AT_A_GLANCE = 20;

/** @type {Panel[]} */
const panels = [];
/** @type {Panel | null} */
let shown = null;
/** What the panel's names must have in them. */
let like = "";

const entrance = button("Admin", () => show(panels[0]), { class: "large" });
byId("open-new-table").after(entrance);
addToMenu(
  () => runsServer() && "Admin",
  () => show(panels[0]),
);
// "#admin" is taken by the link that makes one.
addAddress("manage", {
  isOpen: () => shown,
  open: (name) => runsServer() && show(panels.find((each) => nameOf(each) === name) ?? panels[0]),
  close,
});
addScreen({
  id: "admin",
  isWanted: () => state.phase === "in" && runsServer() && isInFront("manage"),
  landing: "#admin-heading",
  title: () => ["Admin"],
});
onClick("admin-back", () => goBackFrom("manage"));
onClick("admin-refresh", redraw);
onForget(close);

onChange(() => {
  entrance.hidden = !runsServer();
  if (shown && !runsServer()) goBackFrom("manage");
});

/**
 * @param {string} title One short word, for its tab.
 * @param {Panel["draw"]} draw Asks the server, each time that the panel is shown or redrawn.
 */
export function addAdminPanel(title, draw) {
  const panel = { title, draw };
  panels.push(panel);
  byId("admin-tabs").append(button(title, () => show(panel), { class: "quiet" }));
}

/** @param {Panel} panel */
function show(panel) {
  shown = panel;
  like = "";
  [...byId("admin-tabs").children].forEach((tab, at) => {
    tab.setAttribute("aria-current", String(panels[at] === panel));
  });
  byId("admin-panel").replaceChildren();
  arriveAt("manage", nameOf(panel));
  return redraw();
}

/** @param {Panel} panel */
function nameOf({ title }) {
  return title.toLowerCase();
}

function close() {
  shown = null;
  byId("admin-panel").replaceChildren();
}

export async function redraw() {
  const panel = shown;
  const parts = await panel?.draw(like).catch(complain);
  if (parts && panel === shown) {
    byId("admin-panel").replaceChildren(make("div", { class: "form" }, ...parts));
  }
}

/**
 * Redraw the panel once a request is granted, or else show the refusal.
 * @param {Promise<unknown>} request
 */
export function act(request) {
  return request.then(redraw, complain);
}

/**
 * A field that narrows a panel's lists, if they are long.
 * @param {number} listed
 * @param {number} total
 */
export function searchBox(listed, total) {
  if (!like && total <= ROWS_READ_AT_A_GLANCE) return null;
  const words = "Find a name";
  const input = make("input", {
    type: "search",
    value: like,
    maxlength: 100,
    placeholder: words,
    "aria-label": words,
  });
  const note = `Showing ${count(listed)} of ${count(total)}.`;
  const form = make("form", {}, input, listed < total && make("p", { class: "muted small" }, note));
  onSubmit(form, () => {
    like = input.value;
    return redraw();
  });
  return form;
}

/**
 * A form that closes and redraws the panel if its action succeeds.
 * @param {string} title
 * @param {Parameters<typeof openForm>[1]} rows
 * @param {string} verb
 * @param {(fields: Record<string, string>) => Promise<unknown>} action
 */
export function openAdminForm(title, rows, verb, action) {
  openForm(title, rows, verb, (fields) => action(fields).then(redraw));
}

/**
 * A list under a heading, or else a few words to say that it is empty.
 * @param {string} heading
 * @param {HTMLElement[]} rows
 * @param {string} ifEmpty
 */
export function adminList(heading, rows, ifEmpty) {
  return make(
    "section",
    { class: "panel" },
    make("h2", { class: "heading" }, heading),
    make("ul", { class: "admin-rows" }, ...rows, !rows.length && make("li", {}, ifEmpty)),
  );
}

/**
 * @param {string} name
 * @param {(string | false | null | undefined)[]} facts
 * @param {Record<string, (() => unknown) | false>} actions Each button's words, and what it does.
 */
export function adminRow(name, facts, actions) {
  const about = make("p", { class: "muted small" }, joined(facts));
  const buttons = Object.entries(actions).map(
    ([words, action]) => action && button(words, action, { "aria-label": `${words} ${name}` }),
  );
  return make("li", {}, make("div", {}, make("bdi", {}, name), about), ...buttons);
}
