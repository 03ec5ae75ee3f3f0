/** @file Your regular games, and the one whose page is open. */

import { addAddress, arriveAt, goBackFrom, page } from "./address.js";
import { link, refusalIn } from "./link.js";
import { thisTab } from "./memory.js";
import { onMessage } from "./messages.js";
import { keyName, ownKey } from "./own-key.js";
import { changed, onForget, state } from "./state.js";

/** @import {Regular, WholeTab} from "wire" */

/** @typedef {{table: number, key?: string}} Way The key is that of the link that was followed. */

export const regulars = {
  /** @type {Regular[]} */
  games: [],
  /** @type {{way: Way, game: Regular, tab: WholeTab | null} | null} */
  open: null,
};

addAddress("regular", {
  isOpen: (table) => regulars.open?.way.table === Number(table),
  open(table, key) {
    // The address has no key, which a newcomer to the game needs again after a reload.
    const last = JSON.parse(thisTab.get("regular") || "{}");
    return showRegular(last.table === Number(table) && !key ? last : { table: Number(table), key });
  },
  close() {
    regulars.open = null;
    fetchRegulars();
  },
});

/** The game that your table is a night of, if you are one of its people. */
export function regularHere() {
  return regulars.games.find(({ table }) => table === state.table?.id);
}

/** This also lets each game know this login and this browser. */
export async function fetchRegulars(you = state.you) {
  if (!you) return;
  const asking = link.request("regular_games", { own_key: ownKey(keyName(you)) });
  await asking.then(({ games }) => {
    regulars.games = games;
    changed();
  }, refusalIn);
}

/**
 * Rejects with any refusal.
 * @param {Way} way
 */
export async function showRegular(way) {
  const fetched = await fetchPage(way);
  regulars.open = fetched;
  thisTab.set("regular", JSON.stringify(way));
  arriveAt("regular", way.table);
}

/** Read the open page again. It closes if the game is gone, or its link has changed. */
export async function refreshRegular() {
  const was = regulars.open;
  if (!was) return;
  try {
    const fetched = await fetchPage(was.way);
    if (regulars.open?.way === was.way) regulars.open = fetched;
  } catch (refusal) {
    if (refusalIn(refusal).reason.startsWith("no_such")) closeRegular();
  }
  changed();
}

export function closeRegular() {
  goBackFrom("regular");
}

/** @param {Way} way */
async function fetchPage(way) {
  const { game } = await link.request("regular_game", { ...way, page });
  const tab = game.member ? await link.request("tab", { table: way.table }) : null;
  return { way, game, tab };
}

/** @type {number | undefined} The table that you were last admitted to. */
let lastTable;

// Before any link is followed, so that its table knows who has come.
onMessage("session", ({ you }) => void fetchRegulars(you));

onMessage("admitted", ({ table }) => {
  lastTable = table.id;
  if (table.settings.format === "cash") fetchRegulars();
});

onMessage("notice", ({ kind }) => {
  if (kind === "made_regular") fetchRegulars();
});

// The page opens at once, so that the night's ledger comes up over it.
onMessage("removed", ({ why }) => {
  const game = regulars.games.find(({ table }) => table === lastTable);
  if (!game) return;
  fetchRegulars();
  if (why !== "table closed") return;
  regulars.open = { way: { table: game.table }, game: { ...game, open: false }, tab: null };
  arriveAt("regular", game.table);
  refreshRegular();
});

onForget(() => {
  Object.assign(regulars, { games: [], open: null });
  thisTab.set("regular", "");
});
