/** @file Leaving a table, by its button or by the browser's Back. */

import { contributeIfDue } from "../contributions.js";
import { onClick } from "../dom.js";
import { link } from "../link.js";
import { state, yourSeat } from "../state.js";
import { openForm } from "./dialog.js";
import { ask } from "./notices.js";

const WARNING = "Your hands will be folded and your blinds paid until you rejoin.";
const CASHING_OUT = "You fold any hand that you are in, and are cashed out when it ends.";

onClick("leave", leave);

export function leave() {
  // The others' next hand needs the value that you promised.
  contributeIfDue();
  if (!yourSeat()) return ask("leave");
  const warning = state.table?.buy_in_range ? CASHING_OUT : WARNING;
  return openForm("Leave this game?", [warning], "Leave the game", () => link.request("leave"));
}
