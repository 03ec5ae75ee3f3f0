/** @file Chat and notices, and the lines that the page adds among them. */

import { onMessage } from "../messages.js";
import { state } from "../state.js";
import { toast } from "../views/notices.js";

/** @import {ChatLine} from "../state.js" */

const CHAT_LINES = 200;
/** These stay until they are read, as someone's evening depends on them. */
const LASTING = ["entry_changed", "entry_cancelled", "your_seat_went"];
/** A view of their own shows these. */
const SHOWN_ELSEWHERE = [
  "your_seat_claimed",
  "claims_seat",
  "claim_backed",
  "seat_waiting",
  "deal_priced",
];

onMessage("chat", ({ scope, from, to, text, reaction }) => {
  const isYours = from.id === state.you?.id;
  const whisper = isYours ? `to ${to?.name}` : "whispers";
  const aside = scope === "whisper" ? whisper : "";
  if (scope === "lobby") append(state.lobbyChat, { from, text });
  else if (!state.table) append(state.lobbyChat, { from, text, aside });
  if (state.table) {
    append(state.tableChat, { from, text, aside: scope === "lobby" ? "in the lobby" : aside });
    state.hasUnreadChat ||= !isYours && !reaction && scope !== "lobby";
  }
});

onMessage("notice", ({ text, routine, kind }) => {
  note(text);
  if (routine || SHOWN_ELSEWHERE.includes(kind ?? "")) return;
  toast(text, LASTING.includes(kind ?? "") ? { OK: () => {} } : {});
});

onMessage("announcement", ({ text, urgent }) => {
  note(text);
  toast(text, urgent ? { OK: () => {} } : {});
});

/** @param {string} text */
export function note(text) {
  append(state.table ? state.tableChat : state.lobbyChat, { text });
}

/**
 * @param {ChatLine[]} lines
 * @param {ChatLine} line
 */
function append(lines, line) {
  lines.push(line);
  lines.splice(0, lines.length - CHAT_LINES);
}
