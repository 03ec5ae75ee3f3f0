/** @file "My results": winnings over hands, and the figures that go with them. */

import { byId, make } from "../dom.js";
import { link } from "../link.js";
import { count, signed } from "../words.js";
import { complain } from "./notices.js";
import { plot } from "./plot.js";

/** @import {Results} from "wire" */

const gameMenu = /** @type {HTMLSelectElement} */ (byId("results-game"));
const unitMenu = /** @type {HTMLSelectElement} */ (byId("results-unit"));
/** @type {Results | null} */
let results = null;

gameMenu.addEventListener("change", showResults);
unitMenu.addEventListener("change", draw);

export function clearResults() {
  gameMenu.replaceChildren(make("option", { value: "" }, "All games"));
  results = null;
  draw();
}

/** @param {{game: number, name: string}} played */
export function offerResults({ game, name }) {
  gameMenu.append(make("option", { value: game }, `Game ${game}: ${name}`));
}

export function showResults() {
  return link.request("my_results", { game: Number(gameMenu.value) || null }).then((reply) => {
    results = reply;
    draw();
  }, complain);
}

/**
 * An amount won or lost, with its sign and its colour.
 * @param {number} net
 * @param {boolean} cents
 */
export function gain(net, cents, prefix = "") {
  return make("b", { "data-sign": Math.sign(net) }, prefix + signed(net, cents));
}

function draw() {
  byId("results-chart").hidden = !results?.hands;
  byId("results-chart").replaceChildren(...(results?.hands ? chart(results) : []));
  byId("results-figures").replaceChildren(...(results ? figures(results) : []));
}

/** @param {Results} shown */
function figures({ hands, net, net_blinds, paid, raised, showdowns, showdowns_won, cents }) {
  const share = (/** @type {number} */ part) =>
    hands ? `${Math.round((100 * part) / hands)}%` : "–";
  return Object.entries({
    "Hands played": count(hands),
    "Chips won": gain(net, cents),
    "Big blinds won": gain(net_blinds, false),
    VPIP: share(paid),
    "Pre-flop raises": share(raised),
    "Showdowns won": `${count(showdowns_won)} of ${count(showdowns)}`,
  }).map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));
}

/** @param {Results} shown */
function chart({ hands, curve, cents }) {
  const inChips = unitMenu.value === "chips";
  const values = curve.map((point) => point[inChips ? 1 : 2]);
  const write = (/** @type {number} */ value) => signed(value, cents && inChips);
  const [least, most] = [Math.min(...values), Math.max(...values)].map(write);
  const unit = inChips ? "chips" : "big blinds";
  const words = `Winnings over ${count(hands)} hands, from ${least} to ${most} ${unit}`;
  const points = curve.map(([played], at) => [played / hands, values[at]]);
  return plot([{ points }], write, ["0", hands === 1 ? "1 hand" : `${count(hands)} hands`], words);
}
