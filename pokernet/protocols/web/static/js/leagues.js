/** @file The server's leagues, the one whose page is open, and their points in words. */

import { addAddress, arriveAt, goBackFrom } from "./address.js";
import { link, refusalIn } from "./link.js";
import { onMessage } from "./messages.js";
import { changed, onForget } from "./state.js";
import { chips, count, day } from "./words.js";

/** @import {League, WholeLeague} from "wire" */

/** @type {Record<string, {title: string, help: string}>} */
export const FORMULAS = {
  outlasted: { title: "Outlasted", help: "A point for each player who placed lower" },
  neau: { title: "Dr. Neau", help: "More for a large field or buy-in, and less after a rebuy" },
  sqrt: { title: "Square root", help: "The square root of the players divided by the place" },
  stars: { title: "Leader board", help: "Ten times the square root, and more for a large buy-in" },
  homegames: { title: "Home Games", help: "The top third share a point for each player" },
};

export const leagues = {
  /** @type {League[]} The newest first. */
  all: [],
  /** @type {WholeLeague | null} */
  open: null,
};

addAddress("league", {
  isOpen: () => leagues.open,
  open: showLeague,
  close() {
    leagues.open = null;
  },
});

export async function fetchLeagues() {
  const reply = await link.request("list_leagues").catch((refusal) => void refusalIn(refusal));
  leagues.all = reply?.leagues ?? leagues.all;
  changed();
  return leagues.all;
}

/**
 * Rejects with any refusal.
 * @param {string} league
 */
export async function showLeague(league) {
  keep(await link.request("show_league", { league }));
}

/**
 * Read the open page again. It closes if its league is gone.
 * @param {string} [league] Its name, if that has just changed.
 */
export async function refreshLeague(league = leagues.open?.league.name) {
  const was = leagues.open?.league.name;
  if (!was || !league) return;
  const isStillOpen = () => leagues.open?.league.name === was;
  try {
    const whole = await link.request("show_league", { league });
    if (isStillOpen()) keep(whole);
  } catch (refusal) {
    if (refusalIn(refusal).reason === "no_such_league" && isStillOpen()) closeLeague();
  }
}

export function closeLeague() {
  goBackFrom("league");
}

/** @param {WholeLeague} whole */
function keep(whole) {
  leagues.open = whole;
  arriveAt("league", whole.league.name);
}

/** @param {League} league */
export function isOver({ until }) {
  return Boolean(until && until * 1000 <= Date.now());
}

/** @param {number} hundredths */
export function points(hundredths) {
  return count(hundredths / 100);
}

/**
 * How to write a column of points, so that their decimals line up.
 * @param {number[]} column
 */
export function pointsLike(column) {
  const hasDecimals = column.some((each) => each % 100);
  return hasDecimals ? (/** @type {number} */ each) => chips(each, true) : points;
}

/** @param {League} league */
export function dates(league) {
  const [first, last] = [league.since && day(league.since), league.until && day(league.until - 1)];
  if (isOver(league)) return `Finished on ${last}`;
  if (first) return last ? `${first} to ${last}` : `From ${first}`;
  return last ? `Until ${last}` : "";
}

/** @param {League} league */
export function terms({ points: formula = "", knockout, best }) {
  return [
    FORMULAS[formula]?.title ?? `By place: ${formula.replaceAll(",", ", ")}`,
    knockout && `${points(knockout)} for a knockout`,
    best && (best === 1 ? "The best night counts" : `The best ${best} nights count`),
  ];
}

onMessage("session", () => void fetchLeagues());
onForget(() => Object.assign(leagues, { all: [], open: null }));
