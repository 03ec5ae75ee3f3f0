"""A stored hand as one reader may have it: as PHH, as PokerStars' text, or as its events."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import Enum
from typing import Any

from pokernet.room.basics.settings import Format
from pokernet.room.play.chances import Chances, chances, run_out
from pokernet.room.play.events import GameEvent, HandStarted, HoleCardsDealt
from pokernet.room.play.seats import Entrant, Presence
from pokernet.room.records.hands import PlayedGame, PlayedHand
from pokernet.rules import phh, stars
from pokernet.rules.hand import Setup
from pokernet.rules.hand_history import HandHistory
from pokernet.rules.proofs import with_proof
from pokernet.rules.values import Value


class Seen(Enum):
    """Whose hole cards a reader gets, besides those that were shown."""

    NOBODY = "nobody"
    OWN = "own"
    EVERYONE = "everyone"


class ExportForm(Enum):
    """The kinds of file that hands are written as."""

    PHH = "phh"
    STARS = "stars"


class Replay(Value, frozen=True):
    """
    A hand's events as they were told at the table, to the player in seat ``viewer`` if any.

    It has an ``id`` if it is the reader's own, and so theirs to share. ``chances`` follow the
    run-out of any all-in.
    """

    id: int | None
    game: PlayedGame
    began: float
    started: HandStarted
    viewer: int | None
    events: tuple[GameEvent, ...]
    chances: tuple[Chances, ...]


def _history(hand: PlayedHand, seen: Seen) -> HandHistory:
    """Every form is made from this, so it can hold no more cards."""
    if seen is Seen.EVERYONE:
        return hand.history
    return hand.history.seen_by(hand.own if seen is Seen.OWN else None)


def phh_fields(hand: PlayedHand, seen: Seen) -> dict[str, Any]:
    """The hand, where and when it was dealt and, in a player's own, the proof of its cards."""
    game, when = hand.game, datetime.fromtimestamp(int(hand.began), UTC)
    fields = phh.fields(_history(hand, seen)) | {
        "table": game.settings.name,
        "_game": game.number,
        "hand": hand.number,
        "year": when.year,
        "month": when.month,
        "day": when.day,
        "time": when.time(),
        "time_zone": "UTC",
    }
    if game.settings.many_tables:
        fields["_table"] = hand.table
    if game.settings.cents:
        fields["_cents"] = True
    return with_proof(fields, hand.shuffle if seen is Seen.OWN else None, hand.own)


def text(hand: PlayedHand, form: ExportForm, seen: Seen) -> str:
    """The hand as a part of a file."""
    if form is ExportForm.STARS:
        return _stars_text(hand, seen)
    return phh.format_hand(hand.id, phh_fields(hand, seen))


def _stars_text(hand: PlayedHand, seen: Seen) -> str:
    """
    A tracker skips a hand whose number it has met, in any file. So numbers begin with the time,
    which keeps them apart from PokerStars' own, another server's, and those after a restore.
    """
    played, setup, game, own = _history(hand, seen), hand.history.setup, hand.game, hand.own
    tournament = None
    if game.settings.format is Format.TOURNAMENT:
        number = int(game.started) * 10**4 + game.number % 10**4
        level = game.settings.blinds.first_level_with(setup.small_blind, setup.big_blind)
        finishes = [stars.SeatFinish(seat, *finish) for seat, finish in hand.finishes.items()]
        tournament = stars.TournamentHeading(
            number, level + 1, hand.table, game.settings.buy_in, finishes, game.settings.bounty
        )
    number = int(hand.began) * 10**6 + hand.id % 10**6
    heading = stars.Heading(
        number, hand.began, game.settings.name or "", tournament, game.settings.unit
    )
    if seen is Seen.EVERYONE:
        return stars.format_hand(heading, played, phh.player_order(setup))
    return stars.format_hand(heading, played, [own] if seen is Seen.OWN and own is not None else [])


def started_among(names: Sequence[str], number: int, setup: Setup) -> HandStarted:
    """The start of a hand whose history has only its players' names. No player has the id 0."""
    entrants = [
        Entrant(seat, 0, "", name, None, False) if name else None for seat, name in enumerate(names)
    ]
    return HandStarted.of(number, tuple(entrants), setup, (Presence.PRESENT,) * len(names))


def replay(hand: PlayedHand) -> Replay:
    told = as_told(hand)
    return told.replace(chances=tuple(map(chances, run_out(told.started, hand.history.events))))


def as_told(hand: PlayedHand) -> Replay:
    """A replay with no chances, which are slow to work out."""
    played, viewer = _history(hand, Seen.OWN), hand.own
    started = started_among(played.names, hand.number, hand.history.setup)
    if viewer is None:
        return Replay(None, hand.game, hand.began, started, None, played.events, ())
    events = HoleCardsDealt(viewer, played.holes[viewer]), *played.events
    return Replay(hand.id, hand.game, hand.began, started, viewer, events, ())
