/** @file A cash table's controls: for those who are not in the play, and in the menu. */

import { cashStatus, yourChair } from "../cash.js";
import { button, byId, make, refill } from "../dom.js";
import { link } from "../link.js";
import { watchersKey } from "../seating.js";
import { isAdmin, onChange, runningGame, state, yourSeat, yourTurn } from "../state.js";
import { asTyped, blinds, chips, listed } from "../words.js";
import { hasAsked } from "./asks.js";
import { openAddChips, openBuyIn } from "./buy-in.js";
import { chosenLevel, levelField } from "./computers.js";
import { numberField, openForm } from "./dialog.js";
import { inviteBox } from "./invite.js";
import { openLedger } from "./ledger.js";
import { addToMenu } from "./menu.js";
import { ask } from "./notices.js";
import { LIST_ACTIONS, listPrompt } from "./waiting-list.js";

/** @import {Game} from "../game.js" */
/** @import {CashStatus} from "wire" */

/** @typedef {{words: string, choices: string[]}} Prompt */

const ENDING = "Once this hand is over, everyone is cashed out and the table closes.";

const [centre, corner] = ["centre cash-centre", "cash-corner"].map((name) =>
  make("div", { class: name }),
);
const invitation = inviteBox();
const choices = make("div", { class: "choices" });
const words = make("p", { class: "status" });
const dock = make("div", { class: "waiting cash-dock" }, words, choices);
byId("stage").append(centre, corner);
byId("dock").append(dock);
const ledger = button("Ledger", () => openLedger(yourChair() ? {} : { key: watchersKey() }));
const finalHand = make("strong", {}, "Final hand");
corner.append(ledger, finalHand);

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  ...LIST_ACTIONS,
  "Add a computer": openAddComputer,
  "Add chips": openAddChips,
  "Join the waiting list": sitAnywhere,
  "Post and play": () => ask("sit_in", { post: true }),
  Start: () => ask("start"),
  "Take a seat": sitAnywhere,
  "Wait instead": () => ask("sit_in"),
};

addToMenu(() => yourChair() && "Add chips", openAddChips);
addToMenu(() => mayAddComputer() && "Add a computer", openAddComputer);
addToMenu(() => cashStatus() && isAdmin() && "Change the blinds", openBlinds);
addToMenu(
  () => cashStatus() && isAdmin() && "End the game",
  () => openForm("End the game?", [ENDING], "End it for everyone", () => link.request("end_game")),
);

onChange(() => {
  const [cash, game] = [cashStatus(), runningGame()];
  const shown = cash && game && !yourTurn() ? prompt(cash, game) : null;
  dock.hidden = !shown;
  centre.hidden = !cash || game?.hand !== 0;
  ledger.hidden = !cash || !(yourChair() || watchersKey());
  finalHand.hidden = !cash?.ending;
  const invites = Boolean(cash && game && (isAlone(game) || (cash.awaits_start && isAdmin())));
  if (!invites) invitation.remove();
  else if (!invitation.isConnected) dock.prepend(invitation);
  if (!cash) return;
  words.hidden = !shown?.words || (invites && shown.choices.length > 0);
  choices.hidden = !shown?.choices.length;
  refill(words, shown?.words, () => [shown?.words]);
  refill(choices, shown?.choices, () =>
    (shown?.choices ?? []).map((name) => button(name, ACTIONS[name], { class: "primary" })),
  );
  refill(centre, [cash.stakes, cash.awaits_start], () => describe(cash));
});

/**
 * What keeps you out of the play, if anything of a cash table's does.
 * @param {CashStatus} cash
 * @param {Game} game
 * @returns {Prompt | null}
 */
function prompt(cash, game) {
  const [seat, chair] = [yourSeat(), yourChair()];
  if (state.isSpectator) return spectatorPrompt(cash);
  if (!seat || !chair || (seat.isDealtIn && !game.result)) return null;
  if (!seat.stack && !chair.adding) {
    return { words: "You are out of chips.", choices: ["Add chips"] };
  }
  if (seat.presence === "away" || state.holds.length) return null;
  if (isAlone(game)) {
    const words = "Waiting for a second player.";
    return { words, choices: mayAddComputer() ? ["Add a computer"] : [] };
  }
  if (cash.awaits_start) {
    const words = isAdmin() ? "Start once everyone is seated." : "Waiting for the host to start.";
    return { words, choices: isAdmin() ? ["Start"] : [] };
  }
  if (chair.will_post) {
    return { words: `You will post ${chips(chair.owes)} next hand.`, choices: ["Wait instead"] };
  }
  const waiting = `Wait for the big blind, or post ${chips(chair.owes)}.`;
  return chair.owes ? { words: waiting, choices: ["Post and play"] } : null;
}

/** @param {CashStatus} cash */
function spectatorPrompt({ chairs, waiting }) {
  if (hasAsked()) return { words: "You are watching while you wait.", choices: [] };
  const own = listPrompt();
  if (own) return own;
  if (chairs.includes(null)) return { words: "Choose an empty chair.", choices: ["Take a seat"] };
  const names = waiting.length ? ` Waiting: ${listed(waiting.map(({ name }) => name))}.` : "";
  return { words: `The table is full.${names}`, choices: ["Join the waiting list"] };
}

/**
 * Whether you are seated with nobody else who can be dealt in.
 * @param {Game} game
 */
function isAlone({ seats, you, hand, result }) {
  const others = seats.filter((seat, at) => at !== you && seat.stack && seat.presence !== "away");
  return you >= 0 && !others.length && (hand === 0 || result !== null);
}

/** @param {CashStatus} cash */
function describe({ stakes, awaits_start }) {
  const ante = stakes.ante ? `, ante ${chips(stakes.ante)}` : "";
  return [
    make("h2", {}, "Cash game"),
    make("p", {}, `Blinds ${blinds([stakes.small_blind, stakes.big_blind])}${ante}`),
    make("p", {}, `Buy-in ${chips(stakes.min_buy_in)} to ${chips(stakes.max_buy_in)}`),
    make("p", {}, awaits_start ? "Deals when the host starts" : "Deals when two are in"),
  ];
}

function mayAddComputer() {
  return isAdmin() && cashStatus()?.chairs.includes(null);
}

function openAddComputer() {
  openForm("Add a computer", [levelField()], "Seat it", () =>
    link.request("add_computer", { level: chosenLevel() }),
  );
}

function sitAnywhere() {
  return state.table && openBuyIn(state.table.id);
}

function openBlinds() {
  const stakes = cashStatus()?.stakes;
  if (!stakes) return;
  const rows = [
    numberField("Small blind", "small_blind", asTyped(stakes.small_blind)),
    numberField("Big blind", "big_blind", asTyped(stakes.big_blind)),
    numberField("Ante", "ante", asTyped(stakes.ante)),
  ];
  openForm("Change the blinds", rows, "From the next hand", (typed) =>
    link.request("set_blinds", { ...typed, small_blind: typed.small_blind }),
  );
}
