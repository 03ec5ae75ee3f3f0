/** @file The corrections and claims that a ledger lists. */

import { make } from "../dom.js";
import { signed } from "../words.js";
import { signature } from "./record.js";

/** @import {Ledger} from "wire" */

/** @param {Ledger} ledger */
export function remarkList({ remarks, cents }) {
  const items = [...remarks].reverse().map(({ name, holder, deed, by, chips, when }) => {
    const isClaim = deed === "claimed";
    const what = {
      adjusted: `'s stack was corrected by ${signed(chips, cents)}`,
      claimed: "'s seat was claimed",
      taken_back: "'s seat was taken back",
    }[deed];
    const words = make("span", {}, make("bdi", {}, holder ?? name), what);
    if (holder && holder !== name) words.append(" by ", make("bdi", {}, name));
    if (holder) words.append(`, at a net of ${signed(chips, cents)}`);
    return make(
      "li",
      {},
      make("div", {}, words, signature(isClaim ? "Agreed by" : "By", by, when)),
    );
  });
  return items.length > 0 && make("ul", { class: "record" }, ...items);
}
