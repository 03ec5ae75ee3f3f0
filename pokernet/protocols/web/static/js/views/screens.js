/** @file Shows one screen at a time, keeps the tab's title, and lets none hide your turn. */

import { goHome } from "../address.js";
import { button, byId, make, refill } from "../dom.js";
import { isUpToYou, onChange, state } from "../state.js";
import { joined } from "../words.js";
import { closeDialog } from "./dialog.js";

/**
 * @typedef {object} Screen
 * @property {string} id That of its `main` element, in a file under html/.
 * @property {() => unknown} isWanted
 * @property {string} landing A selector for where the keyboard starts.
 * @property {() => unknown} [whenShown]
 * @property {() => (string | false | null | undefined)[]} [title]
 */

/** @type {Screen[]} */
const screens = [];
/** @type {Screen | undefined} */
let shown;

/** @param {Screen} screen Of those that are wanted, the one added last is shown. */
export function addScreen(screen) {
  screens.push(screen);
}

/**
 * Ask now and then for what the server does not announce, but only while somebody is looking.
 * @param {string} id The screen that shows it.
 * @param {number} milliseconds
 * @param {() => unknown} refresh
 */
export function keepFresh(id, milliseconds, refresh) {
  const isSeen = () => shown?.id === id && !state.isOffline && !document.hidden;
  setInterval(() => isSeen() && refresh(), milliseconds);
}

onChange(() => {
  const screen = screens.findLast(({ isWanted }) => isWanted());
  byId("offline").hidden = !state.isOffline;
  if (screen && screen !== shown) show(screen);
  const isDue = state.phase === "in" && isUpToYou();
  const title = [isDue && "● Your turn", ...(screen?.title?.() ?? []), "pokernet"];
  document.title = joined(title);
  // The dialog has one of these, and so has each screen that may stay in front of a table.
  for (const banner of document.querySelectorAll(".your-turn")) {
    refill(banner, isDue, () =>
      isDue ? [make("p", {}, "It is your turn."), button("Back to the table", uncoverTable)] : [],
    );
  }
});

function uncoverTable() {
  closeDialog();
  goHome();
}

/** @param {Screen} screen */
function show(screen) {
  shown = screen;
  closeDialog();
  for (const { id } of screens) byId(id).hidden = id !== screen.id;
  screen.whenShown?.();
  // Toasts float over a screen unless it has a place for them.
  (byId(screen.id).querySelector(".notices") ?? document.body).append(byId("toasts"));
  // After the other views have drawn, as they decide which fields there are.
  queueMicrotask(() => {
    /** @type {HTMLElement | null} */ (document.querySelector(screen.landing))?.focus();
  });
}
