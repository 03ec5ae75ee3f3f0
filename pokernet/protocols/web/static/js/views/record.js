/** @file The record of merges and payments, and the host's ways of adding to it. */

import { button, make } from "../dom.js";
import { link, refusalIn } from "../link.js";
import { chips, moment } from "../words.js";
import { menu, openForm } from "./dialog.js";
import { complain, toast } from "./notices.js";

/** @import {Line} from "wire" */

/**
 * @typedef {object} Book
 * @property {number} game
 * @property {number} notes How many there were when it was read.
 * @property {boolean} cents
 * @property {{person: number, name: string}[]} people
 * @property {() => unknown} reread Shows it afresh.
 */

const MERGING =
  "For one person who has two rows. Their chips and debts are added together. " +
  "Everyone sees that you did it, and you can undo it.";

/**
 * Newest first.
 * @param {Line[]} lines
 * @param {Book} book
 * @param {boolean} mayUndo
 */
export function recordList(lines, book, mayUndo) {
  const items = [...lines].reverse().map((line) => {
    const [source, target] = [line.source, line.target].map((name) => make("bdi", {}, name));
    const deed =
      line.kind === "merge"
        ? [source, " was merged into ", target]
        : [source, " paid ", target, ` ${chips(line.chips, book.cents)}`];
    const undo = () =>
      link
        .request("undo", { game: book.game, number: line.number, notes: book.notes })
        .catch(complain)
        .then(book.reread);
    return make(
      "li",
      {},
      make(
        "div",
        {},
        make(line.undone_by ? "s" : "span", {}, ...deed),
        signature("By", line.by, line.when),
        line.undone_by && signature("Undone by", line.undone_by, line.undone_when ?? 0),
      ),
      mayUndo && !line.undone_by && button("Undo", undo),
    );
  });
  return make("ul", { class: "record" }, ...items);
}

/**
 * @param {string} words
 * @param {string} name
 * @param {number} when
 */
export function signature(words, name, when) {
  return make("small", {}, `${words} `, make("bdi", {}, name), `, ${moment(when)}`);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Book["people"]} people
 * @param {number} [chosen]
 */
export function personMenu(label, name, people, chosen) {
  /** @type {[number, string][]} */
  const options = people.map((each) => [each.person, each.name]);
  const row = menu(label, name, [["", "Choose"], ...options], chosen ?? "");
  row.querySelector("select")?.setAttribute("required", "");
  return row;
}

/**
 * @param {Book} book
 * @param {{person?: number, into?: number}} suggested
 */
export function openMerge(book, { person, into } = {}) {
  const rows = [
    make("p", { class: "muted small" }, MERGING),
    personMenu("This row", "person", book.people, person),
    personMenu("Is the same person as", "into", book.people, into),
  ];
  openChange("Merge two people", rows, "Merge them", book, (typed) => {
    const pair = { person: Number(typed.person), into: Number(typed.into) };
    return link.request("merge", { game: book.game, ...pair, notes: book.notes });
  });
}

/**
 * A form that adds to the record. If someone else got there first, it gives way to the news.
 * @param {string} title
 * @param {Node[]} rows
 * @param {string} verb
 * @param {Book} book
 * @param {(typed: Record<string, string>) => Promise<unknown>} change
 */
export function openChange(title, rows, verb, book, change) {
  openForm(title, rows, verb, async (typed) => {
    try {
      await change(typed);
    } catch (refusal) {
      if (refusalIn(refusal).reason !== "stale_record") throw refusal;
      toast(refusalIn(refusal).message);
    }
    // Not awaited: the form closes first, and a ledger then takes its place.
    book.reread();
  });
}
