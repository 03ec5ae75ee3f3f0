/** @file An admin's forms for a league, and the choice of one for a tournament. */

import { make } from "../dom.js";
import { saveFile } from "../files.js";
import { FORMULAS, fetchLeagues, isOver, leagues, refreshLeague } from "../leagues.js";
import { link } from "../link.js";
import { runsServer } from "../rights.js";
import { leagueOf } from "../tournament.js";
import { day, localTime } from "../words.js";
import { field, menu, numberField, openForm } from "./dialog.js";
import { explained } from "./new-table.js";
import { complain, toast } from "./notices.js";

/** @import {League, NightListed} from "wire" */

const DAY = { type: "date", min: "2000-01-01", max: "2999-12-31" };
const LISTED = "listed";

/**
 * @param {League | null} old
 * @param {(saved: League) => unknown} then
 */
export function openTerms(old, then) {
  const formula = old?.points ?? "outlasted";
  const titles = Object.entries(FORMULAS).map(([name, { title }]) => [name, title]);
  const choices = Object.entries({ ...Object.fromEntries(titles), [LISTED]: "A list by place" });
  const choice = menu("Points", "points", choices, formula in FORMULAS ? formula : LISTED);
  const help = make("p", { class: "muted small", role: "status" });
  const listed = formula in FORMULAS ? "" : formula.replaceAll(",", ", ");
  const list = field("Points by place", "list", { value: listed, placeholder: "100, 70, 60" });
  function explain() {
    const chosen = FORMULAS[choice.querySelector("select")?.value ?? ""];
    help.textContent = chosen ? `${chosen.help}.` : "Places beyond the list get none.";
    list.hidden = Boolean(chosen);
    list.querySelector("input")?.toggleAttribute("required", !chosen);
  }
  choice.addEventListener("change", explain);
  explain();
  const [first, last] = [asDay(old?.since), asDay(old?.until && old.until - 1)];
  const rows = [
    field("Name", "name", { value: old?.name ?? "", required: true }),
    choice,
    list,
    help,
    numberField("Points for a knockout", "knockout", (old?.knockout ?? 0) / 100, false),
    field("Count each member's best", "best", {
      inputmode: "numeric",
      value: old?.best ?? "",
      placeholder: "Every night, or a number such as 8",
    }),
    field("First day", "since", { ...DAY, value: first }),
    field("Last day", "until", { ...DAY, value: last }),
  ];
  const [title, verb] = old
    ? ["Change the league", "Save and rescore"]
    : ["A new league", "Make it"];
  openForm(title, rows, verb, async ({ name, points, list, knockout, best, since, until }) => {
    const { league } = await link.request("admin_save_league", {
      league: old?.name ?? null,
      name,
      points: points === LISTED ? list : points,
      knockout,
      best,
      // An admin in another time zone must not move days that they have left alone.
      since: since === first ? null : midnight(since, 0),
      until: until === last ? null : midnight(until, 1),
    });
    await fetchLeagues();
    await then(league);
  });
}

/** @param {League} league */
export async function openPutting({ name: league }) {
  const reply = await link.request("admin_unplaced_nights").catch(complain);
  if (!reply) return;
  if (!reply.nights.length) return toast("There is no tournament outside a league to put in.");
  const choice = menu("Tournament", "game", reply.nights.map(asChoice), "");
  openForm(`Put a tournament in ${league}`, [choice], "Put it in", async ({ game }) => {
    await link.request("admin_put_night", { league, game: Number(game) });
    await refreshLeague();
  });
}

/**
 * @param {League} league
 * @param {NightListed[]} nights
 */
export function openTakingOut({ name: league }, nights) {
  const choice = menu("Tournament", "game", [...nights].reverse().map(asChoice), "");
  openForm(`Take a tournament out of ${league}`, [choice], "Take it out", async ({ game }) => {
    await link.request("admin_take_out_night", { league, game: Number(game) });
    await refreshLeague();
  });
}

/**
 * @param {League} league
 * @param {string[]} names Those to suggest.
 */
export function openAdjusting({ name: league }, names = []) {
  const rows = [
    ...memberRows(names),
    // A phone's keypad for numbers has no minus sign.
    menu("Give or take", "sign", Object.entries({ "": "Give points", "-": "Take points" }), ""),
    numberField("Points", "points", ""),
    field("Reason, which everyone can see", "reason", { required: true }),
  ];
  openForm("Adjust points", rows, "Adjust", async ({ name, sign, points, reason }) => {
    const signed = sign ? sign + points.trim().replace(/^-/, "") : points;
    await link.request("admin_adjust_points", { league, name, points: signed, reason });
    await refreshLeague();
  });
}

/**
 * @param {League} league
 * @param {string[]} names Those to suggest.
 */
export function openGivingBack({ name: league }, names) {
  const ways = { "": "Give them their old row", undo: "Part the two rows again" };
  const rows = [
    "For a member who was removed, and has a new account under the same name.",
    ...memberRows(names),
    menu("What to do", "undo", Object.entries(ways), ""),
  ];
  openForm("Give a row back", rows, "Save", async ({ name, undo }) => {
    await link.request("admin_give_row_back", { league, name, undo: Boolean(undo) });
    await refreshLeague();
  });
}

/** @param {string[]} names */
function memberRows(names) {
  return [
    field("Member", "name", { list: "league-members", required: true, autocapitalize: "off" }),
    make("datalist", { id: "league-members" }, ...names.map((value) => make("option", { value }))),
  ];
}

/** @param {League} league */
export function openDeleting({ name: league }) {
  const warning = "Its terms and any adjustments go for good.";
  openForm(`Delete ${league}?`, [warning], "Delete it", async () => {
    await link.request("admin_remove_league", { league });
    await fetchLeagues();
    await refreshLeague();
  });
}

/** @param {League} league */
export function downloadTable({ name: league }) {
  const save = (/** @type {{csv: string}} */ { csv }) => saveFile(`${league}.csv`, [csv]);
  return link.request("admin_league_csv", { league }).then(save, complain);
}

/**
 * The row that lets an admin make a tournament a league's night, if any league is on.
 * @param {number} [like] That tournament or an earlier one, whose league is then chosen.
 */
export async function leagueRows(like) {
  const all = runsServer() ? await fetchLeagues() : [];
  const names = all.filter((league) => !isOver(league)).map(({ name }) => name);
  if (!names.length) return [];
  const chosen = like ? await leagueOf({ tournament: like }) : leagues.open?.league.name;
  /** @type {[string, string][]} */
  const choices = names.map((name) => [name, name]);
  const choice = menu("League", "league", [["", "None"], ...choices], chosen ?? "");
  return [explained(choice, "Only a league's own nights score in it")];
}

/**
 * @param {NightListed} night
 * @returns {[number, string]}
 */
function asChoice({ game, name, started }) {
  return [game, `${name} (game ${game}, ${day(started)})`];
}

/** @param {number | null | undefined} unixTime */
function asDay(unixTime) {
  return unixTime ? localTime(new Date(1000 * unixTime)).split("T")[0] : "";
}

/**
 * When a day begins where the admin is, which may not be where the server is.
 * @param {string} typed
 * @param {number} daysOn
 */
function midnight(typed, daysOn) {
  const date = new Date(`${typed}T00:00`);
  date.setDate(date.getDate() + daysOn);
  return typed && date.toISOString();
}
