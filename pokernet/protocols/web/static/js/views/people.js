/** @file Who is at the table, with the ways to invite and remove them. */

import { button, make, onSubmit, refill } from "../dom.js";
import { link } from "../link.js";
import { regularHere } from "../regulars.js";
import { isAdmin, onChange, runningGame, state } from "../state.js";
import { avatar } from "./avatar.js";
import { closeDialog, isDialogOpen, openDialog, openForm } from "./dialog.js";
import { inviteBox, renewButton } from "./invite.js";
import { ask } from "./notices.js";

/** @import {Person, Table} from "wire" */

const list = make("ul", { class: "people" });
const invite = inviteBox();

export function openPeople() {
  const takesPlayers = state.table?.state === "waiting" || state.table?.buy_in_range;
  const byName = state.invite && takesPlayers && inviteByName();
  draw();
  openDialog("Players", make("div", { class: "form" }, list, invite, renewButton(), byName));
}

onChange(() => isDialogOpen(list) && draw());

function draw() {
  const { table } = state;
  if (!table) return;
  refill(list, [table, state.isSpectator, runningGame()?.places], () => [
    ...table.members.map((person) => row(table, person, false)),
    ...table.spectators.map((person) => row(table, person, true)),
  ]);
}

/**
 * @param {Table} table
 * @param {Person} person
 * @param {boolean} isWatching
 */
function row(table, person, isWatching) {
  const { id: player, name } = person;
  const isOther = player !== state.you?.id;
  const isComputer = person.kind === "computer";
  const takesVote = table.state === "running" && !isWatching && !table.buy_in_range;
  const roles = [
    person.level,
    !isOther && "you",
    player === table.admin && "host",
    isWatching && "watching",
  ];
  const propose = async () => (await ask("propose_kick", { player })) && closeDialog();
  const kick = () => (isComputer ? ask("kick", { player }) : confirmRemoval(table, person));
  const removal = takesVote
    ? hasChips(state.you?.id) &&
      hasChips(player) &&
      !isComputer &&
      button("Vote out", propose, { "aria-label": `Vote out ${name}` })
    : isAdmin() && button("Remove", kick, { "aria-label": `Remove ${name}` });
  const mayHost = isAdmin() && isOther && !isComputer && !isWatching;
  const handOver = () => ask("hand_over", { player });
  return make(
    "li",
    {},
    avatar(name, isComputer),
    make("bdi", {}, name),
    make("span", { class: "muted small" }, roles.filter(Boolean).join(", ")),
    mayHost && button("Make host", handOver, { "aria-label": `Make host: ${name}` }),
    isOther && removal,
  );
}

/**
 * @param {Table} table
 * @param {Person} person
 */
function confirmRemoval(table, { id: player, name }) {
  const hasSeat = table.members.some(({ id }) => id === player);
  const rows = [
    hasSeat && table.buy_in_range && `${name} finishes any hand, and is then cashed out.`,
    "The invite link changes, so that they cannot come back by it. " +
      "Send the new one to anyone who has yet to come.",
    regularHere() &&
      "The old link still works for this game's other people. " +
        `${name} stays out of later nights too, until the host lets them back in from the tab.`,
  ];
  openForm(`Remove ${name}?`, rows, "Remove and change the link", () =>
    link.request("kick", { player }),
  );
}

/** @param {number | undefined} player */
function hasChips(player) {
  const game = runningGame();
  return game?.seats.some(({ id }, seat) => id === player && !game.places[seat]);
}

function inviteByName() {
  const label = "Name of a player in the lobby";
  const input = make("input", { name: "name", "aria-label": label, placeholder: label });
  const form = make("form", { class: "invite" }, input, make("button", {}, "Invite"));
  onSubmit(form, async ({ name }) => (await ask("invite", { name })) && closeDialog());
  return form;
}
