/** @file The way to your seat, for as long as a tournament is dealing you in without you. */

import { button, make, refill } from "../dom.js";
import { onChange, state, yourSeat } from "../state.js";
import { entered, fetchEntered, goToSeat, isShown, opened } from "../tournament.js";
import { openForm } from "./dialog.js";

/** So that it goes once you have been blinded off. */
const REFRESH_MS = 10_000;

const bar = make("div", { class: "banner seat-waiting", role: "alert", hidden: true });
document.body.append(bar);

setInterval(() => bar.hidden || fetchEntered(), REFRESH_MS);

onChange(() => {
  const here = isShown() ? opened.details?.id : !state.isSpectator && state.table?.tournament;
  const due = [...entered.values()].find(
    ({ tournament, you }) => you?.table && tournament.id !== here,
  )?.tournament;
  bar.hidden = !due || state.phase !== "in" || state.isAside;
  refill(bar, [due?.id], () =>
    due
      ? [
          make("p", {}, make("bdi", {}, due.name), " is dealing you in."),
          button("Go to my seat", () => go(due.id)),
        ]
      : [],
  );
});

/** @param {number} tournament */
function go(tournament) {
  if (!yourSeat()) return goToSeat(tournament);
  const warning = state.table?.buy_in_range
    ? "You fold any hand that you are in here, and are cashed out."
    : "Your hands here will be folded and your blinds paid.";
  return openForm("Leave this game?", [warning], "Leave the game", () => goToSeat(tournament));
}
