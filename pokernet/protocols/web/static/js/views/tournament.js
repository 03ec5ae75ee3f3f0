/** @file A tournament's screen: its clock, figures, prizes and chip counts. */

import { goBackFrom, inAddress } from "../address.js";
import { byId, make, onClick, refill, setText } from "../dom.js";
import { onChange, state } from "../state.js";
import { onTick } from "../time.js";
import { isShown, opened, openTournament, refresh } from "../tournament.js";
import { blinds, count, joined, ordinal, weekday } from "../words.js";
import { copyForChat } from "./copy.js";
import { HOLDS } from "./felt.js";
import { addToMenu } from "./menu.js";
import "./prize-deal.js";
import { addScreen, keepFresh } from "./screens.js";
import "./seat-waiting.js";
import { openSettings } from "./settings.js";
import "./tournament-actions.js";

/** @import {TournamentDetails} from "wire" */

/** @typedef {{stage: string, time: string, blinds?: string, next?: (string | false)[]}} Face */

const HOUR = 3600;
const REFRESH_MS = 2000;

addScreen({
  id: "tournament",
  isWanted: isShown,
  landing: "#tournament-name",
  title: () => [opened.details?.name],
});
keepFresh("tournament", REFRESH_MS, refresh);

onClick("close-tournament", () => goBackFrom("tournament"));
onClick("tournament-settings", () => openSettings(opened.details?.settings));
// An iPhone has no full screen, and other Safaris have the standard one only from 16.4.
byId("project").hidden = !document.fullscreenEnabled;
onClick("project", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
addToMenu(
  () => Boolean(state.table?.tournament) && "Tournament clock",
  () => openTournament({ tournament: Number(state.table?.tournament) }),
);

onChange(() => {
  const { details } = opened;
  if (!details || !isShown()) return;
  const { buy_in, bounty, weekly, organiser } = details;
  const facts = [
    `Run by ${organiser}`,
    opened.league && `League: ${opened.league}`,
    weekly && "Weekly",
    buy_in && `Buy-in ${count(buy_in)}`,
    bounty && `Bounty ${count(bounty)}`,
  ];
  const home = state.table ? "Table" : "Lobby";
  setText("close-tournament-text", inAddress("league") ? "Back" : home);
  setText("tournament-name", details.name);
  setText("tournament-facts", joined(facts));
  const shown = figures(details);
  refill(byId("clock-figures"), shown, () =>
    shown.map(([label, value]) => make("div", {}, make("dt", {}, label), make("dd", {}, value))),
  );
  drawPrizes(details);
  drawCounts(details);
  drawCopy(details);
});

onTick(() => {
  const { details } = opened;
  if (!details || !isShown()) return;
  const { stage, time, blinds = "", next = [] } = face(details);
  const { on_break, holds } = details.clock;
  setText("clock-stage", stage);
  setText("clock-time", time);
  setText("clock-blinds", blinds);
  setText("clock-next", next.filter(Boolean).join("\n"));
  byId("clock-time").classList.toggle("words", !/^\d+:\d\d$/.test(time));
  byId("clock-time").parentElement?.classList.toggle("stopped", on_break || holds.length > 0);
});

/**
 * @param {TournamentDetails} details
 * @returns {Face}
 */
function face(details) {
  const { status, clock, winner, why, deal, settings } = details;
  if (status === "finished") {
    return { stage: "The winner", time: winner ?? "", next: [Boolean(deal) && "After a deal"] };
  }
  if (status === "cancelled") {
    return { stage: details.name, time: "Cancelled", next: [why !== null && `Because ${why}`] };
  }
  if (status === "registering") return faceBeforeStart(details);
  const level = clock.on_break ? `Break, before level ${clock.level}` : `Level ${clock.level}`;
  const unlimited = clock.hands ? `${clock.hands} hands` : "No limit";
  const closed = settings.rebuys ? "Entry and rebuys have closed" : "Entry has closed";
  const afterBreak = clock.break_next ? `${clock.break_next}-minute break, then ` : "";
  return {
    stage: HOLDS[clock.holds[0]] ?? (details.hand_for_hand ? `${level}: hand for hand` : level),
    time: opened.clock ? String(opened.clock) : unlimited,
    blinds: stakes(clock.blinds),
    next: [
      !clock.on_break && `Next: ${afterBreak}${stakes(clock.coming)}`,
      details.entry_open ? `Entry is open through level ${settings.late_levels}` : closed,
      deal !== null && (deal.agreed ? "A deal has been agreed" : "A deal is on offer"),
      details.left === 1 && "Last call: it ends now unless someone buys in",
      details.add_on_open && "Add-ons are on sale",
      clock.called_break?.seconds === null && "A break follows these hands",
    ],
  };
}

/**
 * @param {TournamentDetails} details
 * @returns {Face}
 */
function faceBeforeStart({ starts_at, organiser, clock }) {
  const next = [`Level 1: ${stakes(clock.blinds)}`];
  if (starts_at === null) {
    return { stage: `It starts when ${organiser} says`, time: "Registration is open", next };
  }
  const seconds = Math.max(0, Math.ceil(starts_at - Date.now() / 1000));
  return { stage: "Starts in", time: timeAhead(seconds), blinds: weekday(starts_at), next };
}

/** @param {number} seconds */
function timeAhead(seconds) {
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor((seconds % HOUR) / 60)];
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {[number, number, number]} level */
function stakes([small, big, ante]) {
  return blinds([small, big], false) + (ante ? `, ante ${count(ante)}` : "");
}

/** @param {TournamentDetails} details */
function figures({ status, players, left, average, pool, rebuys, add_ons, settings }) {
  const isRunning = status === "running";
  return [
    isRunning
      ? ["Players left", `${count(left)} of ${count(players)}`]
      : ["Players", count(players)],
    isRunning
      ? ["Average stack", count(average)]
      : ["Starting stack", count(Number(settings.chips))],
    ...(rebuys + add_ons ? [["Rebuys, add-ons", `${count(rebuys)}, ${count(add_ons)}`]] : []),
    ...(pool ? [["Prize pool", count(pool)]] : []),
  ];
}

/** @param {TournamentDetails} details */
function drawPrizes({ prizes, paid, pool, status, deal }) {
  byId("tournament-prizes").hidden = !pool || status === "cancelled";
  const shares = deal?.agreed ? deal.shares : [];
  /** @type {[string, number][]} */
  const rows = shares.map(({ name, amount }) => [name, amount]);
  if (deal?.agreed && deal.leave) rows.push(["The winner", deal.leave]);
  for (const [index, prize] of prizes.entries()) {
    if (index >= shares.length) rows.push([ordinal(index + 1), prize]);
  }
  setText("prizes-heading", shares.length ? "Prizes, by the deal" : "Prizes");
  refill(byId("prizes"), [rows, paid], () => [
    ...rows.map(([who, prize]) =>
      make("li", {}, make("span", {}, make("bdi", {}, who)), make("b", {}, count(prize))),
    ),
    paid > prizes.length && make("li", { class: "out" }, `${count(paid)} places are paid`),
  ]);
}

/** @param {TournamentDetails} details */
function drawCounts({ entries, players, status, you }) {
  const titles = { registering: "Registered", running: "Chip counts", finished: "Places" };
  setText("counts-heading", status === "cancelled" ? "Entrants" : titles[status]);
  refill(byId("counts"), [entries, players, status, you?.name], () => [
    ...entries.map(({ name, chips: stack, place, prize, bounties, claims = [] }, index) =>
      make(
        "li",
        { class: name === you?.name ? "own" : place !== null && status === "running" && "out" },
        make("span", {}, place ? ordinal(place) : String(index + 1)),
        make("bdi", {}, name),
        bounties ? make("small", {}, `${count(bounties)} in bounties`) : null,
        ...claims.map(({ deed, holder, by }) =>
          make(
            "small",
            {},
            deed === "claimed" ? `claimed from ${holder}, as ${by} agreed` : "taken back",
          ),
        ),
        prize ? make("b", { class: "prize" }, `wins ${count(prize)}`) : null,
        !place && status === "running" && make("b", {}, count(stack)),
      ),
    ),
    players > entries.length &&
      make("li", { class: "out" }, `and ${count(players - entries.length)} more`),
  ]);
}

/** @param {TournamentDetails} details */
function drawCopy({ name, status, entries }) {
  const lines = entries.map(
    (each) =>
      `${ordinal(each.place ?? 0)} ${each.name}${each.prize ? ` wins ${count(each.prize)}` : ""}`,
  );
  const text = status === "finished" && [name, ...lines];
  refill(byId("tournament-copy"), text, () => [text && copyForChat(text)]);
}
