/** @file Following a shared server to a new address, where this browser has no login. */

import { button, byId } from "../dom.js";
import { Refusal } from "../link.js";
import { token } from "../session.js";
import { sha256, toHex } from "../sha256.js";
import { onChange, state } from "../state.js";
import { field, openForm } from "./dialog.js";

const ADVICE = "If the server has a new address, paste its new link here to keep your seat.";

const offer = button("I have a new link", askForLink, { class: "link" });
byId("offline").append(" ", offer);

onChange(() => {
  offer.hidden = !(state.server?.needs_link && state.you);
});

function askForLink() {
  const rows = [ADVICE, field("New link", "link", { required: true })];
  openForm("Has the server moved?", rows, "Go there", async ({ link }) => {
    const page = pageIn(link);
    const key = link.match(/[#&]key=([\w-]+)/)?.[1] ?? "";
    location.assign(`${page}#${new URLSearchParams({ move: sealedFor(page), key })}`);
    // To close the dialog would be to go back in the history, which stops the new page loading.
    await new Promise(() => {});
  });
}

/** @param {string} text Perhaps a whole message, with the link somewhere in it. */
function pageIn(text) {
  try {
    const { origin, pathname } = new URL(text.match(/https?:\/\/[^\s#]+/i)?.[0] ?? "");
    return origin + pathname.replace(/\/?$/, "/");
  } catch {
    throw new Refusal("bad_input", "That is not a link: it should begin with https://");
  }
}

/**
 * Only the true server can open this, and only if it is at that address: see sealed_tokens.py.
 * @param {string} page
 */
function sealedFor(page) {
  const secret = token();
  const pad = sha256(sha256(secret) + toHex(new TextEncoder().encode(page)));
  const sealed = BigInt(`0x${secret}`) ^ BigInt(`0x${pad.slice(0, secret.length)}`);
  const id = (state.you?.id ?? 0).toString(16).padStart(16, "0");
  return id + sealed.toString(16).padStart(secret.length, "0");
}
