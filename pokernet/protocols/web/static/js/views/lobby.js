/** @file The lobby: tables, players and chat. */

import { button, byId, listIn, make, onClick, refill, setText, symbol, unseen } from "../dom.js";
import { enter } from "../seating.js";
import { onChange, state } from "../state.js";
import { blinds, capitalised, chips, count, joined } from "../words.js";
import { openAccount } from "./account.js";
import { avatar } from "./avatar.js";
import { face } from "./cards.js";
import { chatBox } from "./chat.js";
import { levelMenu } from "./computers.js";
import { openNewTable, playComputers } from "./new-table.js";
import { addScreen } from "./screens.js";
import { openStandings } from "./standings.js";

/** @import {Person, Summary} from "wire" */

const chat = chatBox(byId("lobby-chat"), "lobby");
const showTables = listIn(byId("tables"), tableRow);
const showPlayers = listIn(byId("players"), playerRow);

addScreen({
  id: "lobby",
  isWanted: () => state.phase === "in" && !state.isAside,
  landing: "#lobby-heading",
});

byId("hero-cards").append(...["Qd", "Kh", "As"].map((card) => face(card)));
byId("quick-play").after(levelMenu());
onClick("quick-play", playComputers);
onClick("open-new-table", openNewTable);
onClick("open-standings", openStandings);
onClick("open-account", openAccount);

onChange(() => {
  const { you, totals } = state;
  if (!you || state.table) return;
  const kept = state.keptTables.filter(({ id }) => !state.tables.has(id));
  const tables = [...kept, ...state.tables.values()];
  const players = [...state.players.values()];
  showTables(tables.sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)) || a.id - b.id));
  showPlayers(players.sort((a, b) => a.name.localeCompare(b.name)));
  byId("no-tables").hidden = tables.length > 0;
  setText("table-count", share(tables.length, Math.max(tables.length, totals.tables)));
  setText("player-count", share(players.length, totals.players));
  refill(byId("open-account"), you, () => [
    avatar(you.name),
    unseen("Your account: "),
    make("bdi", {}, you.name),
  ]);
  chat.show(state.lobbyChat);
});

/**
 * @param {number} listed
 * @param {number} total
 */
function share(listed, total) {
  return listed < total ? `${listed} of ${count(total)}` : count(total);
}

/** @param {Summary} table */
function isOpen(table) {
  return (table.state === "waiting" || table.buy_in_range !== null) && table.seated < table.seats;
}

/** @param {Summary} table */
function tableRow(table) {
  const isYours = table.state === "running" && state.stacksAt.includes(table.id);
  const facts = [
    state.keptTables.includes(table) && (table.seated ? "Private" : "Kept for you"),
    table.variant !== "NLHE" && capitalised(table.variant_title),
    table.buy_in_range
      ? `Cash, buy-in ${table.buy_in_range.map((end) => chips(end, table.cents)).join(" to ")}`
      : `${chips(table.chips)} chips`,
    `Blinds ${blinds(table.blinds, table.cents)}`,
    table.kind !== "normal" && capitalised(table.kind),
  ];
  const dots = Array.from({ length: table.seats }, (_, seat) =>
    make("i", { class: seat < table.seated && "taken" }),
  );
  /** @type {(label: string, how: "join" | "watch") => HTMLElement} */
  const way = (label, how) =>
    button(label, () => enter(how, table.id), {
      class: how === "join" && "primary",
      "aria-label": `${label} ${table.name}`,
    });
  return make(
    "li",
    { class: "panel" },
    make(
      "div",
      { class: "about" },
      make(
        "h3",
        {},
        make("bdi", {}, table.name),
        table.password && symbol("icon-lock"),
        table.password && unseen(", with a password"),
      ),
      make("p", {}, joined(facts)),
    ),
    make(
      "div",
      { class: isOpen(table) ? "occupancy open" : "occupancy" },
      make("span", { class: "dots" }, ...dots),
      `${table.seated} of ${table.seats} · ${table.state === "waiting" ? "waiting" : "playing"}`,
    ),
    make(
      "div",
      { class: "ways" },
      isYours && way("Rejoin", "join"),
      !isYours && isOpen(table) && way("Join", "join"),
      !isYours && !isOpen(table) && table.buy_in_range && way("Wait for a seat", "join"),
      !isYours && !isOpen(table) && table.watchable && way("Watch", "watch"),
    ),
  );
}

/** @param {Person} player */
function playerRow(player) {
  const label = [avatar(player.name), unseen("Whisper to "), make("bdi", {}, player.name)];
  const attributes = { title: `Whisper to ${player.name}` };
  return make(
    "li",
    {},
    button(label, () => chat.whisperTo(player), attributes),
  );
}
