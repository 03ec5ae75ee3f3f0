/**
 * @file The page's address, whose fragment says which screen is open, and the tab's history.
 *
 * The `trail` is the screens that Back goes through, such as `["", "table=3", "history"]`. The page
 * changes it at once, and the browser's history, which moves in its own time, is made to follow.
 */

import { allTabs } from "./memory.js";
import { changed, onChange, state } from "./state.js";
import { closeDialog, isDialogOpen } from "./views/dialog.js";
import { complain } from "./views/notices.js";

/**
 * What is at the addresses `#NAME=VALUE` with one name.
 * @typedef {object} Place
 * @property {(value: string) => unknown} isOpen Whether the page has what it needs to show it.
 * @property {(value: string, key?: string) => unknown} open For a link, a reload or Forward. It
 *   calls `arriveAt`, as it does for a button. The key is a link's, which then leaves the address.
 * @property {() => unknown} close
 * @property {boolean} [needsNoLogin]
 */

/** The page's address with no fragment, from which the server makes links. */
export const page = location.origin + location.pathname;

/** A dialog is a step of its own, so that Back closes it. It has its screen's address. */
const DIALOG = "(dialog)";
/** These are read as the page logs in, so a link that has one starts the page afresh. */
const LOGIN_KEYS = ["account", "admin", "move"];

/** @type {Map<string, Place>} */
const places = new Map();
/** @type {string[]} The browser's own entries, up to the current one. */
let entries = history.state?.entries ?? [location.hash.slice(1)];
let trail = entries.filter((step) => step !== DIALOG);
/** Whether the browser has been asked to go back, and has yet to do so. */
let isRewinding = false;
/** Whether a login is opening the address, which being put back at a table must not change. */
let isResuming = false;

/**
 * @param {string} name
 * @param {Place} place
 */
export function addAddress(name, place) {
  places.set(name, place);
}

/**
 * A field of the address, such as a link's `key`.
 * @param {string} name
 */
export function inAddress(name) {
  const fields = trail.map((step) => new URLSearchParams(step));
  return fields.findLast((each) => each.has(name))?.get(name) ?? null;
}

/** @param {string[]} names Fields that have been used, and need not stay on show. */
export function dropFromAddress(...names) {
  trail = trail.map((step) => {
    const fields = [...new URLSearchParams(step)];
    const kept = fields.filter(([name]) => !names.includes(name));
    return kept.length < fields.length ? String(new URLSearchParams(kept)) : step;
  });
  changed();
}

/** @param {string} name Is its screen the one to show? Until it has loaded, the one before is. */
export function isInFront(name) {
  return nameOf(trail.findLast(isOpen) ?? "") === name;
}

/** Whether the address is of something to read, and not of the lobby or a table. */
export function isOnlyReading() {
  return covers().length > 0 && !inAddress("table");
}

/**
 * Give the address to a screen that has just been opened, or whose value has changed.
 * @param {string} name
 * @param {string | number} [value]
 */
export function arriveAt(name, value = "") {
  const step = stepFor(name, value);
  const at = trail.findIndex((each) => nameOf(each) === name);
  trail = at < 0 ? [...trail, step] : trail.map((each, index) => (index === at ? step : each));
  changed();
}

/** @param {string} name Close its screen, for the one that it was opened from. */
export function goBackFrom(name) {
  follow(trail.filter((step) => nameOf(step) !== name));
}

/** Close everything that covers your table, or else the lobby. */
export function goHome() {
  follow(home());
}

/** Show the table that you have been admitted to, unless you are only back where you were. */
export function arriveAtTable() {
  if (!isResuming) goHome();
}

/**
 * Make the address agree with the table that you are at, if any, and keep what covers it.
 * @param {[name: string, value: number]} [instead] Where to go from a table that you have left.
 */
export function followTable(instead) {
  const others = covers().filter((step) => nameOf(step) !== instead?.[0]);
  follow([...home(), ...(instead ? [stepFor(...instead)] : []), ...others]);
  if (instead) return open(stepFor(...instead));
}

