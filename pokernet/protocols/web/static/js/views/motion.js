/**
 * @file Cards and chips on the move. The views draw the table as it now is, and this only shows
 * how it came to be so. Nothing waits for it, and it may be cut short at any moment.
 */

import { make } from "../dom.js";
import { onFelt } from "../looks.js";
import { Animator, shift } from "./animator.js";
import { back } from "./cards.js";
import { pile } from "./piles.js";
import { spotsOf } from "./seats.js";
import { sound } from "./sound.js";

/** @import {Game} from "../game.js" */
/** @import {Spot} from "./seats.js" */
/** @import {PlayEvent} from "wire" */

/** @typedef {ReturnType<typeof measure>} Places */

// In milliseconds. Each sequence fits the pause that the server leaves after it.
const SLIDE = 320;
const TURN = 360;
const WHOLE_DEAL = 520;
const PAY = 900;
const ALL_POTS = 1100;
/** How long the last card of an all-in lies face down. */
const SUSPENSE = 600;
/** Less than the time for which new buttons ignore taps. */
const BEFORE_YOUR_MOVE = 400;
const POP = { opacity: [0, 1, 1, 1], scale: [1, 1, 1.35, 1], offset: [0, 0.01, 0.4] };
const MILESTONES = ["hand", "board", "result"];
/** What would give away a card before it is turned. */
const TELLTALES = ".own-hand, .caption, .replay-words, #log > [data-kind=board]:last-child";

export class Motion {
  #stage;
  #spots;
  #animator;
  /** @type {Set<Element>} The faces that were on the table before this drawing. */
  #faces = new Set();
  /** @type {number[]} The chips that lie in front of each seat. */
  #bets = [];
  #hadPot = false;
  /** @type {{stack?: string | null, chance: HTMLElement}[]} Each spot, before this drawing. */
  #before = [];

  /**
   * @param {Element} stage
   * @param {Spot[]} spots
   */
  constructor(stage, spots) {
    this.#stage = stage;
    this.#spots = spots;
    this.#animator = new Animator(stage);
  }

