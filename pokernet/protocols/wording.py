"""The room's events in words, as every protocol says them."""

from collections.abc import Sequence
from enum import Enum
from typing import assert_never

from pokernet.room.events import (
    Answer,
    BountyPaid,
    BreakChanged,
    CardsShown,
    Choices,
    Hold,
    HoldsChanged,
    LedgerAsked,
    LedgerClosed,
    Notice,
    OneCardShown,
    RabbitSeen,
    What,
)
from pokernet.room.views import Ledger, RunTwice, Setting, Table
from pokernet.rules.cards import format_cards
from pokernet.typed.units import Unit

Worded = Notice | Answer | Choices | HoldsChanged | BreakChanged | LedgerAsked | LedgerClosed

LEDGER_LINES = 12

WORDS = {
    What.SITTING_OUT: "{name} is sitting out",
    What.YOU_SIT_OUT: "You are sitting out",
    What.START_FAILED: "Too few players were ready, so the game did not start",
    What.RESTARTED: "The server restarted. Play goes on once everyone is back",
    What.ADJOURNED: "This game is adjourned. Play goes on once most of its players are back",
    What.HAND_VOID: "The hand that was in play is void, and its bets have been returned",
    What.FAULT: "This game has been stopped by a fault in the server",
    What.PROMOTED: "You are now an admin of this server",
    What.DEMOTED: "You are no longer an admin of this server",
    What.CLOSED_BY_ADMIN: "This table has been closed by the server's admin",
    What.SAT_DOWN: "{name} sits down with {chips}",
    What.WAITING_FOR_CHAIR: "The table is full. You are number {number} on its waiting list",
    What.TURNED_AWAY: "A chair came free, but not for you. {why}",
    What.CHAIR_HELD: "A chair is held for you for {number} seconds",
    What.CHAIR_MISSED: "You did not take the chair. Ask again, and you keep your place on the list",
    What.WAITED_TOO_LONG: "After {number} minutes away, you are off the waiting list",
    What.IN_CENTS: "This table plays in cents: 70.50 in its chat and ledger is 7050 in your client",
    What.WAITED_IN_VAIN: "The table that you were waiting for has closed",
    What.WAITING_FOR_BLIND: "You are dealt in at the big blind, or sooner if you post {chips}",
    What.OUT_OF_CHIPS: "{name} is out of chips",
    What.WILL_ADD: "You will add up to {chips} after this hand",
    What.ADDED: "{name} adds {chips}",
    What.AT_MAXIMUM: "{name} is at the maximum, so adds nothing",
    What.UNDER_MINIMUM: "{name} adds nothing, as the smallest buy-in is {chips}",
    What.CASHED_OUT: "{name} cashes out {chips}",
    What.AWAY_TOO_LONG: "{name} cashes out {chips} after {number} minutes away",
    What.WILL_BE_REMOVED: "{name} is removed once this hand ends",
    What.NEW_STAKES: "From the next hand, the blinds are {stakes}",
    What.NEW_GAME: "From the next hand, the game is {variant.title}",
    What.NEW_SETTINGS: "The table has new settings. {changed}",
    What.TO_PICK: "{name} has the button, and picks the game that follows this one",
    What.PICKED: "{name} picks {variant.title} as the next game",
    What.BOMB_POT: "The next hand is a bomb pot, with an ante of {chips}",
    What.HOST_ENDING: "{name} is ending the game after this hand",
    What.NAMESAKE: "This game has had another {name}, so this one is {other} in the ledger."
    " If they are one person, the host can merge them there",
    What.MADE_REGULAR: "{name} has made this a regular game, with one link and a tab",
    What.HOST_ENDED: "{name} has ended the game",
    What.DRAINING: "The server is closing: this game ends after this hand",
    What.NOT_DRAINING: "The server is not closing: this game goes on after all",
    What.ASKS_TO_SIT: "{name} asks to sit down with {chips}",
    What.ASKS_TO_ADD: "{name} asks to add {chips}",
    What.CLAIMS_SEAT: "{name} claims to be {other}, and asks for that seat",
    What.CLAIM_BACKED: "{other} agrees to {name}'s claim, and one more player must",
    What.ASKED: "Your request is waiting for an answer",
    What.REFUSED: "{other} has turned your request down",
    What.LAPSED: "Your request has lapsed. {why}",
    What.SEAT_CLAIMED: "{name}'s seat has moved to a new login, as {other} agreed",
    What.SEAT_TAKEN_BACK: "{name}'s seat has gone back to a login that had it before",
    What.YOUR_SEAT_CLAIMED: (
        "Your seat has moved to a new login, as {other} agreed. "
        "You can take it back at table {number}"
    ),
    What.YOUR_SEAT_WENT: "Your seat in game {number} went to another login, as {other} agreed",
    What.WILL_ADJUST: "{other} corrects {name}'s stack after this hand",
    What.ADJUSTED_UP: "{other} adds {chips} to {name}'s stack",
    What.ADJUSTED_DOWN: "{other} takes {chips} from {name}'s stack",
    What.SEATED: "You have a seat at table {number}",
    What.SEAT_WAITING: "{name} is dealing you in. Leave your other game, and you are seated",
    What.LEVEL_BREAK: "There is a {number}-minute break before the next hand",
    What.ADD_ON_OFFERED: "An add-on of {chips} chips is on sale until the end of level {number}",
    What.ADDED_ON: "Your add-on plays from the next hand",
    What.HAND_FOR_HAND: "The next player out wins nothing: play is hand for hand",
    What.FINAL_TABLE: "This is the final table",
    What.LAST_CALL: "The game ends in {number} s without a rebuy",
    What.VOTED_OUT: "{name} is voted out, and {chips} chips leave play",
    What.EXPELLED: "{name} is removed, and {chips} chips leave play",
    What.PRIZES: "Prizes: {prizes}",
    What.YOURS_CANCELLED: "{name} is cancelled because {why}",
    What.ENTRY_CLOSED: "Entry has closed",
    What.REBUYS_CLOSED: "Entry and rebuys have closed",
    What.KNOCKOUT: "The bounty for knocking out {name}: {prizes}",
    What.DEAL_PROPOSED: "{name} proposes a deal by {other}",
    What.DEAL_PRICED: "The deal would pay {prizes}",
    What.DEAL_LEAVES: "It leaves {chips} to play for",
    What.DEAL_ACCEPTED: "{name} accepts the deal",
    What.DEAL_OFF: "There is no deal. {why}",
    What.DEAL_AGREED: "The deal is agreed: {prizes}",
    What.ENTRY_CHANGED: "{name} has changed: {why}. It starts {other}, and you are still in",
    What.ENTRY_WITHDRAWN: "You have left {name}",
    What.ENTRY_REMOVED: "You have been removed from {name}",
    What.ENTRY_CANCELLED: "{name} has been cancelled because {why}",
    What.ENTRY_PLACED: "{other} won {name}. You took place {number}",
    What.ENTRY_PAID: "{other} won {name}. You took place {number}, and won {chips}",
}
# What follows those words for a client that has chat commands in place of buttons.
ADVICE = {
    What.SITTING_OUT: ", and can type /back",
    What.YOU_SIT_OUT: ". Type /back to play on",
    What.WAITING_FOR_CHAIR: ". To leave it, type /unlist",
    What.CHAIR_HELD: ". To take it, type /sit and an amount",
    What.WAITING_FOR_BLIND: ". To do so, type /post",
    What.OUT_OF_CHIPS: ", and can type /add and an amount",
    **dict.fromkeys(
        (What.ASKS_TO_SIT, What.ASKS_TO_ADD, What.CLAIMS_SEAT, What.CLAIM_BACKED),
        ". To answer, type /approve {name} or /refuse {name}",
    ),
    What.YOUR_SEAT_CLAIMED: " by typing /claim {name}",
    What.TO_PICK: ". They can type /pick and its name",
    What.DEAL_PRICED: ". Type /deal yes or /deal no",
    What.ADD_ON_OFFERED: ". Type /addon to buy it",
}
_STANDING_ANSWERS = {
    RunTwice.NEVER: "You never run it twice",
    RunTwice.ASK: "You have no standing answer on running it twice",
    RunTwice.ALWAYS: "You always agree to run it twice",
}
_PAUSED_BY = {Hold.OPERATOR: "The server's operator", Hold.ORGANISER: "The organiser"}


