/** @file Setting a tournament up: from a preset or an earlier one, or changing one to come. */

import { make } from "../dom.js";
import { link, refusalIn } from "../link.js";
import { state } from "../state.js";
import { PRESETS } from "../structures.js";
import { fetchDetails, openTournament, refresh, refreshItsLeague } from "../tournament.js";
import { localTime } from "../words.js";
import { field, menu, numberField, openForm } from "./dialog.js";
import { leagueRows } from "./league-forms.js";
import { chosenIn, control, explained } from "./new-table.js";
import { ask, complain } from "./notices.js";

/** @import {Asking, TournamentDetails, Value} from "wire" */

const SUGGESTED = { seats: 9, turn_seconds: 30, time_bank: 30, buy_in: 20, late_levels: 3 };
const FIRST = ["chips", "level_minutes", "buy_in", "bounty", "seats", "private"];
/** The levels take the place of these. */
const LEFT_OUT = ["name", "format", "levels", "small_blind", "double_every", "interval"];
const LEVELS_HELP =
  "One to a line: 25/50, or 75/150/25 with an ante, or break 10. Or paste a spreadsheet's columns";
const LATER_NIGHTS = {
  "": "Weekly, as before",
  weekly: "Weekly, from this start",
  never: "No more",
};
const EXPECTED_PLAYERS = 24;
/** So that the server is asked about what has been typed, not about each key. */
const ESTIMATE_AFTER_MS = 400;

/** @param {TournamentDetails} [earlier] */
export function openNewTournament(earlier) {
  return openPlan(earlier, false);
}

/** @param {TournamentDetails} planned */
export function editTournament(planned) {
  return openPlan(planned, true);
}

/**
 * @param {TournamentDetails | undefined} earlier
 * @param {boolean} isEdit Whether to change that one, or to make another like it.
 */
