/** @file Making your cash table a regular game. */

import { cashStatus } from "../cash.js";
import { byId, make } from "../dom.js";
import { link } from "../link.js";
import { regularHere } from "../regulars.js";
import { isAdmin, state } from "../state.js";
import { openPassword } from "./account.js";
import { openForm } from "./dialog.js";
import { addToMenu } from "./menu.js";
import { ask, toast } from "./notices.js";

const KEEPING =
  "The link, the settings and the people then last from night to night, and a tab says who " +
  "still owes whom. Tonight is the first night.";
const NEEDS_ACCOUNT = "A regular game needs a host with an account. Register your name first.";

addToMenu(
  () => cashStatus() && isAdmin() && !regularHere() && "Make it a regular game",
  () =>
    state.you?.kind === "account"
      ? openForm("Make it a regular game?", [KEEPING], "Keep this game", () =>
          link.request("keep_game"),
        )
      : keepGame(),
);

export function keepGame() {
  if (state.you?.kind === "account") return ask("keep_game");
  if (state.you?.kind !== "nick") return toast(NEEDS_ACCOUNT);
  openPassword(false, () => ask("keep_game"));
  byId("dialog-body").firstElementChild?.prepend(make("p", { class: "muted" }, NEEDS_ACCOUNT));
}
