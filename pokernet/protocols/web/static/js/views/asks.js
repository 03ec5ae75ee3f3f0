/** @file Requests that wait for an answer at a table, and the host's corrections. */

import { cashStatus } from "../cash.js";
import { button, byId, make, refill } from "../dom.js";
import { link } from "../link.js";
import { allTabs } from "../memory.js";
import { onMessage } from "../messages.js";
import { isAdmin, onChange, onForget, runningGame, state } from "../state.js";
import { chips } from "../words.js";
import { menu, numberField, openForm } from "./dialog.js";
import { addToMenu } from "./menu.js";
import { ask, interrupt, toast } from "./notices.js";

/** @import {Ask, Person} from "wire" */

export const CLAIMING =
  "If you were playing here on a device that you have lost, ask for that seat. " +
  "Once the table agrees, you have it from the next hand.";
const ADJUSTING =
  "It counts as buying or cashing out, so nobody's net changes. Everyone is told, and the " +
  "ledger lists it. For a player in the hand, it happens after the hand.";

/** @type {Ask[]} Those at your table. */
let waiting = [];

const banner = make("div", { class: "banner request" });
byId("offer").after(banner);
/** At a table with no spectators, you wait in the lobby. */
const outside = make("div", { class: "banner request", hidden: true });
byId("tables").before(outside);
outside.append(
  make("p", {}, "Your request for a seat is waiting for an answer."),
  button("Withdraw", async () => {
    await ask("leave");
    outside.hidden = true;
  }),
);

addToMenu(() => state.isSpectator && claimableNames().length > 0 && "Claim my seat", openClaim);
addToMenu(() => cashStatus() && isAdmin() && "Correct a stack", openAdjust);

onMessage("notice", ({ kind, text }) => {
  if (kind === "your_seat_claimed") offerSeatBack(text);
  if (kind === "asked") outside.hidden = false;
  if (kind === "refused" || kind === "lapsed" || kind === "waiting_for_chair")
    outside.hidden = true;
  const isForHost = kind === "asks_to_sit" || kind === "asks_to_add";
  const isClaim = kind === "claims_seat" || kind === "claim_backed";
  if ((isForHost && isAdmin()) || (isClaim && !state.isSpectator)) interrupt(text);
});

onMessage("asks", ({ asks }) => {
  waiting = asks;
});

onMessage("admitted", ({ table }) => {
  outside.hidden = true;
  waiting = [];
  takeNameFrom(table.members);
});

onMessage("lists", ({ players }) => takeNameFrom(players.set));

/**
 * A name goes with its seat, so a claim renames both logins.
 * @param {Person[]} people
 */
function takeNameFrom(people) {
  const you = people.find(({ id }) => id === state.you?.id);
  if (!you || you.name === state.you?.name) return;
  state.you = you;
  allTabs.set("name", you.name);
}

onForget(() => {
  outside.hidden = true;
});

onChange(() => {
  if (!state.table) waiting = [];
  const yours = waiting.filter(mayAnswer);
  const shown = waiting.find(isForYourSeat) ?? yours[0] ?? waiting.find(isOwn) ?? waiting[0];
  const more = (yours.length || waiting.length) - 1;
  refill(banner, [shown, more, yours.length], () => (shown ? row(shown, more) : []));
});

/**
 * One at a time, so that the banner leaves the table its room.
 * @param {Ask} request
 * @param {number} more
 */
function row(request, more) {
  /** @type {(label: string, agree: boolean) => HTMLElement} */
  const answer = (label, agree) => answerButton(request, label, agree);
  const words = make("p", {}, inWords(request), more > 0 && ` (${more} more)`);
  if (isForYourSeat(request)) return [words, answer("That is not me", false)];
  if (mayAnswer(request)) return [words, answer("Approve", true), answer("Refuse", false)];
  return [words, isOwn(request) && answer("Withdraw", false)];
}

/**
 * @param {Ask} request
 * @param {string} label
 * @param {boolean} agree
 */
export function answerButton({ name, key }, label, agree) {
  return button(label, () => ask("answer", { name, key, agree }));
}

export function hasAsked() {
  return waiting.some(isOwn);
}

/** @param {string} text */
function offerSeatBack(text) {
  toast(text, { "Take it back": () => ask("claim", {}), "Leave it": () => {} });
}

/** @param {Ask} request */
export function inWords(request) {
  const { wanted, name, holder, backed_by, agreed_by } = request;
  const amount = chips(request.chips ?? 0);
  if (agreed_by) return `${isOwn(request) ? "You get" : `${name} gets`} the seat after this hand.`;
  if (isOwn(request)) {
    const wish = { buy_in: `sit down with ${amount}`, top_up: `add ${amount}`, claim: "" }[wanted];
    return wish ? `You have asked the host to ${wish}.` : `You have asked for ${holder}'s seat.`;
  }
  if (backed_by) return `${backed_by} says ${name} is ${holder}. One more player must agree.`;
  if (wanted === "claim") return `${name} claims to be ${holder}, on a new device.`;
  return `${name} asks to ${wanted === "top_up" ? "add" : "sit down with"} ${amount}.`;
}

/** @param {Ask} request */
function isOwn({ player }) {
  return player === state.you?.id;
}

/** @param {Ask} request */
function isForYourSeat({ holder }) {
  return !state.isSpectator && holder === state.you?.name;
}

/** @param {Ask} request */
function mayAnswer({ agreed_by, backed_by, is_for_anyone }) {
  return !agreed_by && (isAdmin() || ((is_for_anyone || backed_by) && !state.isSpectator));
}

function claimableNames() {
  const seats = runningGame()?.seats ?? [];
  const away = seats.filter(({ presence }) => presence !== "present").map(({ id }) => id);
  return (state.table?.members ?? [])
    .filter(({ id, kind }) => away.includes(id) && kind !== "account" && kind !== "computer")
    .map(({ name }) => name);
}

function openClaim() {
  const [table, names] = [Number(state.table?.id), claimableNames()];
  const whose = menu(
    "I am",
    "name",
    names.map((name) => [name, name]),
    names[0],
  );
  openForm("Claim my seat", [CLAIMING, whose], "Ask for it", ({ name }) =>
    link.request("claim", { table, name }),
  );
}

function openAdjust() {
  /** @type {[number, string][]} */
  const players = (state.table?.members ?? []).map(({ id, name }) => [id, name]);
  const rows = [
    menu("Player", "player", players, ""),
    // A phone's pad of digits has no minus.
    menu("Add or take", "sign", Object.entries({ "+": "Add", "-": "Take away" }), "+"),
    numberField("Amount", "amount", ""),
    make("p", { class: "muted small" }, ADJUSTING),
  ];
  openForm("Correct a stack", rows, "Correct it", ({ player, sign, amount }) =>
    link.request("adjust", { player: Number(player), amount: withSign(sign, amount.trim()) }),
  );
}

/**
 * @param {string} sign
 * @param {string} typed
 */
function withSign(sign, typed) {
  return typed.startsWith(sign) ? typed : sign + typed;
}
