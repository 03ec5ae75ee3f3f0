/** @file A login with no account lasts for weeks, and someone else may use the browser next. */

import { entryKey } from "./login-keys.js";
import { allTabs, thisTab } from "./memory.js";
import { onMessage } from "./messages.js";
import { slot } from "./own-key.js";
import { state } from "./state.js";

const MINUTE_MS = 60_000;
const LONG_GONE_MS = 10 * MINUTE_MS;

const noteVisit = () => allTabs.set("last seen", String(Date.now()));

onMessage("session", ({ you }) => {
  if (you.kind === "nick") noteVisit();
  else allTabs.set("last seen", "");
});

setInterval(() => {
  if (state.you?.kind === "nick" && thisTab.get("token") === allTabs.get("token")) noteVisit();
}, MINUTE_MS);

/** Whether a new tab should ask who this is, before it uses the browser's token. */
export function shouldAskName() {
  const seen = allTabs.get("last seen");
  // With no link, a private server's form has no place for a name alone.
  const canAsk = !state.server?.needs_link || Boolean(entryKey());
  return canAsk && !thisTab.get("token") && seen !== "" && Date.now() - Number(seen) > LONG_GONE_MS;
}

/**
 * The browser's token, if it was left by someone with this name and no account.
 * @param {string | null | undefined} name
 */
export function tokenLeftBy(name) {
  const isTheirs = allTabs.get("last seen") && slot(name) === slot(allTabs.get("name"));
  return isTheirs ? allTabs.get("token") : "";
}