def in_words(event: Worded, table: Table | None, *, advice: bool = True) -> list[str]:
    """The lines of chat that tell of an event at a table or at none, if it needs any."""
    match event:
        case Notice(what):
            facts = {name: fact for name, fact in vars(event).items() if fact is not None}
            unit = table.settings.unit if table else Unit.CHIPS
            if event.chips is not None:
                facts["chips"] = unit.write(event.chips)
            facts["changed"] = ". ".join(_setting(*each, unit) for each in event.changed)
            facts["prizes"] = ", ".join(f"{name} {chips}" for name, chips in event.prizes)
            return [f"{WORDS[what]}{ADVICE.get(what, '') if advice else ''}.".format_map(facts)]
        case Answer(text):
            return [text]
        case Choices(straddle, run_twice):
            straddling = "You straddle under the gun" if straddle else "You do not straddle"
            return [f"{straddling}. {_STANDING_ANSWERS[run_twice]}."]
        case HoldsChanged(holds, changed=hold):
            deed = "paused" if hold in holds else "resumed"
            return [f"{_PAUSED_BY[hold]} has {deed} the game."] if hold in _PAUSED_BY else []
        case BreakChanged(called, caller):
            if called is None:
                return ["The break is cancelled." if event.is_cancelled else "The break is over."]
            if caller is None:
                return [f"The table is on a {called.minutes}-minute break."]
            return [f"{caller} has called a {called.minutes}-minute break after this hand."]
        case LedgerAsked(ledger):
            nets = [f"{total.name} {ledger.unit.signed(total.net)}" for total in ledger.totals]
            shown = ", ".join(nets[:LEDGER_LINES] + ["..."] * (len(nets) > LEDGER_LINES))
            return [f"Game {ledger.game}: {shown}.", *_payments(ledger)]
        case LedgerClosed(ledger):
            return ["The cash game is over, and everyone is cashed out.", *_payments(ledger)]
    assert_never(event)


