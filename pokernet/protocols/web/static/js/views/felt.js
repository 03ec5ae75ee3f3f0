/** @file The middle of the table: board, pots, the winner's hand, and final places. */

import { button, byId, make, refill, unseen } from "../dom.js";
import { onFelt } from "../looks.js";
import { onMessage } from "../messages.js";
import { onChange, runningGame, state } from "../state.js";
import { onTick } from "../time.js";
import { capitalised, ordinal, potName } from "../words.js";
import { face, markBest } from "./cards.js";
import { Motion } from "./motion.js";
import { outcome } from "./outcome.js";
import { pile } from "./piles.js";
import { tableSpots } from "./seats.js";
import { openSettings, pace } from "./settings.js";
import "./zoom.js";

/** @import {Game} from "../game.js" */
/** @import {PlayEvent, Table} from "wire" */

/** @type {Record<string, string>} */
export const HOLDS = {
  adjourned: "Adjourned until two players are back",
  break: "On a break",
  deserted: "Waiting for the players to come back",
  operator: "Paused by the server's operator",
  organiser: "Paused by the organiser",
  restart: "Waiting for everyone to reconnect",
  storage: "Paused until the server can save",
};

const drawHand = middleIn(byId("board"), byId("pots"));
const motion = new Motion(byId("stage"), tableSpots);
/** @type {PlayEvent[]} What has happened since the last frame. A catch-up is not acted out. */
let fresh = [];
let frame = 0;

onMessage("play", ({ events, catch_up }) => {
  fresh = catch_up || document.hidden ? [] : [...fresh, ...events];
  if (catch_up) motion.finish();
});

onChange(() => {
  const { table } = state;
  if (!table) return;
  const game = runningGame();
  for (const id of ["pots", "board", "caption"]) byId(id).hidden = !game;
  if (!game) byId("stage").classList.remove("run-out");
  byId("centre").hidden = table.state === "running";
  if (game) drawHand(game);
  else if (state.game?.isOver) drawPlaces(state.game);
  else drawWaiting(table);
});

onTick(() => {
  const game = runningGame();
  if (!game) return;
  const hold = HOLDS[state.holds[0]];
  drawCaption(byId("caption"), hold ? [[hold, ""]] : outcome(game).below);
  // Apart, so that each second does not bring the caption in afresh.
  const [clock, detail] = [state.calledBreak?.clock, byId("caption").querySelector("span")];
  if (hold && detail) refill(detail, String(clock), () => [clock && `Play goes on in ${clock}`]);
});

// After every other view has drawn, and before any of it is seen.
onChange(() => {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(move);
});

function move() {
  const game = runningGame();
  if (game) motion.follow(game, fresh);
  else motion.finish();
  fresh = [];
}

/**
 * @param {HTMLElement} caption
 * @param {string[][]} lines Each a headline and a detail.
 */
export function drawCaption(caption, lines) {
  refill(caption, lines, () => lines.map(captionLine));
}

/** @param {string[]} line */
function captionLine([headline, detail]) {
  return make("p", {}, make("b", {}, headline), make("span", {}, detail));
}

/**
 * A function that draws a game's boards in one element, and in the other what lies above them.
 * @param {HTMLElement} boards
 * @param {HTMLElement} potsElement
 */
export function middleIn(boards, potsElement) {
  const rows = [0, 1].map((board) => {
    const spaces = Array.from({ length: 5 }, () => make("span", { class: "space" }));
    const label = unseen(board ? "Second board" : "Board");
    return { spaces, row: make("div", { "data-board": board + 1 }, label, ...spaces) };
  });
  boards.append(...rows.map(({ row }) => row));
  return (/** @type {Game} */ game) => {
    boards.classList.toggle("two", game.boards.length > 1);
    rows.forEach(({ row, spaces }, board) => {
      const dealt = game.boards[board] ?? [];
      const cards = [...dealt, ...(game.rabbit[board] ?? [])];
      row.hidden = board >= game.boards.length;
      spaces.forEach((space, index) => {
        const card = cards[index];
        const isRabbit = Boolean(card) && index >= dealt.length;
        space.classList.toggle("rabbit", isRabbit);
        refill(space, [game.hand, card], () => [isRabbit && unseen("Rabbit"), card && face(card)]);
      });
      markBest(row, game.cardsThatWon(game.awards.filter((a) => !a.pot && a.board === board)));
    });

    const { pots, total, blinds } = game;
    potsElement.classList.toggle("paid", Boolean(game.result));
    potsElement.parentElement?.classList.toggle("run-out", game.isAllIn);
    const { above } = outcome(game);
    const totalWords = onFelt(total, blinds[1]);
    refill(potsElement, [pots, totalWords, above, blinds], () =>
      above.length
        ? [make("div", { class: "caption" }, ...above.map(captionLine))]
        : [
            make(
              "p",
              { class: "total" },
              pots.length === 1 && pile(pots[0], blinds[1]),
              "Pot ",
              make("b", {}, totalWords),
            ),
            pots.length > 1 &&
              make("p", { class: "split" }, ...pots.map((_, index) => potPart(game, index))),
          ],
    );
  };
}

/**
 * @param {Game} game
 * @param {number} index
 */
function potPart({ pots, blinds }, index) {
  const size = pots[index];
  const name = potName(index, pots.length).replace(/the | pot/g, "");
  return make(
    "span",
    {},
    pile(size, blinds[1]),
    `${capitalised(name)} `,
    make("b", {}, onFelt(size, blinds[1])),
  );
}

/** @param {Game} game */
function drawPlaces(game) {
  const finishers = game.seats
    .map(({ name }, seat) => ({ name, place: game.places[seat] ?? 0, isYou: seat === game.you }))
    .filter(({ place }) => place)
    .sort((a, b) => a.place - b.place);
  const youWon = game.places[game.you] === 1;
  const heading = game.isDrawn ? "A draw" : youWon ? "You won!" : "Final places";
  refill(byId("centre"), finishers, () => [
    make(
      "div",
      { class: "places" },
      make("h2", {}, heading),
      make(
        "ol",
        {},
        ...finishers.map(({ name, place, isYou }) =>
          make(
            "li",
            { class: isYou && "you" },
            make("b", {}, ordinal(place)),
            make("bdi", {}, name),
          ),
        ),
      ),
    ),
  ]);
}

/** @param {Table} table */
function drawWaiting({ seated, seats, settings, variant_title }) {
  const lines = [capitalised(variant_title), ...pace(settings)];
  refill(byId("centre"), [seated, seats, settings], () => [
    make("h2", {}, "Waiting for players"),
    make("p", {}, `${seated} of ${seats} seats taken`),
    make("p", {}, "A full table starts by itself"),
    make("ul", { class: "pace" }, ...lines.map((line) => make("li", {}, line))),
    button("All settings", () => openSettings(), { class: "link" }),
  ]);
}
