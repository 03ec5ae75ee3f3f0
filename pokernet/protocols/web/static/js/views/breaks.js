/** @file Calling a break, and ending or cancelling it. */

import { button, byId, make, onClick, refill } from "../dom.js";
import { link } from "../link.js";
import { isAdmin, onChange, runningGame, state } from "../state.js";
import { menu, openForm } from "./dialog.js";
import { addToMenu } from "./menu.js";
import { ask } from "./notices.js";

addToMenu(
  () => runningGame() && isAdmin() && !state.calledBreak && "Take a break",
  () => {
    const length = breakLength("Starting after this hand, for");
    openForm("Take a break", [length], "Call the break", ({ minutes }) =>
      link.request("pause", { minutes: Number(minutes) }),
    );
  },
);

/** @param {string} label */
export function breakLength(label) {
  /** @type {[number, string][]} */
  const lengths = [2, 5, 10, 15].map((minutes) => [minutes, `${minutes} minutes`]);
  return menu(label, "minutes", lengths, 5);
}

onClick("resume", () => ask("resume"));

onChange(() => {
  byId("resume").hidden = !(isAdmin() && state.holds.includes("break"));
  const due = state.calledBreak?.clock ? null : state.calledBreak;
  refill(byId("break-due"), [due, isAdmin()], () => [
    due && make("p", {}, `A ${due.minutes}-minute break follows this hand.`),
    due && isAdmin() && button("Cancel", () => ask("resume"), { "aria-label": "Cancel the break" }),
  ]);
});
