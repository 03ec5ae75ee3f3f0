/** @file A deal on a tournament's prizes: proposing one, and answering. */

import { button, make } from "../dom.js";
import { link, refusalIn } from "../link.js";
import { onMessage } from "../messages.js";
import { state, yourSeat } from "../state.js";
import { count } from "../words.js";
import { closeDialog, isDialogOpen, menu, numberField, openDialog, openForm } from "./dialog.js";
import { addToMenu } from "./menu.js";
import { ask } from "./notices.js";

/** @import {PrizeDeal} from "wire" */

const HOW =
  "Play stops after this hand, and everyone sees the figures. It is a deal only if all accept.";

/** @type {PrizeDeal | null} */
let deal = null;

const figures = make("ol");
const body = make("div", { class: "form prize-deal tournament-list" });
/** What its buttons were made for. */
let asked = "";

addToMenu(
  () => hasPrizeToShare() && !deal?.agreed && (deal ? "The deal on offer" : "Propose a deal"),
  () => (deal ? show(deal) : propose()),
);

onMessage("admitted", () => {
  deal = null;
  if (state.table?.settings.buy_in) review(true);
});
onMessage("notice", ({ kind }) => {
  if (kind?.startsWith("deal_")) review(kind === "deal_priced");
});

function hasPrizeToShare() {
  return Boolean(state.table?.settings.buy_in && yourSeat());
}

/** @param {boolean} isNew */
function review(isNew) {
  link.request("deal_on_offer").then((reply) => {
    deal = reply.deal;
    const isOpen = isDialogOpen(body);
    if (deal?.shares.length && !deal.agreed && yourSeat()) {
      if (isNew || isOpen) show(deal);
    } else if (isOpen) closeDialog();
  }, refusalIn);
}

function propose() {
  /** @type {[string, string][]} */
  const kinds = [
    ["icm", "ICM: by the chance of each place"],
    ["chips", "Chips: in proportion to the stacks"],
  ];
  const rows = [
    menu("Share the prizes by", "kind", kinds, "icm"),
    numberField("Leave for the winner", "leave", 0),
    make("p", { class: "muted" }, HOW),
  ];
  openForm("Propose a deal", rows, "Propose", ({ kind, leave }) =>
    link.request("propose_deal", { kind: kind === "icm" ? "icm" : "chips", leave }),
  );
}

/** @param {PrizeDeal} offer */
function show({ number, kind, leave, shares }) {
  const own = shares.find(({ name }) => name === yourSeat()?.name);
  const rows = shares.map(({ name, amount, accepts }) =>
    make(
      "li",
      { class: name === own?.name && "own" },
      make("bdi", {}, name),
      make("span", {}, accepts ? "accepts" : ""),
      make("b", {}, count(amount)),
    ),
  );
  const then = leave
    ? `You then play on, and the winner gets ${count(leave)} more.`
    : "The tournament then ends, and places go by chips.";
  /** @param {boolean} agree */
  const answer = (agree) => () => ask("answer_deal", { agree, number });
  figures.replaceChildren(...rows);
  // Another's answer must not take a button from under a finger, or move the keyboard off it.
  const question = JSON.stringify([number, own]);
  if (isDialogOpen(body) && question === asked) return;
  asked = question;
  body.replaceChildren(
    figures,
    make("p", {}, own ? `It needs everyone. ${then}` : "The figures come after this hand."),
    // First, so that a key which was meant for the table agrees to nothing.
    button("Decline, and play on", answer(false)),
  );
  if (own && !own.accepts) {
    body.append(button(`Accept ${count(own.amount)}`, answer(true), { class: "primary" }));
  }
  openDialog(`A deal by ${kind === "icm" ? "ICM" : "chips"}`, body);
}
