/** @file A regular game's tab: who still owes whom, the results, and the record. */

import { button, make } from "../dom.js";
import { link } from "../link.js";
import { refreshRegular } from "../regulars.js";
import { asTyped } from "../words.js";
import { copyForChat, paymentLines, resultLines } from "./copy.js";
import { numberField } from "./dialog.js";
import { paymentRow } from "./ledger.js";
import { openChange, openMerge, personMenu, recordList } from "./record.js";
import { nets } from "./tab-nets.js";

/** @import {Debt, Regular, WholeTab} from "wire" */
/** @import {Child} from "../dom.js" */

/**
 * @param {Regular} game
 * @param {WholeTab} tab
 */
export function tabPanels(game, tab) {
  const book = bookOf(game, tab);
  const mayMerge = game.hosting && tab.people.length > 1;
  return [
    ...(game.hosting ? namesakes(game, tab) : []),
    panel("Still owed", ...owed(game, tab)),
    tab.nights.length > 0 && panel("Results", ...nets(tab, game.cents)),
    (mayMerge || tab.record.length > 0) &&
      panel(
        "On the record",
        mayMerge &&
          make(
            "div",
            { class: "row" },
            button("Record a payment", () => openPayment(game, tab)),
            button("Merge two people", () => openMerge(book)),
          ),
        recordList(tab.record, book, game.hosting),
      ),
  ];
}

/**
 * @param {string} title
 * @param {Child[]} contents
 */
function panel(title, ...contents) {
  const heading = make("h2", { class: "heading" }, title);
  return make("section", { class: "panel form", "aria-label": title }, heading, ...contents);
}

/**
 * @param {Regular} game
 * @param {WholeTab} tab
 */
function bookOf({ cents }, { game, notes, people }) {
  return { game, notes, people, cents, reread: refreshRegular };
}

/**
 * @param {WholeTab} tab
 * @param {number} person
 */
function nameIn(tab, person) {
  return tab.people.find((each) => each.person === person)?.name ?? "";
}

/**
 * @param {Regular} game
 * @param {WholeTab} tab
 */
function owed(game, tab) {
  const payments = tab.debts.map(({ payer, payee, chips }) => ({
    payer: nameIn(tab, payer),
    payee: nameIn(tab, payee),
    chips,
  }));
  const items = tab.debts.map((debt, at) => {
    const { payer, payee } = payments[at];
    const row = paymentRow(payments[at], game.cents);
    row.classList.toggle("own", [debt.payer, debt.payee].includes(tab.you));
    if (game.hosting || debt.payee === tab.you) {
      const label = { "aria-label": `Tick off: ${payer} has paid ${payee}` };
      row.append(button("Tick off", () => openPayment(game, tab, debt), label));
    }
    return row;
  });
  const last = tab.nights.at(-1);
  const results = last?.nets.map(([person, net]) => ({ name: nameIn(tab, person), net })) ?? [];
  results.sort((a, b) => b.net - a.net);
  return [
    items.length
      ? make("ul", { class: "payments" }, ...items)
      : make("p", {}, game.barred ? "You are square." : "Nobody owes anything."),
    game.open && make("p", { class: "muted small" }, "The open night counts once it has ended."),
    last &&
      !game.barred &&
      copyForChat([
        ...resultLines(game.name, last.began, results, game.cents),
        "",
        "Still owed, over all nights:",
        ...paymentLines(payments, game.cents),
      ]),
  ];
}

/**
 * @param {Regular} game
 * @param {WholeTab} tab
 * @param {Debt} [debt] Without one, the host says who paid whom.
 */
function openPayment(game, tab, debt) {
  const [payer, payee] = debt ? [nameIn(tab, debt.payer), nameIn(tab, debt.payee)] : [];
  const rows = debt
    ? [make("p", {}, make("bdi", {}, payer), " has paid ", make("bdi", {}, payee), ".")]
    : [
        personMenu("Who paid", "payer", tab.people),
        personMenu("Who was paid", "payee", tab.people),
      ];
  const amount = numberField("Amount", "amount", debt ? asTyped(debt.chips, game.cents) : "");
  openChange("A payment", [...rows, amount], "It is paid", bookOf(game, tab), (typed) =>
    link.request("tick_off", {
      table: game.table,
      payer: debt?.payer ?? Number(typed.payer),
      payee: debt?.payee ?? Number(typed.payee),
      amount: typed.amount,
      notes: tab.notes,
    }),
  );
}

/**
 * Asks the host about each newcomer with a name that was taken, who is often a friend's new phone.
 * @param {Regular} game
 * @param {WholeTab} tab
 */
function namesakes(game, tab) {
  const known = new Set(tab.nights.slice(0, -1).flatMap(({ nets }) => nets.map(([who]) => who)));
  return tab.people.map(({ person, name }) => {
    const typed = name.match(/^(.+) \(\d+\)$/)?.[1].toLowerCase();
    const first = tab.people.find((each) => each.name.toLowerCase() === typed);
    if (!first || known.has(person) || tab.record.some((line) => line.source === name)) return null;
    const merge = () => openMerge(bookOf(game, tab), { person, into: first.person });
    const [later, earlier] = [name, first.name].map((each) => make("bdi", {}, each));
    const question = make("p", {}, "Is ", later, " just ", earlier, " on another device?");
    return make("div", { class: "banner" }, question, button("Merge", merge));
  });
}
