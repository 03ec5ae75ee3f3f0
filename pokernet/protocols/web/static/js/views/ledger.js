/** @file A cash game's ledger: while it runs, as it ends, and afterwards from the lobby. */

import { button, byId, make, refill } from "../dom.js";
import { saveFile } from "../files.js";
import { takeLastLedger } from "../last-ledger.js";
import { keptLedgerKey, keyOfUnseenEnd, noteEnd } from "../ledger-key.js";
import { link, refusalIn } from "../link.js";
import { onMessage } from "../messages.js";
import { onChange, onForget, state } from "../state.js";
import { chips, signed, timeOfDay } from "../words.js";
import { copyForChat, paymentLines, resultLines } from "./copy.js";
import { isDialogOpen, openDialog } from "./dialog.js";
import { complain } from "./notices.js";
import { openMerge, recordList } from "./record.js";
import { remarkList } from "./remarks.js";

/** @import {Ledger, Row, Total} from "wire" */

/** @typedef {{game?: number, key?: string}} Which With neither, your table's or your last. */

/** No sooner than the server's limit on reading records allows for ever. */
const REFRESH_MS = 2000;
const ONE_NIGHT = "That is for this night alone. The game's tab has what is still owed.";

const summary = make("div", { class: "form" });
const stays = make("div");
const extras = make("div", { class: "form" });
const downloader = button("Download CSV", download);
const body = make(
  "div",
  { class: "form ledger" },
  summary,
  extras,
  make("details", {}, make("summary", {}, "Every stay"), stays),
  downloader,
);
const lastLedger = button("Ledger of your last cash game", () => openLedger(last), {
  class: "last-ledger",
  hidden: true,
});
byId("tables").before(lastLedger);

/** @type {Ledger | null} */
let shown = null;
/** @type {Which} How to ask again for the one that is shown. */
let source = {};
/** @type {Which} */
let last = {};
let isRefreshDue = false;
let mayMerge = false;

/** @param {Which} which */
export function openLedger(which = {}) {
  return showLedger(which).catch(complain);
}

/**
 * Rejects with any refusal.
 * @param {Which} which
 */
export async function showLedger(which) {
  const ledger = await fetchLedger(which);
  open(ledger, which.key);
  return ledger;
}

onChange(() => {
  const ledger = ["login", "in"].includes(state.phase) && takeLastLedger();
  if (!ledger || state.phase !== "login") return;
  // After the login screen has come, as that closes any dialog.
  queueMicrotask(() => {
    open(ledger);
    // Someone who is not logged in has no socket on which to ask for more.
    downloader.hidden = true;
  });
});

// What is told to all does not say who may merge rows.
onMessage("ledger", ({ ledger }) => {
  mayMerge = false;
  open(ledger);
  fetchLedger(source).then((read) => read.game === shown?.game && draw(read), refusalIn);
});

// The server tells a login of an end that it missed. This also outlasts the login, and a restart.
onMessage("session", async ({ at_table }) => {
  const key = keyOfUnseenEnd();
  if (!key || at_table) return;
  const ledger = await fetchLedger({ key }).catch((refusal) => void refusalIn(refusal));
  if (ledger?.final && keyOfUnseenEnd() && !state.table) open(ledger, key);
});

onMessage("play", ({ events }) => {
  if (isRefreshDue || !isDialogOpen(body) || shown?.final) return;
  if (!events.some(({ type }) => type === "result" || type === "seats")) return;
  isRefreshDue = true;
  setTimeout(async () => {
    isRefreshDue = false;
    const ledger = await fetchLedger(source).catch((refusal) => void refusalIn(refusal));
    if (ledger && ledger.game === shown?.game && !shown.final) draw(ledger);
  }, REFRESH_MS);
});

