/** @file Logging in, and staying in across reloads, drops and restarts. */

import { dropFromAddress, goHome, isOnlyReading, resumeAfter } from "./address.js";
import { fetchLastLedger } from "./last-ledger.js";
import { forgetLedgerKey } from "./ledger-key.js";
import { link, refusalIn } from "./link.js";
import { moveKey, passwordKey } from "./login-keys.js";
import { allTabs, thisTab } from "./memory.js";
import { onMessage } from "./messages.js";
import { forgetOwnKey, keptOwnKey, keyName } from "./own-key.js";
import { fetchSharedHand } from "./replays.js";
import { shouldAskName, tokenLeftBy } from "./shared-browser.js";
import { changed, forgetPerson, state } from "./state.js";
import { toast } from "./views/notices.js";

/** @import {Extras, Fields} from "wire" */

/** Reasons that time will cure. For any other, coming back unasked would be rude or futile. */
const PASSING = [
  "flood",
  "idle",
  "internal_error",
  "login_timeout",
  "not_logged_in",
  "shutting_down",
  "storage_failing",
  "too_fast",
  "too_many_connections",
];

/** @type {Fields<"login"> | null} What was typed in the login form, until it is sent. */
let typed = null;
/** Whether that still awaits its answer. A second try would find the name taken by the first. */
let isLoggingIn = false;

/** @param {Fields<"login">} credentials */
export function logIn(credentials) {
  if (isLoggingIn) return;
  isLoggingIn = true;
  typed = credentials;
  link.open();
}

/** Connect again, and take over from any other tab. */
export function playHere() {
  if (state.isAside) rest("stopped", { reason: "replaced", message: "" });
  state.isAside = false;
  link.open();
}

export async function logOut() {
  let trouble;
  try {
    await link.request("logout", { device: allTabs.get("device") || null });
  } catch (error) {
    // The server has logged the player out, though it could not store that.
    trouble = refusalIn(error);
    if (trouble.reason !== "storage_failing") throw error;
  }
  if (state.you) forgetOwnKey(keyName(state.you));
  allTabs.set("device", "");
  forgetLedgerKey();
  forgetToken();
  goHome();
  rest("login", trouble);
}

/** @param {Fields<"set_password">} passwords */
export async function setPassword(passwords) {
  // A new password ends every remembered login, this device's among them.
  const remember = Boolean(allTabs.get("device"));
  passwordAccepted(await link.request("set_password", { ...passwords, remember }));
}

onMessage("hello", (hello) => {
  state.server = hello;
  introduce();
});

onMessage("session", ({ token, you, aside }) => {
  thisTab.set("token", token);
  allTabs.set("token", token);
  if (you.kind !== "guest") allTabs.set("name", you.name);
  Object.assign(state, { phase: "in", isOffline: false, isAside: Boolean(aside), you });
  isLoggingIn = false;
});

onMessage("goodbye", turnedAway);

link.onDrop = () => {
  state.isOffline = true;
  changed();
};

export function token() {
  return thisTab.get("token") || allTabs.get("token");
}

function forgetToken() {
  const spent = token();
  for (const shelf of [thisTab, allTabs]) if (shelf.get("token") === spent) shelf.set("token", "");
  forgetPerson();
}

async function introduce() {
  const credentials = typed;
  typed = null;
  try {
    if (credentials) {
      await resumeAfter(async () => {
        passwordAccepted(await logInAsTyped(credentials));
        dropFromAddress("account", "move");
      });
    } else if (moveKey()) {
      rest("login");
    } else if (passwordKey()) {
      state.linkedName = (await link.request("check_link", { link: passwordKey() ?? "" })).name;
      rest("login");
    } else {
      // First, since the socket closes if nobody logs in.
      await fetchSharedHand();
      await comeBack();
    }
  } catch (error) {
    const refusal = refusalIn(error);
    if (refusal.reason === "offline") return;
    if (refusal.reason === "bad_link") dropFromAddress("account");
    if (credentials?.token && refusal.reason === "bad_token") {
      dropFromAddress("move");
      toast("That link has been used, or has expired.", { OK: () => {} });
      return introduce();
    }
    if (credentials || refusal.reason === "bad_link") rest("login", refusal);
    else turnedAway(refusal);
  }
}

/**
 * Someone with no account who gives the name that they had here goes on with their old login.
 * @param {Fields<"login">} credentials
 */
function logInAsTyped(credentials) {
  const token = !credentials.password && tokenLeftBy(credentials.name);
  if (!token) return logInAfresh(credentials);
  return link.request("login", { token }).catch((refusal) => {
    if (refusalIn(refusal).reason !== "bad_token") throw refusal;
    return logInAfresh(credentials);
  });
}

/**
 * On a private server, a regular game's people need no working link.
 * @param {Fields<"login">} credentials
 */
function logInAfresh(credentials) {
  return link.request("login", credentials).catch((refusal) => {
    const key = keptOwnKey(credentials.name);
    if (!key || refusalIn(refusal).reason !== "link_required") throw refusal;
    return link.request("login", { ...credentials, key });
  });
}

/** Log in with a token or, when none is left, as a remembered device. */
async function comeBack() {
  const saved = token() ? { token: token() } : { device: allTabs.get("device") };
  if ((!saved.token && !saved.device) || shouldAskName()) {
    await fetchLastLedger();
    return rest("login");
  }
  // A tab that was opened to read something does not take the table from one that is playing.
  const aside = state.isAside || (!state.you && isOnlyReading());
  try {
    await resumeAfter(() => link.request("login", { ...saved, aside }));
  } catch (error) {
    if (!["bad_token", "account_required"].includes(refusalIn(error).reason)) throw error;
    if (saved.device) allTabs.set("device", "");
    forgetToken();
    await comeBack();
  }
}

/** @param {Extras} reply */
function passwordAccepted({ device, warning }) {
  allTabs.set("device", device ?? "");
  if (warning) toast(warning, { OK: () => {} });
}

/** @param {{reason: string, message: string}} why */
function turnedAway(why) {
  if (PASSING.includes(why.reason)) link.retry();
  else rest("stopped", why);
}

/**
 * Wait for the person, with no socket open and so no deadline to miss.
 * @param {"login" | "stopped"} phase
 */
function rest(phase, { reason, message } = { reason: "", message: "" }) {
  link.close();
  isLoggingIn = false;
  Object.assign(state, { phase, isOffline: false, trouble: { reason, message } });
  changed();
}
