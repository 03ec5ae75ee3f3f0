/** @file The lobby's list of tournaments. */

import { button, byId, make, onClick, refill, symbol, unseen } from "../dom.js";
import { onChange, state } from "../state.js";
import { entered, openTournament } from "../tournament.js";
import { count, joined, ordinal, weekday } from "../words.js";
import { openNewTournament } from "./new-tournament.js";

/** @import {TournamentSummary} from "wire" */

const ENDED_SHOWN = 3;

onClick("open-new-tournament", () => openNewTournament());

onChange(() => {
  const all = [...state.tournaments.values()].sort((a, b) => b.id - a.id);
  const isOn = (/** @type {TournamentSummary} */ { status }) =>
    status === "registering" || status === "running";
  const ended = all.filter(
    ({ id, status }) => status === "finished" || (status === "cancelled" && entered.has(id)),
  );
  const listed = [...all.filter(isOn).reverse(), ...ended.slice(0, ENDED_SHOWN)];
  const rows = listed.map((each) => ({ ...each, part: ownPart(each) }));
  refill(byId("tournaments"), rows, () => rows.map(row));
});

/** @param {TournamentSummary} tournament */
function ownPart({ id, status }) {
  const you = entered.get(id)?.you;
  if (!you || status === "cancelled") return "";
  if (you.place) return `You finished ${ordinal(you.place)}`;
  return status === "registering" ? "You are registered" : "You are in";
}

/** @param {TournamentSummary & {part: string}} tournament */
function row(tournament) {
  const { id, name, password, entry_open, part } = tournament;
  return make(
    "li",
    { class: "panel tournament-row" },
    make(
      "div",
      { class: "about" },
      make(
        "h3",
        {},
        make("bdi", {}, name),
        password && symbol("icon-lock"),
        password && unseen(", with a password"),
      ),
      make("p", {}, joined(facts(tournament))),
      part ? make("p", { class: "own" }, part) : null,
    ),
    button("Open", () => openTournament({ tournament: id }), {
      class: entry_open && !part && "primary",
      "aria-label": `Open ${name}`,
    }),
  );
}

/** @param {TournamentSummary} tournament */
function facts(tournament) {
  const { status, starts_at, organiser, players, left, entry_open, buy_in, bounty } = tournament;
  const { winner, weekly, why } = tournament;
  if (status === "cancelled") return [why ? `Cancelled because ${why}` : "Cancelled"];
  if (status === "finished") return [`Won by ${winner}`, `${count(players)} players`];
  if (status === "running") {
    return [`${count(left)} of ${count(players)} left`, entry_open && "Late entry is open"];
  }
  return [
    starts_at ? weekday(starts_at) : `Starts when ${organiser} says`,
    weekly && "Weekly",
    `${count(players)} registered`,
    buy_in && `Buy-in ${count(buy_in)}`,
    bounty && `Bounty ${count(bounty)}`,
  ];
}
