/** @file Claiming your seat from a new device, where the login form finds your name taken. */

import { inAddress } from "./address.js";
import { button, byId, make } from "./dom.js";
import { link, refusalIn } from "./link.js";
import { entryKey } from "./login-keys.js";
import { isInvited } from "./seating.js";
import { logIn } from "./session.js";
import { onChange, state } from "./state.js";
import { toast } from "./views/notices.js";

const form = /** @type {HTMLFormElement} */ (byId("login-form"));
const offer = make(
  "div",
  { class: "form" },
  make("p", { class: "muted small" }, "Were you playing under that name on another device?"),
  button("That's me: claim my seat", logInToClaim),
);
byId("login-error").after(offer);

/** The name whose seat is to be claimed, once the login is done. */
let claimed = "";

onChange(() => {
  const isTaken = state.phase === "login" && state.trouble.reason === "name_taken";
  offer.hidden = !(isTaken && (isInvited() || inAddress("tournament")));
  if (isTaken) claimed = "";
});

function logInToClaim() {
  const typed = new FormData(form);
  const name = String(typed.get("name")).trim();
  state.trouble.reason = "";
  claimed = name;
  const server_password = typed.get("server_password")?.toString();
  logIn({ name, numbered: true, server_password, key: entryKey() });
}

/** The name whose seat you logged in to claim, if any. It is given only once. */
export function takeClaimedName() {
  const name = claimed;
  claimed = "";
  return name;
}

/**
 * @param {{table: number, name: string, key?: string, password?: string}} claim
 * @param {Record<string, () => unknown>} otherwise What else can be done, if it is refused.
 */
export function claimSeat(claim, otherwise = { OK: () => {} }) {
  return link.request("claim", claim).then(
    () => state.table || toast("You have asked for that seat."),
    (refusal) =>
      toast(`${refusalIn(refusal).message}.`, {
        "Try again": () => void claimSeat(claim, otherwise),
        ...otherwise,
      }),
  );
}