// Whole lists come each time that you enter the lobby.
onMessage("lists", ({ whole }) => {
  if (!whole) return;
  link.request("last_cash_game").then(({ game }) => {
    last = game === null ? { key: keptLedgerKey() } : { game };
    lastLedger.hidden = !last.game && !last.key;
  }, refusalIn);
});

onForget(() => {
  shown = null;
  lastLedger.hidden = true;
  for (const part of [summary, extras, stays]) refill(part, null, () => []);
});

/** @param {Which} which */
async function fetchLedger(which) {
  const reply = await link.request("ledger", which);
  if ("csv" in reply) throw new Error("A ledger was asked for, not its file");
  mayMerge = reply.may_merge;
  return reply.ledger;
}

/**
 * @param {Ledger} ledger
 * @param {string} [key]
 */
function open(ledger, key) {
  source = { game: ledger.game, key };
  downloader.hidden = false;
  draw(ledger);
  openDialog(ledger.final ? "Who pays whom" : "Ledger", body);
}

/** @param {Ledger} ledger */
function draw(ledger) {
  shown = ledger;
  if (ledger.final) noteEnd(ledger.game);
  const { game, table, final, payments, totals, cents } = ledger;
  const how = final ? "is over" : "is still running. If it ended now";
  refill(summary, [game, final, totals], () => [
    make("p", { class: "muted small" }, `Game ${game} at `, make("bdi", {}, table), ` ${how}:`),
    payments.length
      ? make("ul", { class: "payments" }, ...payments.map((each) => paymentRow(each, cents)))
      : make("p", {}, "Nobody owes anything."),
    ledger.regular && make("p", { class: "muted small" }, ONE_NIGHT),
    sheet(totals, ledger),
  ]);
  const book = { ...ledger, people: totals, reread: () => openLedger(source) };
  refill(extras, [game, totals, ledger.notes, ledger.remarks, mayMerge], () => [
    remarkList(ledger),
    recordList(ledger.merges, book, mayMerge),
    copyForChat([
      ...resultLines(table, ledger.stays[0]?.began ?? 0, totals, cents),
      "",
      ...paymentLines(payments, cents),
    ]),
    mayMerge && totals.length > 1 && button("Merge two people", () => openMerge(book)),
  ]);
  refill(stays, [game, ledger.stays], () => [sheet(ledger.stays, ledger)]);
}

/**
 * @param {Ledger["payments"][number]} payment
 * @param {boolean} cents
 */
export function paymentRow({ payer, payee, chips: amount }, cents) {
  const who = make("span", {}, make("bdi", {}, payer), " pays ", make("bdi", {}, payee));
  return make("li", {}, who, " ", make("b", {}, chips(amount, cents)));
}

/**
 * @param {(Total & Partial<Row>)[]} lines
 * @param {Ledger} ledger Nobody has a stack once it is final.
 */
function sheet(lines, { final: isFinal, cents }) {
  const headings = ["Player", "Bought", "Cashed out", !isFinal && "Stack", "Net"];
  const rows = lines.map(({ name, began, ended, bought, cashed_out, stack, net }) =>
    make(
      "tr",
      {},
      make(
        "td",
        {},
        make("bdi", {}, name),
        began !== undefined &&
          make("small", {}, `${timeOfDay(began)} – ${ended ? timeOfDay(ended) : "now"}`),
      ),
      make("td", { "data-label": "Bought" }, chips(bought, cents)),
      make("td", { "data-label": "Cashed out" }, chips(cashed_out, cents)),
      !isFinal && make("td", { "data-label": "Stack" }, chips(stack, cents)),
      make("td", { "data-sign": Math.sign(net) }, signed(net, cents)),
    ),
  );
  return make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...headings.map((text) => text && make("th", {}, text)))),
    make("tbody", {}, ...rows),
  );
}

function download() {
  const { game } = source;
  return link.request("ledger", { ...source, csv: true }).then((reply) => {
    if ("csv" in reply) saveFile(`ledger_${game}.csv`, [reply.csv]);
  }, complain);
}
