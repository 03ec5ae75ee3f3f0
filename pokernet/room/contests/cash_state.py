"""What a cash game stores, and the inputs that only a cash game takes."""

from dataclasses import dataclass, field

from pokernet.room.basics.house_rules import Choices
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.inputs import Input
from pokernet.room.contests.programme import Programme
from pokernet.room.play.seats import Entrant
from pokernet.rules.missed_blinds import Owed
from pokernet.rules.variants import Variant
from pokernet.typed.units import Unit

# So that every stack and pot fits in the 32 bits that PokerTH has for it.
MOST_BOUGHT = 1_000_000_000


@dataclass(frozen=True, slots=True)
class CashState:
    """
    What a cash game keeps beside its entries and its seating.

    The ``lot`` picks the first button, and ``bought`` counts all the chips bought so far.
    While a hand is out, ``dealt_in`` has the entries in it, and ``owed`` what each entry that was
    seated at the deal will owe once it is paid. A void hand thus settles no blinds.
    """

    lot: int
    bought: int = 0
    dealt_in: tuple[int, ...] = ()
    owed: tuple[tuple[int, Owed], ...] = ()
    is_ending: bool = False
    awaits_start: bool = False
    programme: Programme = field(default_factory=Programme)

    def check_may_sell(self, chips: int, unit: Unit) -> None:
        if self.bought + chips > MOST_BOUGHT:
            why = f"A game can sell at most {unit.with_noun(MOST_BOUGHT)}"
            raise Refusal(Reason.BAD_AMOUNT, why)


class BuyIn(Input, frozen=True):
    """A stay begins: with the usual chips, and in the first empty chair, unless they are given."""

    entrant: Entrant
    chips: int | None = None
    seat: int | None = None


class AddChips(Input, frozen=True):
    entry: int
    chips: int


class Adjust(Input, frozen=True):
    """The host, named ``by``, adds chips to a stack or, with a negative number, takes them."""

    entry: int
    chips: int
    by: str


class StartDealing(Input, frozen=True):
    """The host starts a game that has waited for that."""


class EndAfterHand(Input, frozen=True):
    """The host ends the game, but the hand that is out is played to its end."""


class Choose(Input, frozen=True):
    entry: int
    choices: Choices


class CallBombPot(Input, frozen=True):
    """The next hand is to be a bomb pot."""


class PickGame(Input, frozen=True):
    """The dealer's choice of the next orbit's game."""

    entry: int
    game: Variant
