/** @file A league's page: its table, the race, its nights and its adjustments. And the way to it. */

import { isInFront } from "../address.js";
import { button, byId, make, onClick, refill, setText } from "../dom.js";
import {
  closeLeague,
  dates,
  fetchLeagues,
  isOver,
  leagues,
  points,
  pointsLike,
  refreshLeague,
  showLeague,
  terms,
} from "../leagues.js";
import { link } from "../link.js";
import { runsServer } from "../rights.js";
import { onChange, state } from "../state.js";
import { openTournament } from "../tournament.js";
import { count, day, joined, ordinal, weekday } from "../words.js";
import { copyForChat } from "./copy.js";
import { openDialog } from "./dialog.js";
import * as forms from "./league-forms.js";
import { openNewTournament } from "./new-tournament.js";
import { complain } from "./notices.js";
import { dot, plotTotals } from "./plot.js";
import { addScreen, keepFresh } from "./screens.js";
import { ranking } from "./standings.js";

/** @import {Adjustment, League, NightListed, WholeLeague} from "wire" */

const PAGE_REFRESH_MS = 15_000;
/** Every tab in the lobby asks, and leagues are seldom made. */
const LIST_REFRESH_MS = 120_000;
const NOBODY = "Nobody has points yet. Members score in the tournaments that an admin puts here.";

const list = make("ul", { class: "tables" });
const begin = () => forms.openTerms(null, ({ name }) => showLeague(name));
const making = button("Make a league", begin, { class: "link" });
const section = make(
  "section",
  { id: "leagues", hidden: true, "aria-label": "Leagues" },
  make("div", { class: "heading" }, make("h2", {}, "Leagues"), making),
  list,
);
byId("tournaments").parentElement?.after(section);

addScreen({
  id: "league",
  isWanted: () => state.phase === "in" && isInFront("league"),
  landing: "#league-heading",
  title: () => [leagues.open?.league.name],
  // What was done on another screen, such as planning a night, shows on coming back.
  whenShown: refreshLeague,
});
onClick("league-back", closeLeague);

keepFresh("league", PAGE_REFRESH_MS, refreshLeague);
keepFresh("lobby", LIST_REFRESH_MS, fetchLeagues);

onChange(() => {
  making.hidden = !runsServer();
  section.hidden = !runsServer() && !leagues.all.length;
  const listed = [...leagues.all].sort((a, b) => Number(isOver(a)) - Number(isOver(b)));
  refill(list, listed, () => listed.map(lobbyRow));
  const whole = leagues.open;
  setText("league-heading", whole?.league.name ?? "");
  const planned = whole?.nights.map(({ game }) => state.tournaments.get(game));
  for (const [part, draw] of Object.entries({ table, race, nights, adjustments, running })) {
    const panel = byId(`league-${part}`);
    const facts = [whole, runsServer(), state.you?.name, part === "nights" && planned];
    refill(panel, facts, () => (whole ? draw(whole) : []));
    panel.hidden = !panel.childElementCount;
  }
});

/** @param {League} league */
function lobbyRow(league) {
  const show = () => showLeague(league.name).catch(complain);
  return make(
    "li",
    { class: "panel tournament-row" },
    make(
      "div",
      { class: "about" },
      make("h3", {}, make("bdi", {}, league.name)),
      make("p", {}, dates(league) || joined(terms(league))),
    ),
    button("Open", show, { "aria-label": `Open ${league.name}` }),
  );
}

/** @param {WholeLeague} whole */
function table({ league, rows, members }) {
  const about = make("p", { class: "muted small" }, joined([dates(league), ...terms(league)]));
  if (!rows.length) return [about, make("p", { class: "empty" }, NOBODY)];
  const write = pointsLike(rows.map((row) => row.points));
  const cells = rows.map((row) => [
    count(row.rank),
    row.name,
    write(row.points),
    count(row.games),
    count(row.wins),
  ]);
  const lines = rows.map((row) => `${ordinal(row.rank)} ${row.name} ${write(row.points)}`);
  return [
    about,
    ranking(["Rank", "Member", "Points", "Nights", "Wins"], cells),
    members > rows.length && make("p", {}, `And ${count(members - rows.length)} more.`),
    copyForChat([`${league.name}: the table`, ...lines]),
  ];
}

