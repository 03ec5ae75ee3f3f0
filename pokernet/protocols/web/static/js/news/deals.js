/** @file The proof of each hand: checks the play as the page shows it, and adds your randomness. */

import { awaitNext, countHand, judge, noteLeavers, notePlayWithoutYou } from "../announcements.js";
import {
  contributeIfDue,
  promiseAnew,
  promiseOnLogin,
  requestContributing,
} from "../contributions.js";
import { countMove, record, saveRecord, warning } from "../deal-record.js";
import { onMessage } from "../messages.js";
import { Caught, insist, Proof } from "../proof.js";
import { sha256 } from "../sha256.js";
import { onForget, state } from "../state.js";

/** @import {Doubt, SeenHand, Sitter} from "../deal-record.js" */
/** @import {HashedDeal} from "../proof.js" */
/** @import {Fields, NewHand, PlayEvent} from "wire" */

const NO_PROOF = "A hand came with no proof.";

/** @type {{proof?: Proof, seen: SeenHand, doubts: Doubt[]} | null} The hand on show. */
let latest = null;
/** @type {HashedDeal | null} The proof of the hand that is about to be told. */
let coming = null;
/** @type {Sitter[][]} Each seating that the page has shown since the latest hand began. */
let seatings = [];

export function latestHand() {
  return latest;
}

/** A failure stays on show for as long as the tab is open, whatever the hands after it are like. */
export function verdict() {
  if (record.failure) return "failed";
  if (!latest) return null;
  if (warning()) return "wary";
  return latest.doubts.length ? "fixed" : "yours";
}

onForget(() => {
  latest = null;
});

onMessage("session", ({ aside }) => {
  // A promise from here would replace that of the tab that is playing.
  if (aside) return;
  noteLeavers([]);
  promiseOnLogin();
});

onMessage("removed", () => {
  noteLeavers([]);
  promiseAnew();
});

onMessage("admitted", () => {
  // Hands may have been missed, so the next need not follow from the last.
  latest = coming = null;
  seatings = [];
});

onMessage("deal", (deal) => {
  // The slowest check is begun here, as the hand's own message has the deal to draw.
  coming = { ...deal, hash: sha256(String(deal.hashes)) };
});

document.addEventListener("visibilitychange", contributeIfDue);

/** @param {Fields<"move">} move */
export function sendMove(move) {
  if (latest) countMove(latest.seen, move.action);
  return requestContributing(move);
}

/**
 * Check an event before it is drawn.
 * @param {PlayEvent} event
 * @param {{catch_up?: boolean, salts?: Record<string, string>}} message The one that it came in.
 */
export function checkEvent(event, { catch_up, salts }) {
  try {
    if (event.type === "hand") begin(event, Boolean(catch_up));
    else follow(event, salts ?? {});
  } catch (error) {
    // A message that upsets the checks must not get past them.
    const fault = error instanceof Caught ? error.message : "The server sent nonsense.";
    const hand = event.type === "hand" ? event.number : (state.game?.hand ?? 0);
    record.failure ??= { hand, fault };
  }
  // For a player who has had no move to send it with.
  if (event.type === "result") contributeIfDue();
}

/**
 * Finish with a message, whose events have all been checked.
 * @param {boolean} isCatchUp
 */
export function finishChecks(isCatchUp) {
  const { proof, seen } = latest ?? {};
  if (proof && seen) {
    if (isCatchUp && seen.isPaid && !proof.isPaid) {
      record.failure ??= { hand: proof.deal.hand, fault: "A deck was dealt twice." };
    }
    // A bounty comes in the same message as the cards that win it.
    if (proof.owesBounty) {
      record.failure ??= { hand: proof.deal.hand, fault: "A 7-2 bounty was not paid." };
    }
    Object.assign(seen, { isOpen: proof.hasYourCards, isPaid: proof.isPaid });
  }
  saveRecord();
}

/**
 * @param {NewHand} hand
 * @param {boolean} isCatchUp
 */
function begin(hand, isCatchUp) {
  const [deal, last, shown] = [coming, latest?.proof, seatings];
  const seated = sitters(state.game?.seats ?? []);
  const you = state.isSpectator ? -1 : (state.game?.you ?? -1);
  latest = coming = null;
  seatings = [seated];
  if (hand.number === 0) return;
  if (!deal) {
    // A hand that was in play when its server was upgraded may have no proof.
    insist(isCatchUp, NO_PROOF);
    /** @type {Doubt[]} */
    const doubts = [{ kind: "unproved" }];
    const unproved = { commitment: "", facts: "", you, hasYours: false, doubts };
    latest = { seen: countHand(unproved, hand.stacks[you] > 0), doubts };
    return;
  }
  insist(deal.hand === hand.number, NO_PROOF);
  if (last?.deal.game === deal.game && last.deal.table === deal.table) {
    insist(
      !last.deal.next || last.deal.next.commitment === deal.commitment,
      "The server changed the deck after committing to it.",
    );
    insist(last.isPaid, "The server took a new deck in the middle of a hand.");
  }
  const proof = new Proof(deal, hand, seated, you);
  const scene = { seated, variant: hand.variant, holeCards: hand.hole_cards, isCatchUp };
  const seen = judge(proof, scene);
  // Whoever logs in to this tab next had no part in what was checked.
  latest = { proof, seen, doubts: seen.you === you ? seen.doubts : [{ kind: "first" }] };
  // A player who leaves just as a hand is dealt may be shown to go before it begins.
  awaitNext(proof, scene, (seat, id) => [...shown, seated].some((each) => each[seat]?.id === id));
}

/**
 * @param {PlayEvent} event
 * @param {Record<string, string>} salts
 */
function follow(event, salts) {
  if (event.type === "seats") {
    seatings.push(event.seats);
    noteLeavers(event.seats);
  }
  if (latest?.proof?.hasYourCards && !latest.seen.isPaid) notePlayWithoutYou(latest.seen, event);
  if (event.type === "game") latest = null;
  else if (latest) latest.proof?.see(event, salts);
  else insist(!["cards", "board", "result"].includes(event.type), NO_PROOF);
}

/** @param {{id: number | null, name: string}[]} seats */
function sitters(seats) {
  return seats.map(({ id, name }) => (id === null ? null : { id, name }));
}
