/** @file What entrants, watchers and the organiser can do on a tournament's screen. */

import { page } from "../address.js";
import { button, byId, make, refill } from "../dom.js";
import { saveFile } from "../files.js";
import { link, refusalIn } from "../link.js";
import { onMessage } from "../messages.js";
import { changed, onChange, onForget, state } from "../state.js";
import {
  askAbout,
  claimEntry,
  goToSeat,
  isShown,
  opened,
  openTournament,
  refresh,
} from "../tournament.js";
import { count, ordinal, weekday } from "../words.js";
import { answerButton, CLAIMING, inWords } from "./asks.js";
import { breakLength } from "./breaks.js";
import { field, menu, openForm } from "./dialog.js";
import { linkBox } from "./invite.js";
import { editTournament, openNewTournament } from "./new-tournament.js";
import { complain, toast } from "./notices.js";

/** @import {Ask, TournamentDetails} from "wire" */

const PRIMARY = { class: "primary" };

/** @type {{id: number, key?: string, link?: string | null} | null} No key until it has come. */
let invitation = null;

onForget(() => {
  invitation = null;
  refill(byId("tournament-running"), null, () => []);
});

// The organiser hears of a claim at any table, and answers it here.
onMessage("notice", ({ kind, text, routine }) => {
  if (routine || (kind !== "claims_seat" && kind !== "claim_backed")) return;
  if (isShown()) return void refresh();
  const tournament = state.table?.tournament;
  const open = tournament ? { Answer: () => openTournament({ tournament }) } : null;
  toast(`${text} You can answer on the tournament's page.`, { ...open, Later: () => {} });
});

onChange(() => {
  const { details } = opened;
  if (!details || !isShown()) return;
  const { id, status, entry_open, you, may_rebuy, may_add_on, runs_it, clock, tables } = details;
  const standing = you && [you.place, you.prize, you.bounties, you.table];
  const own = [id, status, entry_open, standing, may_rebuy, may_add_on, state.table?.id];
  const plan = [details.settings, details.planned_for, details.weekly, details.password];
  const { asks } = details;
  const pauses = [clock.holds, Boolean(clock.called_break)];
  if (runs_it && invitation?.id !== id) fetchInvitation(id);
  refill(byId("tournament-own"), [own, plan], () => [
    ...forEntrant(details),
    ...forDiary(details),
    !you && status === "running" && button("Claim my seat", openClaim),
  ]);
  refill(byId("tournament-running"), [own, plan, runs_it, pauses, invitation, asks], () =>
    runs_it ? forOrganiser(details) : [],
  );
  const mayWatch = details.settings.spectators && !you?.table;
  refill(byId("tournament-tables"), [tables, mayWatch], () =>
    (mayWatch ? tables : []).map(({ id, number, players }) =>
      button(`Watch table ${number} (${players})`, () =>
        askAbout("watch_tournament", { ...opened.ticket, tournament: details.id, table: id }),
      ),
    ),
  );
});

/** @param {TournamentDetails} details */
function forEntrant(details) {
  const {
    id: tournament,
    status,
    entry_open,
    you,
    may_rebuy,
    may_add_on,
    buy_in,
    bounty,
    settings,
  } = details;
  const join = () => askAbout("join_tournament", { ...opened.ticket, tournament });
  const price = buy_in + bounty ? ` for ${count(buy_in + bounty)}` : "";
  if (status === "cancelled") return [];
  if (!(you || entry_open)) return status === "running" ? [make("p", {}, "Entry has closed.")] : [];
  if (!you) {
    const offer = `You get ${count(Number(settings.chips))} chips${price}${bounty ? `, with a bounty of ${count(bounty)}` : ""}.`;
    return [make("p", {}, offer), button("Register", join, PRIMARY)];
  }
  if (status === "registering") {
    return [
      make("p", {}, "You are registered. Have this page open at the start, and you are seated."),
      button("Unregister", () => askAbout("leave_tournament", { tournament })),
    ];
  }
  if (you.place) {
    const won = [
      you.prize && count(you.prize),
      you.bounties && `${count(you.bounties)} in bounties`,
    ];
    const prize = won.some(Boolean) ? `, and won ${won.filter(Boolean).join(" and ")}` : "";
    return [
      make(
        "p",
        {},
        may_rebuy ? "You are out of chips." : `You finished ${ordinal(you.place)}${prize}.`,
      ),
      may_rebuy && button(`Rebuy${price}`, () => askAbout("rebuy", { tournament }), PRIMARY),
    ];
  }
  if (!you.table) return [];
  return [
    make("p", {}, "You are being dealt in."),
    may_add_on &&
      button(buy_in ? `Add on for ${count(buy_in)}` : "Add on", () =>
        askAbout("add_on", { tournament }),
      ),
    button("Go to your seat", () => goToSeat(tournament), PRIMARY),
  ];
}

