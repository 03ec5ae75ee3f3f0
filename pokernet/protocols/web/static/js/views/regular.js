/** @file A regular game's page, which its link opens between nights, and the ways to it. */

import { isInFront } from "../address.js";
import { button, byId, make, onClick, refill, setText } from "../dom.js";
import { link } from "../link.js";
import {
  closeRegular,
  fetchRegulars,
  refreshRegular,
  regularHere,
  regulars,
  showRegular,
} from "../regulars.js";
import { enter } from "../seating.js";
import { onChange, state } from "../state.js";
import { blinds, chips } from "../words.js";
import { openForm } from "./dialog.js";
import { linkBox } from "./invite.js";
import { addToMenu } from "./menu.js";
import { ask, complain } from "./notices.js";
import { personMenu } from "./record.js";
import { addScreen, keepFresh } from "./screens.js";
import { tabPanels } from "./tab.js";

/** @import {Regular, WholeTab} from "wire" */

/** How often the page looks for a night that has opened, or a payment that was ticked off. */
const REFRESH_MS = 10_000;
const REMOVING =
  "They keep their row and their debts, and see only those. The link changes: the old one " +
  "still works for the game's other people, but newcomers need the new one.";
const STRANGERS =
  "Only those who have played see the tab. If you have, log in, or come from the same browser " +
  "under the same name. Failing that, sit down next time, and the host can merge your rows.";
const DELETING = "Its link and its tab go for good. Each night keeps its ledger.";

const list = make("ul", { class: "tables" });
const section = make(
  "section",
  { hidden: true, "aria-label": "Your regular games" },
  make("h2", { class: "heading" }, "Your regular games"),
  list,
);
document.querySelector("#lobby .hero")?.after(section);

addScreen({
  id: "regular",
  isWanted: () => state.phase === "in" && isInFront("regular"),
  landing: "#regular-heading",
  title: () => [regulars.open?.game.name],
});

onClick("regular-back", closeRegular);
addToMenu(
  () => regularHere() && "The tab",
  () => state.table && showRegular({ table: state.table.id }).catch(complain),
);

keepFresh("regular", REFRESH_MS, refreshRegular);
keepFresh("lobby", REFRESH_MS, () => regulars.games.length && fetchRegulars());

onChange(() => {
  section.hidden = !regulars.games.length;
  refill(list, regulars.games, () => regulars.games.map(lobbyRow));
  const { open } = regulars;
  const [game, tab, isThere] = [open?.game, open?.tab, state.table?.id === open?.game.table];
  setText("regular-heading", game?.name ?? "");
  refill(byId("regular-night"), [game, isThere], () => (game ? night(game, isThere) : []));
  refill(byId("tab"), [game, tab], () => (game && tab ? tabPanels(game, tab) : []));
  byId("regular-hosting").hidden = !game?.key || !tab;
  refill(byId("regular-hosting"), [game, tab?.people], () =>
    game && tab ? keeping(game, tab) : [],
  );
});

/** @param {Regular} game */
function about(game) {
  return [`Blinds ${blinds(game.blinds, game.cents)} · hosted by `, make("bdi", {}, game.host)];
}

/** @param {Regular} game */
function lobbyRow(game) {
  const show = () => showRegular({ table: game.table }).catch(complain);
  return make(
    "li",
    { class: "panel regular-row" },
    make(
      "div",
      { class: "about" },
      make("h3", {}, make("bdi", {}, game.name)),
      make("p", {}, ...about(game)),
    ),
    make("div", { class: "ways" }, button("The tab", show), wayIn(game)),
  );
}

/** @param {Regular} game */
function wayIn({ table, open, hosting, barred, key }) {
  const primary = { class: "primary" };
  if (open) {
    const join = () => enter("join", table, key ?? regulars.open?.way.key);
    return !barred && button("Go to the table", join, primary);
  }
  return hosting && button("Open the next night", () => ask("open_night", { table }), primary);
}

/**
 * @param {Regular} game
 * @param {boolean} isThere
 */
function night(game, isThere) {
  return [
    make("p", { class: "muted small" }, "A regular game. ", ...about(game)),
    make("p", { role: "status" }, standing(game)),
    !isThere && wayIn(game),
    !game.member && make("p", { class: "muted small" }, STRANGERS),
  ];
}

/** @param {Regular} game */
function standing({ barred, open, hosting, buy_in, cents }) {
  if (barred) return "The host has removed you from this game.";
  if (open) return "A night is open.";
  if (hosting) return `No night is open. You would sit down with ${chips(buy_in, cents)}.`;
  return "No night is open. This same link leads to the table when one is.";
}

/**
 * @param {Regular} game
 * @param {WholeTab} tab
 */
function keeping(game, tab) {
  const { table, hosting, open } = game;
  const letIn = async (/** @type {number} */ person) => {
    await ask("set_removed", { table, person, removed: false });
    await refreshRegular();
  };
  const removed = game.removed.map(([person, name]) =>
    make(
      "li",
      {},
      make("span", {}, make("bdi", {}, name), " is removed"),
      button("Let back in", () => letIn(person)),
    ),
  );
  return [
    make("h2", { class: "heading" }, "The link, for every night"),
    ...linkBox("The game's link", game.link ?? null, { table: String(table), key: game.key ?? "" }),
    removed.length > 0 && make("ul", { class: "record" }, ...removed),
    hosting &&
      !open &&
      make(
        "div",
        { class: "row" },
        button("Remove someone", () => openRemoval(game, tab)),
        button("Delete this game", () => openDeletion(table)),
      ),
  ];
}

/**
 * @param {Regular} game
 * @param {WholeTab} tab
 */
function openRemoval({ table, removed }, { people, you }) {
  const gone = new Map(removed);
  const others = people.filter(({ person }) => person !== you && !gone.has(person));
  const rows = [REMOVING, personMenu("Who", "person", others)];
  openForm("Remove someone?", rows, "Remove them", ({ person }) =>
    link
      .request("set_removed", { table, person: Number(person), removed: true })
      .then(refreshRegular),
  );
}

/** @param {number} table */
function openDeletion(table) {
  openForm("Delete this game?", [DELETING], "Delete it", async () => {
    await link.request("delete_game", { table });
    closeRegular();
  });
}
