/** @file Getting to a table: from the lobby, by an invite link, or by its address. */

import { addAddress, arriveAtTable, followTable, inAddress, page } from "./address.js";
import { claimSeat, takeClaimedName } from "./claim.js";
import { keptLedgerKey } from "./ledger-key.js";
import { link, refusalIn } from "./link.js";
import { thisTab } from "./memory.js";
import { onMessage } from "./messages.js";
import { regulars, showRegular } from "./regulars.js";
import { onForget, state } from "./state.js";
import { chipsOnOffer, openBuyIn } from "./views/buy-in.js";
import { field, openForm } from "./views/dialog.js";
import { leave } from "./views/leaving.js";
import { showLedger } from "./views/ledger.js";
import { ask, complain, toast } from "./views/notices.js";

/**
 * This tab's last table, for a reload or Forward. The server keeps no place for a spectator.
 * @typedef {object} Visit
 * @property {number} [table]
 * @property {string} [key] That of the link by which you came to watch.
 * @property {number | null} [tournament]
 * @property {boolean} [isWatching]
 * @property {boolean} [isOver]
 */

/** @type {() => Visit} */
const lastVisit = () => JSON.parse(thisTab.get("visit") || "{}");

/** @param {Visit} facts */
function noteVisit(facts) {
  const last = lastVisit();
  thisTab.set("visit", JSON.stringify({ ...(last.table === facts.table && last), ...facts }));
}

addAddress("table", {
  isOpen: (table) => state.table?.id === Number(table),
  open: (table, key) => reach(Number(table), key),
  async close() {
    // Only Back takes the address away from a table that you are still at.
    if (!state.table || inAddress("table")) return;
    await leave();
    followTable();
  },
});

/** @param {boolean} qr Whether a QR code is wanted too. */
export async function askForInvite(qr = false) {
  return await link.request("invite_key", { page, qr });
}

/** Whether the address is a table's invite link. */
export function isInvited() {
  return Boolean(inAddress("table") && inAddress("key"));
}

/**
 * @param {number} table
 * @param {string} [key]
 */
async function reach(table, key) {
  if (key) {
    const [invited, name] = [{ table, key }, takeClaimedName()];
    const joinAnew = { [`Join as ${state.you?.name}`]: () => accept(invited) };
    await (name ? claimSeat({ ...invited, name }, joinAnew) : accept(invited));
    return;
  }
  const visit = lastVisit();
  if (visit.table !== table) return accept({ table });
  if (visit.isWatching) await enter("watch", table, visit.key);
  // A seat that went while you were away is not taken again unasked.
  else if (visit.isOver) await accept({ table });
  if (!state.table && !state.isOffline) await endVisit();
}

function endVisit() {
  const { table, tournament } = lastVisit();
  noteVisit({ table, isOver: true });
  return followTable(tournament ? ["tournament", tournament] : undefined);
}

/** @param {{table: number, key?: string}} invited */
async function accept(invited) {
  try {
    await link.request("join", invited);
  } catch (refusal) {
    const { reason } = refusalIn(refusal);
    if (regulars.games.some(({ table, barred }) => table === invited.table && barred)) {
      await showRegular(invited).catch(complain);
    } else if (reason === "already_started" || reason === "table_full") {
      if (await enter("watch", invited.table, invited.key)) {
        const why =
          state.table?.state === "waiting" ? "The table is full" : "The game began without you";
        toast(`${why}, so you are watching.`);
      }
    } else if (reason === "bad_amount" && (!state.table || state.isSpectator)) {
      await approachCashTable(invited.table, invited.key);
    } else if (reason === "no_such_table" || reason === "barred") {
      // A cash table's link leads on to its regular game, or else to its ledger.
      await showRegular(invited).catch(async (why) => {
        const key = keptLedgerKey(invited.table) ?? invited.key;
        const ledger = key ? await showLedger({ key }).catch((no) => void refusalIn(no)) : null;
        // If the game goes on, they must also hear why they are not at it.
        if (!ledger?.final) complain(refusalIn(why).reason === reason ? why : refusal);
      });
    } else if (reason === "bad_table_password" && !invited.key) {
      askForPassword("join", invited.table);
    } else if (reason !== "already_seated" && reason !== "bad_amount") {
      complain(refusal);
    } else if (state.table?.id !== invited.table) {
      toast("That link is to another table.", {
        "Leave for it": async () => (await ask("leave")) && accept(invited),
        "Stay here": () => {},
      });
    }
  }
}

/** A key to the ledger of the table that you watch, if you have played there or have its link. */
export function watchersKey() {
  return keptLedgerKey(state.table?.id) ?? lastVisit().key;
}

/**
 * Sit or watch, asking for the table's password if it takes one.
 * @param {"join" | "watch"} how
 * @param {number} table
 * @param {string} [key]
 */
export async function enter(how, table, key) {
  try {
    await link.request(how, { table, key });
    if (how === "watch" && key) noteVisit({ table, key });
    return true;
  } catch (refusal) {
    if (refusalIn(refusal).reason === "bad_table_password") {
      askForPassword(how, table);
    } else if (refusalIn(refusal).reason === "bad_amount") {
      await approachCashTable(table, key);
    } else {
      complain(refusal);
    }
    return false;
  }
}

/**
 * @param {"join" | "watch"} how
 * @param {number} table
 */
function askForPassword(how, table) {
  const password = field("Table password", "password", { type: "password", required: true });
  openForm("This table has a password", [password], "Enter", (typed) =>
    link.request(how, { table, ...typed }),
  );
}

/**
 * A chair is chosen while watching. Where that cannot be done, go straight to the buy-in.
 * @param {number} table
 * @param {string} [key]
 */
async function approachCashTable(table, key) {
  const about = (await chipsOnOffer(table, key))?.table;
  if (about?.watchable && about.seated < about.seats) await enter("watch", table, key);
  else if (about) await openBuyIn(table, { key });
}

onMessage("admitted", ({ table: { id, tournament }, spectator }) => {
  noteVisit({ table: id, tournament, isWatching: spectator, isOver: false });
  // Once the other handlers have put the table in the state.
  queueMicrotask(arriveAtTable);
});
onMessage("removed", () => queueMicrotask(endVisit));
onForget(() => thisTab.set("visit", ""));
