/** @file Continuing on another device: making the link, and arriving by it. */

import { dropFromAddress, page } from "../address.js";
import { button, byId, make, refill } from "../dom.js";
import { link } from "../link.js";
import { moveKey } from "../login-keys.js";
import { allTabs } from "../memory.js";
import { logIn } from "../session.js";
import { onChange, state } from "../state.js";
import { openDialog } from "./dialog.js";
import { drawing, linkBox } from "./invite.js";
import { addToMenu } from "./menu.js";
import { complain } from "./notices.js";

export const CONTINUE = "Continue on another device";
const ADVICE =
  "Open this on your other device, and this one is logged out. It works once, for 10 minutes. " +
  "Show it to nobody: whoever opens it plays as you.";

const arrival = make("div", { class: "panel form" });
byId("login-form").after(arrival);

addToMenu(() => CONTINUE, openMove);

export async function openMove() {
  const pass = await link.request("move_login", { page }).catch(complain);
  if (!pass) return;
  const code = pass.qr && make("div", { class: "qr" }, drawing(pass.qr, "your link"));
  const box = linkBox("Your link", pass.link ?? null, { move: pass.token }, null, "Copied.");
  openDialog(CONTINUE, make("div", { class: "form" }, make("p", {}, ADVICE), code, ...box));
}

// It takes a tap, since a link that somebody else made would cost this browser its own login.
onChange(() => {
  const token = state.phase === "login" && moveKey();
  byId("login-form").hidden = Boolean(token);
  arrival.hidden = !token;
  refill(arrival, token, () => {
    if (!token) return [];
    const name = allTabs.get("token") && allTabs.get("name");
    const stay = () => {
      dropFromAddress("move");
      link.open();
    };
    return [
      make("p", {}, "This link moves a login from another device or address to this one."),
      name && make("p", {}, `This browser is then no longer logged in as ${name}.`),
      button("Continue here", () => logIn({ token }), { class: "primary large" }),
      button("Cancel", stay),
    ];
  });
});