  /**
   * Call this after each drawing of the stage.
   * @param {Game} game
   * @param {PlayEvent[]} events Those that have just happened.
   */
  follow(game, events) {
    if (events.length && this.#stage.clientWidth) this.#play(game, events);
    this.#faces = new Set(this.#all("[data-card]"));
    this.#bets = game.seats.map((seat) => seat.bet);
    this.#hadPot = game.pots.length > 0;
    this.#before = this.#spots.map(({ plate, chance }) => ({
      stack: plate.querySelector(".stack")?.textContent,
      chance: /** @type {HTMLElement} */ (chance.cloneNode(true)),
    }));
  }

  finish() {
    this.#animator.finish();
  }

  /**
   * @param {Game} game
   * @param {PlayEvent[]} events
   */
  #play(game, events) {
    const start = events.findLastIndex(({ type }) => type === "hand");
    const isNewHand = start >= 0;
    const news = events.slice(Math.max(0, start));
    // At a quick table, what is still moving gives way.
    if (news.some(({ type }) => MILESTONES.includes(type))) this.finish();
    if (isNewHand) {
      this.#bets = game.seats.map(() => 0);
      this.#hadPot = false;
    }
    const places = measure(this.#stage, spotsOf(this.#spots, game));
    const dealt = isNewHand ? this.#deal(game, places) : 0;
    const staked = this.#moveBets(game, news, places);
    const shown = this.#turnCards(game, Math.max(dealt, staked - SLIDE / 2));
    if (news.some(({ type }) => type === "result")) {
      this.#pay(game, Math.max(staked, shown), places);
    } else if (shown && !game.result && (game.isAllIn || !isNewHand)) {
      if (game.isAllIn) this.#keepChances(shown);
      this.#withhold(shown);
    }
    if (game.turn?.seat === game.you) this.#animator.hurry(BEFORE_YOUR_MOVE);
  }

  /**
   * A card at a time, from the left of the button. Like the steps below, gives the time it ends.
   * @param {Game} game
   * @param {Places} places
   */
  #deal({ button }, { middle, seats }) {
    const order = [...seats.slice(button + 1), ...seats.slice(0, button + 1)];
    const cards = order
      .flatMap(({ spot, cards: place }) =>
        [...spot.cards.querySelectorAll(".card")].map((card, round) => ({ card, round, place })),
      )
      .sort((a, b) => a.round - b.round);
    const gap = Math.min(SLIDE / 3, WHOLE_DEAL / cards.length);
    cards.forEach(({ card, place }, index) => {
      const transform = `${shift(middle, place)} rotate(-120deg) scale(0.6)`;
      const frames = [
        { transform, rotate: "0deg", opacity: 0, offset: 0 },
        { opacity: 1, offset: 0.4 },
      ];
      this.#animator.run(card, frames, { delay: index * gap, duration: SLIDE, easing: "ease-out" });
    });
    for (let at = 0; at < cards.length * gap; at += SLIDE / 4) sound("card", at);
    return cards.length * gap + SLIDE;
  }

  /**
   * Chips go out from the seats and then into the pot, and folded cards are thrown in.
   * @param {Game} game
   * @param {PlayEvent[]} events
   * @param {Places} places
   */
  #moveBets(game, events, { middle, pot, seats }) {
    const bets = [...this.#bets];
    const pushed = new Set();
    for (const event of events) {
      if (event.type === "returned") bets[event.seat] -= event.chips;
      if (event.type !== "posted" && event.type !== "acted") continue;
      const { spot, cards } = seats[event.seat];
      bets[event.seat] += event.chips;
      if (event.chips) pushed.add(event.seat);
      if (event.type === "posted") continue;
      this.#animator.from(spot.tag, { transform: "scale(1.35)" }, 0, SLIDE);
      if (event.action === "check") sound("knock");
      if (event.action !== "fold") continue;
      sound("card");
      if (spot.cards.querySelector(".card")) continue;
      const mucked = make("div", { class: "mucked" }, back(), back());
      this.#animator.send(mucked, [cards, middle], 0, 1.5 * SLIDE);
    }
    if (pushed.size) sound("chips");
    const isGathered = game.seats.every(({ bet }) => !bet) && bets.some(Boolean);
    const wait = pushed.size ? SLIDE : 0;
    seats.forEach(({ spot, plate, bet }, seat) => {
      if (isGathered && bets[seat] > 0) {
        const route = [...(wait ? [pushed.has(seat) ? plate : bet] : []), bet, pot(0)];
        const swept = make("div", {}, pile(bets[seat], game.blinds[1]));
        this.#animator.send(swept, route, 0, wait + SLIDE);
      } else if (pushed.has(seat)) {
        this.#animator.from(spot.bet, { transform: shift(plate, bet), opacity: 0 }, 0, SLIDE);
      }
    });
    if (!isGathered) return 0;
    sound("sweep", wait);
    for (const each of this.#all(".pots .pile")) {
      const grown = this.#hadPot ? { transform: "scale(0.75)" } : { opacity: 0 };
      this.#animator.from(each, grown, wait + 0.7 * SLIDE, SLIDE / 2);
    }
    return wait + SLIDE;
  }

  /**
   * Turn up each face that is new: the hands one after another, and then the board.
   * @param {Game} game
   * @param {number} start
   */
  #turnCards(game, start) {
    const newIn = (/** @type {Element} */ element) =>
      [...element.querySelectorAll("[data-card]")].filter((card) => !this.#faces.has(card));
    const hands = this.#spots.map(({ cards }) => newIn(cards)).filter((hand) => hand.length);
    const rows = this.#all(".board > div").map(newIn);
    let end = 0;
    const turn = (/** @type {Element[]} */ cards, /** @type {number} */ at, gap = 0, ms = TURN) => {
      cards.forEach((card, index) => {
        this.#turn(card, at + index * gap, ms);
        if (gap || !index) sound("card", at + index * gap + ms / 2);
        end = Math.max(end, at + index * gap + ms);
      });
    };
    hands.forEach((hand, index) => {
      turn(hand, start + (index * SLIDE) / hands.length);
    });
    for (const cards of rows) {
      // A flop is spread from its first card.
      cards.forEach((card, index) => {
        const transform = `translate(${-112 * index}%, ${cards.length > 1 ? 0 : -40}%)`;
        this.#animator.from(card, { transform, opacity: 0 }, start, 0.75 * SLIDE);
      });
      const isLast = game.isAllIn && cards[0]?.parentElement?.matches(":last-child");
      turn(cards, start + 0.75 * SLIDE + (isLast ? SUSPENSE : 0), 70, isLast ? 1.4 * TURN : TURN);
    }
    return end;
  }

  /**
   * @param {Element} card
   * @param {number} delay
   * @param {number} duration
   */
  #turn(card, delay, duration) {
    const scale = ["1", "0 1.14", "1"];
    this.#animator.run(card, { scale, easing: ["ease-in", "ease-out"] }, { delay, duration });
    this.#animator.mark(card, "data-face-down", "", delay + duration / 2);
  }

  /**
   * Name the winners, and push each pot to them in its turn.
   * @param {Game} game
   * @param {number} start
   * @param {Places} places
   */
  #pay(game, start, { pot: placeOf, seats }) {
    if (start) this.#withhold(start);
    const plain = { filter: "none", boxShadow: "none", translate: "0 0" };
    for (const card of this.#all(".best, .spare, .plays"))
      this.#animator.from(card, plain, start, SLIDE);
    const gap = Math.min(PAY / 2, ALL_POTS / game.pots.length);
    const first = start + (game.result?.hands.length ? SLIDE : 0);
    /** @type {Map<number, number>} When each winner's last chips arrive. */
    const arrivals = new Map();
    for (const { pot, winners, shares } of game.awards) {
      const at = first + pot * gap;
      winners.forEach((seat, index) => {
        const label = make("b", {}, onFelt(shares[index], game.blinds[1]));
        const share = pile(shares[index], game.blinds[1]);
        const won = make("div", { class: "winnings" }, share, label);
        if (game.pots.length > 1) this.#animator.from(share, { scale: 0.55 }, at, SLIDE);
        this.#animator.send(won, [placeOf(pot), seats[seat].bet, seats[seat].plate], at, PAY);
        this.#animator.from(label, { opacity: 0 }, at, SLIDE);
        if (!this.#hadPot)
          this.#animator.hold(won, { visibility: "hidden" }, Math.min(start, 0.7 * SLIDE));
        arrivals.set(seat, Math.max(arrivals.get(seat) ?? 0, at + 0.85 * PAY));
      });
    }
    for (const pot of game.pots.keys()) sound("sweep", first + pot * gap);
    if (arrivals.has(game.you)) sound("win", start);
    seats.forEach(({ spot }, seat) => {
      const arrival = arrivals.get(seat);
      this.#keepStack(spot, arrival ?? start);
      if (!arrival) return;
      this.#animator.from(spot.plate, { borderColor: "#41525e", boxShadow: "none" }, start, SLIDE);
      this.#animator.from(spot.tag, { opacity: 0, transform: "scale(1.8)" }, arrival, SLIDE);
    });
  }

  /**
   * The old chances stand, and the new ones wait, until the cards that change them are turned.
   * @param {number} until
   */
  #keepChances(until) {
    this.#spots.forEach(({ cards, chance }, number) => {
      const old = this.#before[number]?.chance;
      if (!cards.querySelector("[data-card]")) return;
      this.#animator.run(chance, POP, { delay: until, duration: SLIDE });
      if (!old || old.hidden) return;
      old.className = "old-chance";
      this.#animator.linger(old, chance, until);
    });
  }

  /**
   * A stack reads as it did until its chips have arrived.
   * @param {Spot} spot
   * @param {number} until
   */
  #keepStack(spot, until) {
    const stack = spot.plate.querySelector(".stack");
    const was = this.#before[this.#spots.indexOf(spot)]?.stack;
    if (!until || !stack || !was || was === stack.textContent) return;
    this.#animator.mark(stack, "data-was", was, until);
  }

  /** @param {number} until */
  #withhold(until) {
    for (const element of this.#stage.closest("main")?.querySelectorAll(TELLTALES) ?? []) {
      this.#animator.from(element, { opacity: 0 }, until, SLIDE / 2);
    }
  }

  /** @param {string} selector */
  #all(selector) {
    return [...this.#stage.querySelectorAll(selector)];
  }
}

/**
 * Where things are on a stage. All at once, as each measure after a change costs a layout.
 * @param {Element} stage
 * @param {Spot[]} spots By seat.
 */
function measure(stage, spots) {
  const frame = stage.getBoundingClientRect();
  const middleOf = (/** @type {Element} */ element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left + width / 2 - frame.left, y: top + height / 2 - frame.top };
  };
  const [middle, ...piles] = [...stage.querySelectorAll(".pots, .pots .pile")].map(middleOf);
  return {
    middle,
    pot: (/** @type {number} */ index) => piles[index] ?? middle,
    seats: spots.map((spot) => {
      const [plate, cards, bet] = [spot.plate, spot.cards, spot.bet].map(middleOf);
      return { spot, plate, cards, bet };
    }),
  };
}