/** @param {WholeLeague} whole */
function race({ rows, race }) {
  if (!race[0]?.length) return [];
  const curves = race.map((totals, at) => ({
    hue: at,
    totals,
    isOwn: rows[at].name === state.you?.name,
  }));
  const names = race.map((_, at) => make("li", {}, dot(at), make("bdi", {}, rows[at].name)));
  return [
    heading("The race"),
    plotTotals(curves, points),
    make("ul", { class: "legend" }, ...names),
  ];
}

/** @param {WholeLeague} whole */
function nights({ league, nights }) {
  const rows = [...nights].reverse().map((night) => {
    const [words, act] = night.winner
      ? ["Results", () => openResults(league, night).catch(complain)]
      : ["Open", () => openTournament({ tournament: night.game })];
    const way = button(words, act, { "aria-label": `${words}: ${night.name}` });
    return line(night.name, joined(aboutNight(night)), way);
  });
  return rows.length ? [heading("Nights"), make("ul", { class: "record" }, ...rows)] : [];
}

/** @param {NightListed} night */
function aboutNight({ game, started, players, winner, void: isVoid }) {
  if (isVoid) return [day(started), "Void, so it does not count"];
  if (winner) return [day(started), `${count(players)} players`, `Won by ${winner}`];
  const { status, starts_at } = state.tournaments.get(game) ?? {};
  if (status === "running") return ["Under way"];
  return [starts_at ? weekday(starts_at) : "No result yet"];
}

/**
 * @param {League} league
 * @param {NightListed} night
 */
async function openResults(league, night) {
  const { placings } = await link.request("show_night", { league: league.name, game: night.game });
  const write = pointsLike(placings.map((each) => each.points ?? 0));
  const cells = placings.map((each) => [
    ordinal(each.place),
    each.name,
    ...(league.knockout ? [count(each.knockouts ?? 0)] : []),
    typeof each.points === "number" ? write(each.points) : "–",
  ]);
  const headings = ["Place", "Player", ...(league.knockout ? ["Knockouts"] : []), "Points"];
  const lines = cells.map((row) => `${row[0]} ${row[1]} ${row.at(-1)}`);
  const body = make(
    "div",
    { class: "form" },
    make("p", { class: "muted small" }, joined(aboutNight(night))),
    ranking(headings, cells),
    copyForChat([`${league.name}: ${night.name}, ${day(night.started)}`, ...lines]),
  );
  openDialog(night.name, body);
}

/** @param {WholeLeague} whole */
function adjustments({ adjustments }) {
  const row = (/** @type {Adjustment} */ { name, points: given, reason, by, when }) =>
    line(name, `${reason} (${by}, ${day(when)})`, make("b", {}, given > 0 && "+", points(given)));
  const rows = [...adjustments].reverse().map(row);
  return rows.length ? [heading("Adjustments"), make("ul", { class: "record" }, ...rows)] : [];
}

/** @param {WholeLeague} whole */
function running({ league, nights, rows }) {
  if (!runsServer()) return [];
  const names = rows.map(({ name }) => name);
  const ways = [
    !isOver(league) && button("Plan a night", () => openNewTournament(), { class: "primary" }),
    button("Put a tournament in", () => forms.openPutting(league)),
    button("Adjust points", () => forms.openAdjusting(league, names)),
    button("Give a row back", () => forms.openGivingBack(league, names)),
    button("Change the league", () => forms.openTerms(league, ({ name }) => refreshLeague(name))),
    button("Download the table", () => forms.downloadTable(league)),
    nights.length
      ? button("Take a night out", () => forms.openTakingOut(league, nights))
      : button("Delete the league", () => forms.openDeleting(league)),
  ];
  return [heading("For admins"), make("div", { class: "league-ways" }, ...ways)];
}

/** @param {string} words */
function heading(words) {
  return make("h2", { class: "heading" }, words);
}

/**
 * @param {string} name
 * @param {string} about
 * @param {Node} end
 */
function line(name, about, end) {
  return make("li", {}, make("span", {}, make("bdi", {}, name), make("small", {}, about)), end);
}
