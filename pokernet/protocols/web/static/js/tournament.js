/** @file The tournament that is open on the page: how it is reached, and kept fresh. */

import { addAddress, arriveAt, goBackFrom, goHome, isInFront } from "./address.js";
import { claimSeat, takeClaimedName } from "./claim.js";
import { contributeIfDue } from "./contributions.js";
import { link, refusalIn } from "./link.js";
import { thisTab } from "./memory.js";
import { onMessage } from "./messages.js";
import { fetchUnlisted } from "./news/lobby.js";
import { changed, onChange, onForget, state, yourTurn } from "./state.js";
import { countdown } from "./time.js";
import { field, openForm } from "./views/dialog.js";
import { ask, complain, toast } from "./views/notices.js";

/** @import {Countdown} from "./time.js" */
/** @import {Asking, Entered, TournamentDetails, Type} from "wire" */

/** @typedef {{tournament: number, key?: string, password?: string}} Ticket */

export const opened = {
  /** @type {Ticket | null} The tournament's number, with whatever lets you see it. */
  ticket: null,
  /** @type {TournamentDetails | null} */
  details: null,
  /** @type {string | null} The name of the league that it counts in. */
  league: null,
  /** @type {Countdown | null} Until the level or the break ends. */
  clock: null,
  /** @type {number | undefined} Your turn, when the page was last drawn. */
  turn: undefined,
};

/** @type {Map<number, Entered>} The tournaments that you have entered. */
export const entered = new Map();

addAddress("tournament", {
  isOpen: (number) => opened.details?.id === Number(number),
  open(number, key) {
    const tournament = Number(number);
    // A link leads on to this week's, but a reload stays with the night that was open.
    const isLink = Boolean(key) || !lastTicket(tournament);
    return openTournament({ tournament, ...(key && { key }) }, isLink);
  },
  close() {
    if (opened.ticket?.tournament !== state.table?.tournament) keep(null);
    if (!state.table) fetchUnlisted();
    fetchEntered();
  },
});

export function isShown() {
  return state.phase === "in" && isInFront("tournament");
}

// It covers a table only until your next turn.
onChange(() => {
  const turn = yourTurn()?.turn;
  if (isShown() && turn !== undefined && turn !== opened.turn) goHome();
  opened.turn = turn;
});

/**
 * @param {Ticket} ticket
 * @param {boolean} latest Whether to go on to this week's, if it repeats.
 */
export async function openTournament(ticket, latest = false) {
  try {
    await show({ ...lastTicket(ticket.tournament), ...ticket }, latest);
  } catch (refusal) {
    if (refusalIn(refusal).reason !== "bad_table_password") return complain(refusal);
    const password = field("Password", "password", { type: "password", required: true });
    openForm("This tournament has a password", [password], "Open", (typed) =>
      show({ ...ticket, ...typed }, latest),
    );
  }
}

export function fetchEntered() {
  link.request("my_tournaments").then((reply) => {
    entered.clear();
    for (const each of reply.entered) entered.set(each.tournament.id, each);
    changed();
  }, refusalIn);
}

/** @param {number} tournament */
export async function goToSeat(tournament) {
  if (state.table?.tournament === tournament && !state.isSpectator) return goHome();
  if (state.table) {
    // The others' next hand needs the value that you promised.
    contributeIfDue();
    if (!(await ask("leave"))) return;
  }
  await link.request("join_tournament", { tournament }).catch((refusal) => {
    // The server may have seated you as soon as you were free.
    if (!state.table) complain(refusal);
  });
}

/**
 * Make a request about a tournament, and show what came of it.
 * @template {Type} T
 * @param {T} type
 * @param {Asking<T>} fields
 */
export async function askAbout(type, ...fields) {
  const isGranted = await ask(type, ...fields);
  await refresh();
  return isGranted;
}

export async function refresh() {
  const { ticket } = opened;
  if (!ticket || state.phase !== "in") return;
  try {
    const details = await fetchDetails(ticket);
    if (ticket === opened.ticket) take(details);
  } catch (refusal) {
    if (["offline", "too_fast"].includes(refusalIn(refusal).reason)) return;
    if (ticket !== opened.ticket) return;
    keep(null);
    goBackFrom("tournament");
  }
}

export async function refreshItsLeague() {
  const { ticket } = opened;
  const league = ticket && (await leagueOf(ticket));
  if (ticket === opened.ticket) opened.league = league;
  changed();
}

/** @param {Ticket} ticket */
export async function leagueOf(ticket) {
  const reply = await link.request("tournament_league", ticket).catch((no) => void refusalIn(no));
  return reply?.league ?? null;
}

/** @param {Ticket & {latest?: boolean}} ticket */
export async function fetchDetails(ticket) {
  const reply = await link.request("tournament", ticket);
  return reply.tournament;
}

/**
 * @param {Ticket} ticket
 * @param {boolean} latest
 */
async function show(ticket, latest) {
  const details = await fetchDetails({ ...ticket, latest });
  keep({ ...ticket, tournament: details.id });
  take(details);
  arriveAt("tournament", details.id);
  const name = takeClaimedName();
  if (name) await claimEntry(name);
}

/** @param {string} name That of your seat in the tournament that is open. */
export async function claimEntry(name) {
  const [{ ticket }, table] = [opened, opened.details?.tables[0]?.id];
  if (!table) return toast("A seat can be claimed only while it is in play.", { OK: () => {} });
  await claimSeat({ table, name, key: ticket?.key, password: ticket?.password });
  if (state.table?.tournament === ticket?.tournament) goHome();
}

/** @param {Ticket | null} ticket */
function keep(ticket) {
  Object.assign(opened, { ticket, details: null, league: null });
  if (ticket) thisTab.set("tournament", JSON.stringify(ticket));
}

/**
 * What let you see a tournament before a reload or Back, as its address has no key or password.
 * @param {number} tournament
 * @returns {Ticket | null}
 */
function lastTicket(tournament) {
  const ticket = JSON.parse(thisTab.get("tournament") || "null");
  return ticket?.tournament === tournament ? ticket : null;
}

/** @param {TournamentDetails} details */
function take(details) {
  const { seconds, holds, called_break } = details.clock;
  const breakSeconds = called_break?.seconds ?? null;
  if (!opened.details) refreshItsLeague();
  opened.details = details;
  opened.clock = countdown(breakSeconds ?? seconds);
  opened.clock?.run(details.status === "running" && (breakSeconds !== null || !holds.length));
  changed();
}

onForget(() => {
  keep(null);
  thisTab.set("tournament", "");
  entered.clear();
});

onMessage("session", () => {
  refresh();
  fetchEntered();
});

// So that you come to the tournament's page when you are out, or its table closes.
onMessage("admitted", ({ table: { tournament } }) => {
  if (!tournament || tournament === opened.ticket?.tournament) return;
  keep({ ...lastTicket(tournament), tournament });
  refresh();
});
onMessage("removed", () => {
  refresh();
  fetchEntered();
});
// Ahead of need, so that the page is up to date at the moment that you leave the table.
onMessage("play", ({ events }) => {
  if (state.table?.tournament && events.some(({ type }) => type === "placed")) refresh();
});

onMessage("notice", ({ kind }) => {
  if (kind?.startsWith("entry_") && isShown()) refresh();
  if (kind === "seat_waiting" || kind?.startsWith("entry_")) fetchEntered();
});
