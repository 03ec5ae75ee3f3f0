/** @file House rules at the table: what is played now and next, and a player's part in them. */

import { cashStatus, yourChoices } from "../cash.js";
import { button, byId, disarm, make, refill } from "../dom.js";
import { changed, onChange, runningGame, state } from "../state.js";
import { capitalised, chips, joined } from "../words.js";
import { addAside } from "./asides.js";
import { ask } from "./notices.js";

/** @import {Game} from "../game.js" */
/** @import {CashStatus, Variant} from "wire" */

const programme = make("p", { class: "programme" });
byId("caption").after(programme);

const straddle = addAside(button("Straddle", switchStraddle, { class: "toggle" }));
const games = make("select");
const pick = addAside(make("label", { class: "pick" }, "Pick next", games));
const rabbit = addAside(button("Rabbit", () => ask("rabbit", { hand: runningGame()?.hand })));

games.addEventListener("change", async () => {
  games.disabled = true;
  await ask("pick_game", { variant: /** @type {Variant} */ (games.value) });
  games.disabled = false;
  changed();
});

onChange(() => {
  const [cash, game, settings] = [cashStatus(), runningGame(), state.table?.settings];
  const lines = cash && game?.hand ? describe(cash, game) : [];
  refill(programme, lines, () => lines.map((line) => make("span", {}, line)));

  straddle.hidden = !settings?.straddle;
  straddle.setAttribute("aria-pressed", String(yourChoices().straddle));
  const isCutShort = game?.result && game.boards[0].length < 5;
  rabbit.hidden = !(isCutShort && game.deal?.rabbit);
  rabbit.disabled = Boolean(game?.rabbit.length);

  const next = cash?.next_game;
  pick.hidden = !next || next.picker !== game?.you;
  const rotation = String(settings?.rotation).split(",");
  const variants = state.settings.find(({ name }) => name === "variant")?.choices ?? [];
  const offered = variants.filter(({ value }) => rotation.includes(value));
  refill(games, offered, () =>
    offered.map(({ value, title }) => make("option", { value }, `${value}, ${title}`)),
  );
  if (next && !games.disabled && games.value !== next.variant) games.value = next.variant;
});

function switchStraddle() {
  // Or a double tap would switch it back.
  disarm(byId("dock"));
  return ask("straddle", { on: !yourChoices().straddle });
}

/**
 * @param {CashStatus} cash
 * @param {Game} game
 */
function describe({ next_game: next, bomb_in }, { deal }) {
  if (!deal || !state.table) return [];
  const { variant } = state.table;
  const isPlain = !next && !deal.bomb_boards && deal.variant === "NLHE";
  const now = isPlain ? "" : `${deal.bomb_boards ? "bomb pot: " : ""}${deal.variant_title}`;
  const extras = [
    deal.seven_deuce && `7-2 pays ${chips(deal.seven_deuce)}`,
    typeof bomb_in === "number" && `Bomb pot ${after(bomb_in)}`,
  ];
  const coming = next && `Next: ${next.variant} ${after(next.hands)}`;
  return [
    capitalised(now),
    joined(extras),
    (variant === deal.variant ? coming : `Next: ${variant} ${after(0)}`) ?? "",
  ].filter(Boolean);
}

/** @param {number | null} hands */
function after(hands) {
  if (hands === null) return "after an orbit";
  return hands ? `after ${hands} more` : "after this hand";
}