def after_hand_in_words(
    event: CardsShown | OneCardShown | BountyPaid | RabbitSeen, names: Sequence[str]
) -> str:
    """For a client that does not draw these, and shows amounts as whole chips."""
    match event:
        case CardsShown(seat, cards):
            return f"{names[seat]} shows {format_cards(cards)}."
        case OneCardShown(seat, card):
            return f"{names[seat]} shows {format_cards([card])}."
        case BountyPaid(seat, paid):
            return f"{names[seat]} wins the 7-2 bounty: {sum(paid)} chips."
        case RabbitSeen(boards):
            return f"The cards to come were {' and '.join(map(format_cards, boards))}."


def _setting(setting: Setting, value: object, unit: Unit) -> str:
    """As in "Straddles: on"."""
    match value:
        case None:
            value = "not set"
        case bool():
            value = "on" if value else "off"
        case int() if setting.about.is_chips:
            value = unit.write(value)
        case Enum():
            value = value.value
    return f"{setting.about.label}: {value}"


def _payments(ledger: Ledger) -> list[str]:
    lines = [f"{payment.in_words(ledger.unit)}." for payment in ledger.payments]
    if (more := len(lines) - LEDGER_LINES) > 0:
        lines[LEDGER_LINES:] = [f"The ledger of game {ledger.game} has {more} more."]
    return lines or ["Nobody owes anything."]