async function openPlan(earlier, isEdit) {
  const edited = isEdit ? earlier : undefined;
  // Replies come in order, so after this one the list that was asked for at login is here.
  if (!state.settings.length && !(await ask("ping"))) return;
  const league = await leagueRows(earlier?.id);
  const settings = state.settings.filter(
    ({ name, formats }) =>
      !LEFT_OUT.includes(name) && (!formats.length || formats.includes("tournament")),
  );
  const rows = new Map(settings.map((each) => [each.name, explained(control(each), each.help)]));
  const levels = make("textarea", {
    name: "levels",
    rows: 6,
    required: !edited,
    spellcheck: "false",
  });
  const estimate = make("p", { class: "estimate", role: "status" });
  const source = menu("Start from", "source", sources(), earlier ? String(earlier.id) : "regular");
  const repeat = edited?.weekly
    ? menu("Repeat", "repeat", Object.entries(LATER_NIGHTS), "")
    : menu("Repeat", "repeat", Object.entries({ "": "No", weekly: "Every week" }), "");
  const keeping = explained(
    menu("Keep its password", "keep", Object.entries({ yes: "Yes", no: "No" }), "yes"),
    "Unless you type a new one",
  );
  /** @type {TournamentDetails | undefined} The one whose password can be kept. */
  let locked;
  /** @type {Set<string>} The fields that someone has typed in. */
  const touched = new Set();
  const sheet = make(
    "div",
    { class: "form sheet structure" },
    field("Name", "name", { value: `${state.you?.name}'s tournament` }),
    grid(
      explained(
        field("Starts at", "starts_at", { type: "datetime-local" }),
        "Your local time. Leave it empty to start it yourself",
      ),
      explained(repeat, "At the same local time, with the same link"),
      ...league,
      ...(edited ? [] : [explained(source, "It leaves alone what you have typed")]),
      keeping,
      ...FIRST.flatMap((name) => rows.get(name) ?? []),
      explained(make("label", {}, "Levels", levels), LEVELS_HELP),
      explained(
        numberField("Players expected", "expected", EXPECTED_PLAYERS, false),
        "Only for the estimate",
      ),
    ),
    estimate,
    make(
      "details",
      {},
      make("summary", {}, "Late entry, rebuys, payouts and more"),
      grid(
        ...[...rows].filter(([name]) => !FIRST.includes(name)).map(([, row]) => row),
        explained(field("Password", "password"), "Optional. The link needs none"),
      ),
    ),
  );

  /** @param {string} name */
  const input = (name) =>
    /** @type {HTMLInputElement | null} */ (sheet.querySelector(`[name=${name}]`));

  /**
   * @param {Record<string, Value | null>} values
   * @param {TournamentDetails} [from]
   */
  function fill(values, from) {
    for (const [name, value] of Object.entries(values)) {
      const element = input(name);
      if (!element || (touched.has(name) && element.value)) continue;
      const text = String(value ?? "");
      if (name !== "levels") element.value = text;
      else if (text) element.value = text.replaceAll(",", "\n");
    }
    locked = from?.password && from.runs_it ? from : undefined;
    keeping.hidden = !locked;
    drawEstimate();
  }

  /** This also says what is wrong with the levels, before the form is sent. */
  async function drawEstimate() {
    estimate.hidden = !levels.value;
    const typed = Object.fromEntries(settings.map(({ name }) => [name, input(name)?.value ?? ""]));
    const asked = { ...chosenIn(settings, typed), levels: levels.value };
    try {
      const { minutes, players } = await link.request("estimate", {
        ...asked,
        players: input("expected")?.value,
      });
      estimate.textContent = `About ${duration(minutes)} for ${players} players.`;
    } catch (refusal) {
      estimate.textContent = `${refusalIn(refusal).message}.`;
    }
  }

  source.addEventListener("change", () => {
    const chosen = input("source")?.value ?? "";
    const preset = Object.entries(PRESETS).find(([name]) => name === chosen)?.[1];
    if (preset) fill(preset.settings);
    else
      fetchDetails({ tournament: Number(chosen) }).then(
        (old) => fill(repeated(old), old),
        complain,
      );
  });
  let timer = 0;
  sheet.addEventListener("input", ({ target }) => {
    touched.add(/** @type {HTMLInputElement} */ (target).name);
    clearTimeout(timer);
    timer = setTimeout(drawEstimate, ESTIMATE_AFTER_MS);
  });
  const planned = edited?.planned_for ? localTime(new Date(1000 * edited.planned_for)) : "";
  if (edited) fill({ ...edited.settings, starts_at: planned, expected: expected(edited) }, edited);
  else
    fill({ ...SUGGESTED, ...PRESETS.regular.settings, ...(earlier && repeated(earlier)) }, earlier);

  /**
   * @param {Record<string, string>} typed
   * @returns {Asking<"create_tournament">[0]}
   */
  const asked = (typed) => ({
    // So that emptying a field takes its old value away.
    ...Object.fromEntries(settings.map((each) => [each.name, each.default])),
    ...chosenIn(settings, typed),
    name: typed.name.trim() || null,
    levels: typed.levels || null,
    password: typed.password || (locked && typed.keep === "no" ? "" : null),
    starts_at: typed.starts_at === planned ? null : universalTime(typed.starts_at),
    repeat: typed.repeat === "weekly" || typed.repeat === "never" ? typed.repeat : null,
    // Editing one night from abroad must not move the series to another zone.
    zone: edited?.weekly && !typed.repeat ? null : Intl.DateTimeFormat().resolvedOptions().timeZone,
  });

  if (edited) {
    const verb = "Save, and tell the entrants";
    return openForm("Change the tournament", [sheet], verb, async (typed) => {
      const league = touched.has("league") ? typed.league : null;
      await link.request("edit_tournament", { ...asked(typed), league, tournament: edited.id });
      await Promise.all([refresh(), refreshItsLeague()]);
    });
  }
  openForm("Plan a tournament", [sheet], "Open registration", async (typed) => {
    const { tournament } = await link.request("create_tournament", {
      ...asked(typed),
      league: typed.league || null,
      password_of: locked && typed.keep === "yes" ? locked.id : null,
    });
    await openTournament({ tournament });
  });
}

/** @param {HTMLElement[]} rows */
function grid(...rows) {
  return make("div", { class: "new-table" }, ...rows);
}

/** @returns {[string, string][]} */
function sources() {
  const earlier = [...state.tournaments.values()].sort((a, b) => b.id - a.id);
  return [
    ...Object.entries(PRESETS).map(([name, { title }]) => ({ id: name, name: title })),
    ...earlier,
  ].map(({ id, name }) => [String(id), name]);
}

/**
 * An earlier tournament's settings, to start at the same time on the next such weekday.
 * @param {TournamentDetails} earlier
 */
function repeated(earlier) {
  const values = { ...earlier.settings, expected: expected(earlier) };
  if (earlier.planned_for === null) return values;
  const start = new Date(earlier.planned_for * 1000);
  do start.setDate(start.getDate() + 7);
  while (start.getTime() < Date.now());
  return { ...values, starts_at: localTime(start) };
}

/** @param {TournamentDetails} earlier */
function expected({ players }) {
  return players > 1 ? players : EXPECTED_PLAYERS;
}

/** @param {string} local */
function universalTime(local) {
  return local && new Date(local).toISOString();
}

/** @param {number} minutes */
function duration(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours && `${hours} h`, rest && `${rest} min`].filter(Boolean).join(" ");
}