/** @param {() => Promise<unknown>} logIn After which whatever the address names is opened. */
export async function resumeAfter(logIn) {
  // A seat that came while the line was down is news, and is not to be left under a page.
  isResuming = !(isOnlyReading() && covers().some(isOpen) && state.you);
  try {
    await logIn();
    for (const step of trail) await open(step);
  } finally {
    isResuming = false;
  }
  if (state.table) followTable();
}

/** The lobby, and any table. Nothing comes between them, so Back from a table leaves it. */
function home() {
  const lobby = trail.find((step) => !nameOf(step)) ?? "";
  return state.table ? [lobby, stepFor("table", state.table.id)] : [lobby];
}

function covers() {
  return trail.filter((step) => !["", "table"].includes(nameOf(step)));
}

/**
 * @param {string} name
 * @param {string | number} value
 */
function stepFor(name, value) {
  return value === "" ? name : String(new URLSearchParams({ [name]: String(value) }));
}

/** @param {string} step The lobby's has no name. */
function nameOf(step) {
  return [...new URLSearchParams(step).keys()].find((name) => places.has(name)) ?? "";
}

/** @param {string} step */
function isOpen(step) {
  const name = nameOf(step);
  return places.get(name)?.isOpen(new URLSearchParams(step).get(name) ?? "");
}

/** @param {string[]} steps The new trail. Whatever is no longer on it is closed. */
function follow(steps) {
  const left = trail.filter((step) => !steps.includes(step));
  trail = steps.length ? steps : [""];
  for (const step of left) places.get(nameOf(step))?.close();
  changed();
}

/** @param {string} step If it cannot be opened, it leaves the trail. */
async function open(step) {
  const [name, fields] = [nameOf(step), new URLSearchParams(step)];
  const [place, key] = [places.get(name), fields.get("key") || undefined];
  if (state.phase !== "in") return place?.needsNoLogin && place.open(fields.get(name) ?? "");
  if (key) allTabs.set("key", key);
  if (fields.has("key")) dropFromAddress("key");
  if (!place || (!key && isOpen(step))) return;
  try {
    await place.open(fields.get(name) ?? "", key);
  } catch (refusal) {
    complain(refusal);
  }
  const now = trail.find((each) => nameOf(each) === name);
  if (!now || isOpen(now) || state.isOffline) return;
  if (name === "table") followTable();
  else goBackFrom(name);
}

/** @param {string} step The fragment of a link that has been pasted into this tab. */
export function followLink(step) {
  if (state.isAside || LOGIN_KEYS.some((name) => new URLSearchParams(step).has(name))) {
    // Nothing may move through the history while the page reloads.
    isRewinding = true;
    history.replaceState(null, "", `#${step}`);
    return location.reload();
  }
  const others = trail.filter((each) => nameOf(each) !== nameOf(step));
  if (!nameOf(step)) follow([step, ...others]);
  else if (nameOf(step) === "table") follow([home()[0], step]);
  else follow([...others, step]);
  open(step);
}

addEventListener("popstate", () => {
  const wasAsked = isRewinding;
  isRewinding = false;
  if (!history.state?.entries) {
    // A link in the address bar changes only the fragment, in an entry of the browser's making.
    const step = location.hash.slice(1);
    if (step !== entries.at(-1)) entries = [...entries, step];
    history.replaceState({ entries }, "");
    return followLink(step);
  }
  entries = history.state.entries;
  if (wasAsked) return changed();
  closeDialog();
  follow(entries.filter((step) => step !== DIALOG));
  for (const step of trail) open(step);
});

// After the other views have drawn, as they may open or close the dialog.
onChange(() => queueMicrotask(writeHistory));
history.replaceState({ entries }, "");

function writeHistory() {
  if (isRewinding) return;
  const wanted = isDialogOpen() ? [...trail, DIALOG] : trail;
  const differs = wanted.findIndex((step, at) => step !== entries[at]);
  const kept = differs < 0 ? wanted.length : differs + 1;
  if (entries.length > kept) {
    isRewinding = true;
    return history.go(kept - entries.length);
  }
  for (let at = differs; at >= 0 && at < wanted.length; at++) {
    const how = at < entries.length ? "replaceState" : "pushState";
    const step = trail[Math.min(at, trail.length - 1)];
    entries = wanted.slice(0, at + 1);
    history[how]({ entries }, "", location.pathname + location.search + (step && `#${step}`));
  }
}
