/** @file The corrections and claims that a ledger lists. */

import { button, make } from "../dom.js";
import { link } from "../link.js";
import { signed } from "../words.js";
import { openChange, signature } from "./record.js";

/** @import {Ledger} from "wire" */
/** @import {Book} from "./record.js" */

const DISOWNING =
  "Whatever that login lost from your seat moves to the player who agreed to its claim. " +
  "Everyone sees that you did this. That player or the host can undo it, and everyone sees that too.";

/**
 * @param {Ledger & Book} ledger
 * @param {number[]} mayDisown The entries of yours that were claimed.
 */
export function remarkList(ledger, mayDisown) {
  const { game, remarks, cents } = ledger;
  const items = [...remarks].reverse().map(({ name, holder, deed, by, chips, when, entry }) => {
    const what = {
      adjusted: `'s stack was corrected by ${signed(chips, cents)}`,
      claimed: "'s seat was claimed",
      taken_back: "'s seat was taken back",
    }[deed];
    const words = make("span", {}, make("bdi", {}, holder ?? name), what);
    if (holder && holder !== name) words.append(" by ", make("bdi", {}, name));
    if (holder) words.append(`, at a net of ${signed(chips, cents)}`);
    const disown = () =>
      openChange("Was it someone else?", [make("p", {}, DISOWNING)], "It was not me", ledger, () =>
        link.request("disown", { game, entry: Number(entry) }),
      );
    return make(
      "li",
      {},
      make("div", {}, words, signature(deed === "claimed" ? "Agreed by" : "By", by, when)),
      entry !== null && mayDisown.includes(entry) && button("Not me", disown),
    );
  });
  return items.length > 0 && make("ul", { class: "record" }, ...items);
}
