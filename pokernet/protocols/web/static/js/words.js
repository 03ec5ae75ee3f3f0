/** @file Numbers and cards as people read them. */

import { state } from "./state.js";

const NUMBERS = new Intl.NumberFormat("en");
const CENTS = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });
const LISTS = new Intl.ListFormat("en-GB");
const MOMENTS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const TIMES = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const WEEKDAYS = new Intl.DateTimeFormat("en-GB", {
  weekday: "long",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
/** @type {Record<string, string>} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

/** @param {number} number Of anything but chips. */
export function count(number) {
  return NUMBERS.format(number);
}

/** @type {boolean | null} Set while another game than your table's is drawn. */
let otherInCents = null;

/** Whether the table that you are at plays in cents. */
export function inCents() {
  return otherInCents ?? state.table?.cents ?? false;
}

/**
 * Draw another game with the table's own views, which then write its amounts in its unit.
 * @param {boolean} cents
 * @param {() => void} draw
 */
export function drawIn(cents, draw) {
  otherInCents = cents;
  try {
    draw();
  } finally {
    otherInCents = null;
  }
}

/**
 * @param {number} amount In whole chips, as on the wire.
 * @param {boolean} cents Whether 7050 reads as 70.50. Give it unless these are your table's chips.
 */
export function chips(amount, cents = inCents()) {
  return cents ? CENTS.format(amount / 100) : count(amount);
}

/**
 * A gain or a loss.
 * @param {number} amount
 */
export function signed(amount, cents = inCents()) {
  return (amount > 0 ? "+" : "") + chips(amount, cents);
}

/**
 * An amount as it is typed in a field, whose text the server reads in the table's unit.
 * @param {number} amount
 */
export function asTyped(amount, cents = inCents()) {
  return chips(amount, cents).replaceAll(",", "");
}

/** @param {[number, number]} both */
export function blinds(both, cents = inCents()) {
  const areRound = !cents && both.every((blind) => blind >= 10_000 && blind % 1000 === 0);
  return both.map((each) => (areRound ? `${count(each / 1000)}K` : chips(each, cents))).join(" / ");
}

/** @param {number} place */
export function ordinal(place) {
  return count(place) + SUFFIXES[ORDINALS.select(place)];
}

/** @param {number} unixTime */
export function moment(unixTime) {
  return MOMENTS.format(unixTime * 1000);
}

/** @param {number} unixTime */
export function day(unixTime) {
  return DAYS.format(unixTime * 1000);
}

/** @param {number} unixTime */
export function timeOfDay(unixTime) {
  return TIMES.format(unixTime * 1000);
}

/**
 * A time in the reader's zone, as a field of type `datetime-local` has it.
 * @param {Date} date
 */
export function localTime(date) {
  const local = new Date(date.getTime() - 60_000 * date.getTimezoneOffset());
  return local.toISOString().slice(0, "yyyy-mm-ddThh:mm".length);
}

/**
 * A time in the days ahead, in the reader's zone.
 * @param {number} unixTime
 */
export function weekday(unixTime) {
  return WEEKDAYS.format(unixTime * 1000);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} items */
export function listed(items) {
  return LISTS.format(items);
}

/** @param {unknown[]} facts Those that are falsy are left out. */
export function joined(facts) {
  return facts.filter(Boolean).join(" · ");
}

/** @param {string} card As in "As". */
export function cardName(card) {
  return `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
}

/**
 * @param {number} index
 * @param {number} count How many pots there are.
 */
export function potName(index, count) {
  if (count === 1) return "the pot";
  if (index === 0) return "the main pot";
  return count === 2 ? "the side pot" : `side pot ${index}`;
}

/**
 * A run of pots, by the indexes of its ends.
 * @param {number} first
 * @param {number} last
 * @param {number} count How many pots there are.
 */
export function potNames(first, last, count) {
  if (first === last) return potName(first, count);
  if (first === 0 && last === count - 1) return "every pot";
  const sides =
    Math.max(first, 1) === last ? potName(last, count) : `side pots ${first || 1}–${last}`;
  return first ? sides : `the main pot and ${sides}`;
}
