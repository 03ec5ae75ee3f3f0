/** @file Checks one hand's cards and payout, as docs/fair-deal.md defines. */

import { FULL_BOARD, Payout } from "./payout.js";
import { sha256, toHex } from "./sha256.js";

/** @import {Sitter} from "./deal-record.js" */
/** @import {Deal, NewHand, PlayEvent} from "wire" */

/** @typedef {Deal & {hash: string}} HashedDeal With the page's own hash of its `hashes`. */

const PLACES = 52;
/** The first position of each board. The seats' lie between the two. */
const BOARDS = [0, 45];
const MIN_POSITIONS_PER_SEAT = 4;
const HASH_DIGITS = 64;
const CODE_DIGITS = 12;
const HASHES = /^[0-9a-f]{3328}$/;
const VALUE = /^([0-9a-f]{64})?$/;
const SALT = /^[0-9a-f]{32}$/;
const WRONG_COUNT = "A hand has the wrong number of cards.";
const CARD = /^[2-9TJQKA][cdhs]$/;

/** The dealer has been caught. The message says at what. */
export class Caught extends Error {}

/**
 * @param {unknown} holds
 * @param {string} fault
 * @returns {asserts holds}
 */
export function insist(holds, fault) {
  if (!holds) throw new Caught(fault);
}

/**
 * @param {Sitter} one
 * @param {Sitter} other
 */
export function isSamePlayer(one, other) {
  return one?.id === other?.id && one?.name === other?.name;
}

/**
 * The player in a seat as they were before, if they have come to it from another. A server could
 * give them a new id or a new name on the way, so either is enough to know them by.
 * @param {Sitter[]} before
 * @param {Sitter[]} now
 * @param {number} seat
 */
export function moverTo(before, now, seat) {
  const isThere = (/** @type {Sitter} */ was) =>
    was && (was.id === now[seat]?.id || was.name === now[seat]?.name);
  if (isSamePlayer(before[seat], now[seat])) return undefined;
  return before.find((was, from) => from !== seat && isThere(was) && !isSamePlayer(was, now[from]));
}

export class Proof {
  isPaid = false;
  #places;
  #payout;
  #holeCards;
  /** @type {Map<string, number>} Each card that has been checked, and its position. */
  #checked = new Map();

  /**
   * @param {HashedDeal} deal
   * @param {NewHand} hand
   * @param {Sitter[]} seated Whom the page shows in each seat.
   * @param {number} you Your seat, or -1.
   */
  constructor(deal, hand, seated, you) {
    insist(
      HASHES.test(deal.hashes) && deal.hash === deal.commitment,
      "The deck is not the one in the server's commitment.",
    );
    insist(
      deal.values.length === seated.length && deal.values.every((value) => VALUE.test(value)),
      "The random numbers are not one for each seat.",
    );
    this.deal = deal;
    this.you = you;
    /** Who is dealt in, by seat. */
    this.players = seated.map((each, seat) => (hand.stacks[seat] ? each : null));
    this.#places = cut(deal.commitment, deal.values);
    this.#payout = new Payout(hand);
    this.#holeCards = hand.hole_cards;
  }

  /** The same for everyone who is shown this deck, this cut and these players. */
  get digest() {
    const names = this.players.map((each) => `${each?.name ?? ""}\n`).join("");
    return sha256(this.deal.commitment + this.deal.values.join("") + hexOf(names));
  }

  /** Short enough to read aloud. */
  get code() {
    return this.digest.slice(0, CODE_DIGITS).replace(/(....)\B/g, "$1 ");
  }

  get owesBounty() {
    return this.#payout.owesBounty;
  }

  get hasYourCards() {
    return !this.isPaid && this.#payout.contenders.has(this.you);
  }

  /**
   * Follow the hand, and check what an event shows.
   * @param {PlayEvent} event
   * @param {Record<string, string>} salts
   */
  see(event, salts) {
    if (event.type === "seats") return this.#checkSeats(event.seats);
    if (event.type === "board") {
      this.#checkBoard(event.board ?? 0, event.cards, salts);
    } else if (event.type === "rabbit") {
      for (const [board, cards] of event.boards.entries()) this.#checkBoard(board, cards, salts);
    } else if (event.type === "one_card") {
      this.#checkCard(event.card, this.#positionsOf(event.seat), salts);
    } else if (event.type === "cards" || event.type === "shown") {
      insist(event.type === "shown" || event.seat === this.you, "You were dealt another's cards.");
      this.#checkHole(event, salts);
    } else if (event.type === "tabled" || event.type === "result") {
      for (const hand of event.hands) this.#checkHole(hand, salts);
    }
    insist(this.#payout.follow(event), "The chips did not go where the cards and bets say.");
    this.isPaid ||= event.type === "result";
  }

  /** @param {Sitter[]} seated */
  #checkSeats(seated) {
    for (const seat of this.isPaid ? [] : this.#payout.contenders) {
      insist(!moverTo(this.players, seated, seat), "A player was moved to another's cards.");
    }
  }

  /**
   * @param {number} board
   * @param {string[]} cards Those that follow what the board has.
   * @param {Record<string, string>} salts
   */
  #checkBoard(board, cards, salts) {
    const dealt = this.#payout.boards[board];
    insist(dealt && dealt.length + cards.length <= FULL_BOARD, "The board has too many cards.");
    const first = BOARDS[board] + dealt.length;
    for (const [at, card] of cards.entries()) this.#checkCard(card, [first + at], salts);
  }

  /**
   * @param {{seat: number, cards: string[]}} hand
   * @param {Record<string, string>} salts
   */
  #checkHole({ seat, cards }, salts) {
    const positions = this.#positionsOf(seat);
    insist(cards.length === positions.length, WRONG_COUNT);
    for (const [at, card] of cards.entries()) this.#checkCard(card, [positions[at]], salts);
  }

  /** @param {number} seat */
  #positionsOf(seat) {
    const first = FULL_BOARD + seat * Math.max(this.#holeCards, MIN_POSITIONS_PER_SEAT);
    insist(this.players[seat] && first + this.#holeCards <= BOARDS[1], WRONG_COUNT);
    return Array.from({ length: this.#holeCards }, (_, at) => first + at);
  }

  /**
   * @param {string} card
   * @param {number[]} positions Where it may be.
   * @param {Record<string, string>} salts
   */
  #checkCard(card, positions, salts) {
    const hash = CARD.test(card) && SALT.test(salts[card]) && sha256(salts[card] + hexOf(card));
    const position = positions.find(
      (each) => hash && this.deal.hashes.startsWith(hash, this.#places[each] * HASH_DIGITS),
    );
    insist(
      position !== undefined,
      `The card ${card} is not the one that the server had committed to.`,
    );
    insist((this.#checked.get(card) ?? position) === position, `The card ${card} was dealt twice.`);
    this.#checked.set(card, position);
  }
}

/** @param {string} text */
function hexOf(text) {
  return toHex(new TextEncoder().encode(text));
}

/**
 * The place that each position is dealt from.
 * @param {string} commitment
 * @param {string[]} values
 */
function cut(commitment, values) {
  const left = [...Array(PLACES).keys()];
  if (!values.some(Boolean)) return left;
  const seed = commitment + values.join("");
  let number = BigInt(`0x${sha256(`${seed}00`)}${sha256(`${seed}01`)}`);
  const places = [];
  while (left.length) {
    const base = BigInt(left.length);
    places.push(...left.splice(Number(number % base), 1));
    number /= base;
  }
  return places;
}
