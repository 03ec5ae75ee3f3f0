"""What happens at a table in a game, around and between the events of the rules."""

from typing import TypeAlias

from pokernet.room.play.question import QuestionEvent
from pokernet.room.play.scores import ScoresChanged
from pokernet.room.play.seats import Entrant, Entrants, Occupants, Presence
from pokernet.rules.button import Positions
from pokernet.rules.cards import Cards
from pokernet.rules.events import HandEvent, ShownByChoice, Street
from pokernet.rules.hand import Setup
from pokernet.rules.moves import Options
from pokernet.rules.values import Value
from pokernet.rules.variants import Variant


class NextBlinds(Value, frozen=True):
    """The blinds to come, after so many ``hands`` (this one included) or ``seconds``."""

    small_blind: int
    big_blind: int
    hands: int | None = None
    seconds: float | None = None
    ante: int = 0

    def after(self, seconds: float) -> "NextBlinds":
        """The same, once this much more time has been played."""
        if self.seconds is None:
            return self
        return self.replace(seconds=max(0, self.seconds - seconds))


class GameStarted(Value, frozen=True):
    """The table's first hand is about to be dealt."""


class HandStarted(Value, frozen=True):
    """
    A hand is dealt. ``stacks`` are as before the blinds, and 0 for a seat not dealt in.

    A bomb pot has ``bomb_boards``. ``seven_deuce`` is the bounty, and ``rabbit`` says whether
    players may see the cards that do not come.
    """

    number: int
    entrants: Entrants
    positions: Positions
    small_blind: int
    big_blind: int
    stacks: tuple[int, ...]
    presence: tuple[Presence, ...]
    next_blinds: NextBlinds | None = None
    variant: Variant = Variant.NLHE
    straddler: int | None = None
    bomb_boards: int = 0
    seven_deuce: int = 0
    rabbit: bool = False

    @classmethod
    def of(
        cls,
        number: int,
        entrants: Entrants,
        setup: Setup,
        presence: tuple[Presence, ...],
        next_blinds: NextBlinds | None = None,
        rabbit: bool = False,
    ) -> "HandStarted":
        return cls(
            number,
            entrants,
            setup.positions,
            setup.small_blind,
            setup.big_blind,
            setup.stacks,
            presence,
            next_blinds,
            setup.variant,
            setup.straddler,
            setup.boards if setup.first_street else 0,
            setup.seven_deuce,
            rabbit,
        )

    def entrant(self, seat: int) -> Entrant:
        """Who sits in a chair that is known not to be empty."""
        entrant = self.entrants[seat]
        assert entrant is not None
        return entrant


class HoleCardsDealt(Value, frozen=True):
    """A private event, which comes right after ``HandStarted``, in the same news."""

    seat: int
    cards: Cards


class RabbitSeen(Value, frozen=True):
    """The cards that would have come on each board. Only a player who asks is told."""

    cards: tuple[Cards, ...]


class TurnOpened(Value, frozen=True, tag="turn"):
    """A player is to act. ``number`` counts the turns at the table from 1."""

    seat: int
    street: Street
    number: int
    options: Options


class TimedOut(Value, frozen=True, tag="timed out"):
    """The move that follows was made by the clock."""

    seat: int


class PresenceChanged(Value, frozen=True):
    seat: int
    presence: Presence
    sitting_out: bool = False


class SeatsChanged(Value, frozen=True):
    """Someone has taken or given up a chair, or a stack has changed other than in a hand."""

    occupants: Occupants


class Placed(Value, frozen=True):
    """A player has finished the game, as its winner if ``place`` is 1 and not shared."""

    seat: int
    entrant: Entrant
    place: int
    is_shared: bool = False


class GameEnded(Value, frozen=True):
    """The game is over. ``places`` are by seat."""

    winner: Entrant | None
    places: tuple[int | None, ...]


# What a hand's log may hold.
LoggedEvent: TypeAlias = HandEvent | TurnOpened | TimedOut | QuestionEvent | ShownByChoice
GameEvent: TypeAlias = (
    LoggedEvent
    | GameStarted
    | HandStarted
    | HoleCardsDealt
    | RabbitSeen
    | PresenceChanged
    | SeatsChanged
    | ScoresChanged
    | Placed
    | GameEnded
)
