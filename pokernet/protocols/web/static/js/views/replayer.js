/** @file The replayer: a finished hand on a felt of its own, by step or by itself. */

import { page } from "../address.js";
import { button, byId, make, onClick, refill, setText } from "../dom.js";
import { link } from "../link.js";
import { closeReplay, openReplay, shownReplay as shown } from "../replays.js";
import { onChange, runningGame, state } from "../state.js";
import { chips, drawIn, moment } from "../words.js";
import { isDialogOpen, openDialog } from "./dialog.js";
import { drawCaption, middleIn } from "./felt.js";
import { linkBox } from "./invite.js";
import { Motion } from "./motion.js";
import { complain } from "./notices.js";
import { outcome } from "./outcome.js";
import { addScreen } from "./screens.js";
import { drawSeats, spotsIn } from "./seats.js";
import { logLine } from "./side.js";

/** @import {Game} from "../game.js" */
/** @import {Replay} from "../replay.js" */

/** @type {Record<string, string>} */
const KEYS = {
  Home: "replay-first",
  ArrowLeft: "replay-previous",
  " ": "replay-play",
  ArrowRight: "replay-next",
  End: "replay-last",
  Escape: "replay-close",
};

const slider = /** @type {HTMLInputElement} */ (byId("replay-step"));
const spots = spotsIn(byId("replay-seats"));
const drawMiddle = middleIn(byId("replay-board"), byId("replay-pots"));
const motion = new Motion(/** @type {Element} */ (byId("replay-seats").parentElement), spots);
/** @type {{replay?: Replay, step: number}} What was last drawn. */
let drawn = { step: 0 };

addScreen({
  id: "replayer",
  isWanted: shown,
  landing: "#replay-name",
  title: () => ["Replay"],
});

onClick("last-hand", () => openReplay());
onClick("replay-close", closeReplay);
onClick("replay-share", openSharing);
slider.addEventListener("input", () => shown()?.goTo(slider.valueAsNumber));
control("replay-first", (replay) => replay.goTo(0));
control("replay-previous", (replay) => replay.goTo(replay.step - 1));
control("replay-play", (replay) => (replay.isPlaying ? replay.pause() : replay.play()));
control("replay-next", (replay) => replay.goTo(replay.step + 1));
control("replay-last", (replay) => replay.goTo(replay.lastStep));

/** Space presses a button that Tab has reached, but not one that was merely clicked. */
let isTabbing = false;
document.addEventListener("pointerdown", () => {
  isTabbing = false;
});

document.addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  const focus = document.activeElement;
  const isForFocus = isDialogOpen() || (event.key === " " && isTabbing && focus?.matches("button"));
  if (!shown() || !KEYS[event.key] || isForFocus) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  byId(KEYS[event.key]).click();
});

onChange(() => {
  const live = runningGame();
  byId("last-hand").hidden = !state.game?.isOver && !(live && (live.hand > 1 || live.result));
  const replay = shown();
  if (replay) drawIn(replay.retold.cents, () => draw(replay));
});

/** @param {Replay} replay */
function draw(replay) {
  const { name, game: number, began, hand } = replay.retold;
  const { game, phrases } = replay.scene;
  setText("replay-name", name);
  setText("replay-facts", `Game ${number}, hand ${game.hand} · ${moment(began)}`);
  setText("replay-play", replay.isPlaying ? "Pause" : "Play");
  byId("replay-share").hidden = hand === null;
  slider.max = String(replay.lastStep);
  slider.value = String(replay.step);
  drawSeats(spots, game);
  drawMiddle(game);
  drawCaption(byId("replay-caption"), outcome(game).below);
  const told = replay.events[0].type === "result" ? winnings(game) : phrases;
  refill(byId("replay-words"), told, () =>
    told.map((phrase) => logLine({ hand: game.hand, kind: "", phrase })),
  );

  // Only a single step forward is acted out.
  const stride = replay.step - (drawn.replay === replay ? drawn.step : -1);
  if (stride < 0 || stride > 1) motion.finish();
  motion.follow(game, stride === 1 ? replay.events : []);
  drawn = { replay, step: replay.step };
}

/**
 * What each winner takes in all. The felt has the hands and the pots, which would not fit here.
 * @param {Game} game
 */
function winnings({ seats }) {
  return seats.filter(({ won }) => won).map(({ name, won }) => [{ name }, ` wins ${chips(won)}`]);
}

/**
 * @param {string} id
 * @param {(replay: Replay) => void} action
 */
function control(id, action) {
  byId(id).addEventListener("click", () => {
    const replay = shown();
    if (replay) action(replay);
  });
}

function openSharing() {
  const hand = shown()?.retold.hand;
  if (!hand) return;
  const place = make("div", { class: "invitation" });
  const share = (/** @type {boolean} */ cards) => () => {
    return link.request("share_hand", { hand, cards, page }).then((made) => {
      const shows = cards ? "This link shows your cards." : "This link shows what the table saw.";
      const box = linkBox("Link to the hand", made.link, { hand: made.key });
      place.replaceChildren(make("p", {}, shows), ...box);
    }, complain);
  };
  const choices = [
    button("As the table saw it", share(false)),
    button("With my cards", share(true)),
  ];
  openDialog("Share this hand", make("div", { class: "form" }, ...choices, place));
}