/** @param {TournamentDetails} details */
function forDiary({ id, status, planned_for, weekly, series }) {
  if (status === "registering") {
    return planned_for === null ? [] : [button("Add to calendar", () => saveCalendar(id))];
  }
  const openNext = () => openTournament({ ...opened.ticket, tournament: series }, true);
  return weekly && status !== "running" ? [button("The next night", openNext)] : [];
}

/** @param {number} tournament */
function saveCalendar(tournament) {
  const key = invitation?.id === tournament ? invitation.key : opened.ticket?.key;
  return link
    .request("tournament_calendar", { ...opened.ticket, tournament, key, page })
    .then(
      ({ text }) => saveFile(`tournament-${tournament}.ics`, [text], "text/calendar"),
      complain,
    );
}

/** @param {TournamentDetails} details */
function forOrganiser(details) {
  const { id: tournament, status, clock, entry_open } = details;
  if (status === "finished" || status === "cancelled") {
    return [button("Plan another like it", () => openNewTournament(details))];
  }
  const isRunning = status === "running";
  const isPaused = clock.holds.some((hold) => hold === "organiser" || hold === "adjourned");
  const resume = () => askAbout("resume_tournament", { tournament });
  return [
    ...(details.asks ?? []).map(claimToAnswer),
    linkToSend(details.series, entry_open),
    !isRunning && startButton(details),
    !isRunning && button("Change it", () => editTournament(details)),
    isRunning && !isPaused && button("Pause", () => askAbout("pause_tournament", { tournament })),
    isPaused && button("Resume", resume, PRIMARY),
    isRunning && !clock.called_break && button("Call a break", () => callBreak(tournament)),
    clock.called_break && !isPaused && button("End the break", resume, PRIMARY),
    button("Remove a player", () => removeEntrant(tournament)),
    button("Cancel the tournament", () => cancel(details)),
  ];
}

/**
 * A start cannot be undone, so one that comes before the time that was set is confirmed.
 * @param {TournamentDetails} details
 */
function startButton({ id: tournament, starts_at }) {
  if (starts_at === null)
    return button("Start now", () => askAbout("start_tournament", { tournament }), PRIMARY);
  const warning = `It is set for ${weekday(starts_at)}. Whoever is not here will be blinded off.`;
  return button("Start early", () =>
    openForm("Start it early?", [warning], "Start now", () =>
      link.request("start_tournament", { tournament }).then(refresh),
    ),
  );
}

/** @param {Ask} request */
function claimToAnswer(request) {
  const answers = [answerButton(request, "Approve", true), answerButton(request, "Refuse", false)];
  const words = make("p", {}, inWords(request));
  return make("div", { class: "banner request" }, words, ...(request.agreed_by ? [] : answers));
}

/**
 * @param {number} series
 * @param {boolean} isEntryOpen After that, it is how a player on a new device claims their seat.
 */
function linkToSend(series, isEntryOpen) {
  if (!invitation?.key) return null;
  const { key, link = null } = invitation;
  const box = linkBox(isEntryOpen ? "Registration link" : "Its link", link, {
    tournament: String(series),
    key,
  });
  return make("div", { class: "invitation" }, ...box);
}

/** @param {number} id */
async function fetchInvitation(id) {
  invitation = { id };
  try {
    invitation = { ...(await link.request("tournament_link", { tournament: id, page })), id };
    changed();
  } catch (refusal) {
    // The next redraw asks again.
    if (["offline", "too_fast"].includes(refusalIn(refusal).reason)) invitation = null;
  }
}

/** @param {number} tournament */
function callBreak(tournament) {
  const length = breakLength("Starting after the hands in play, for");
  openForm("Call a break", [length], "Call the break", ({ minutes }) =>
    link.request("break_tournament", { tournament, minutes: Number(minutes) }).then(refresh),
  );
}

/** @param {string} label */
function entrantField(label) {
  const names = (opened.details?.entries ?? []).map(({ name }) => make("option", { value: name }));
  const list = make("datalist", { id: "entrants" }, ...names);
  return [field(label, "name", { required: true, list: "entrants" }), list];
}

function openClaim() {
  const rows = [CLAIMING, ...entrantField("I am")];
  openForm("Claim my seat", rows, "Ask for it", async ({ name }) => void claimEntry(name.trim()));
}

/** @param {number} tournament */
function removeEntrant(tournament) {
  const rows = [
    ...entrantField("Player"),
    make("p", { class: "muted" }, "Their chips leave play, and they cannot enter again."),
  ];
  openForm("Remove a player", rows, "Remove", ({ name }) =>
    link.request("remove_entrant", { tournament, name }).then(refresh),
  );
}

/** @param {TournamentDetails} details */
function cancel({ id: tournament, weekly }) {
  const warning = "It ends at once, with no prizes and no points.";
  const nights = Object.entries({ weekly: "This night only", never: "This and all later nights" });
  const rows = [warning, weekly && menu("Cancel", "repeat", nights, "weekly")];
  openForm("Cancel this tournament?", rows, "Cancel it", ({ repeat }) =>
    link
      .request("cancel_tournament", { tournament, repeat: repeat === "never" ? repeat : null })
      .then(refresh),
  );
}
