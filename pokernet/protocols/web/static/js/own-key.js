/** @file The secret by which a regular game knows someone with no account from night to night. */

import { allTabs } from "./memory.js";

const KEY_BYTES = 16;

/** @returns {Map<string, string>} */
function keys() {
  return new Map(JSON.parse(allTabs.get("own keys") || "[]"));
}

/**
 * There is a key for each name, as two people may share a browser.
 * @param {string | null | undefined} name None for a guest, whose name is new at every login.
 */
export function slot(name) {
  return (name ?? "").trim().normalize("NFKC").toLowerCase();
}

/** @param {string | null | undefined} name */
export function keptOwnKey(name) {
  return keys().get(slot(name));
}

/** @param {string | null} name */
export function ownKey(name) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(KEY_BYTES))];
  const key = keptOwnKey(name) ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  allTabs.set("own keys", JSON.stringify([...keys().set(slot(name), key)]));
  return key;
}

/** @param {string | null} name */
export function forgetOwnKey(name) {
  allTabs.set("own keys", JSON.stringify([...keys()].filter(([each]) => each !== slot(name))));
}

/** @param {{name: string, kind: string}} person */
export function keyName({ name, kind }) {
  return kind === "guest" ? null : name;
}
