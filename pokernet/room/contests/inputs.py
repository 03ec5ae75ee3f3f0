"""What can happen to a contest of any format. A format declares further inputs of its own."""

from pokernet.room.basics.settings import Settings
from pokernet.room.play.seats import Entrant
from pokernet.rules.button import Positions
from pokernet.rules.events import Knockout
from pokernet.rules.values import Value


class Input(Value, frozen=True):
    """Something that a contest takes."""


class HandDealt(Input, frozen=True):
    """The table has dealt the hand that the contest asked for."""

    table: int


class HandPaid(Input, frozen=True):
    """
    A hand's pots are paid. ``gains`` are by seat, and ``turns`` counts all at the table.

    If it ``is_settling``, a bounty may follow until the table has shown the hand.
    """

    table: int
    positions: Positions
    gains: tuple[int, ...]
    turns: int
    is_settling: bool = False
    knockouts: tuple[Knockout, ...] = ()


class SevenDeucePaid(Input, frozen=True):
    """Cards shown after the table's hand have moved chips. ``gains`` are by seat."""

    table: int
    gains: tuple[int, ...]


class HandVoided(Input, frozen=True):
    """The table's hand is given up, and everyone has the chips that they began it with."""

    table: int


class TableClosed(Input, frozen=True):
    """The table has closed, as the contest asked."""

    table: int


class Reseat(Input, frozen=True):
    """The table has shown its last hand, so its players may be moved, as the contest asked."""

    table: int


class TimePassed(Input, frozen=True):
    """Seconds of play have gone by. Time while play is held or the server is down is left out."""

    seconds: float


class Cancelled(Input, frozen=True):
    """The game is cut short: by its host, the operator, a fault or desertion."""


class ChangeSettings(Input, frozen=True):
    """These hold from the next hand dealt."""

    settings: Settings


class TimeBankUsed(Input, frozen=True):
    entry: int
    seconds: float


class TurnMissed(Input, frozen=True):
    """A player's clock ran out, while they were connected or not."""

    entry: int
    was_connected: bool
    can_sit_in: bool


class Absent(Input, frozen=True):
    """The player could not be brought to their chair: they are not connected, or are busy."""

    entry: int


class SitOut(Input, frozen=True):
    entry: int


class SitIn(Input, frozen=True):
    """
    The player has shown that they are there to play.

    If that ``is_asked`` in so many words, it also says whether they ``post`` any missed blinds.
    """

    entry: int
    is_asked: bool = False
    post: bool = False


class Return(Input, frozen=True):
    """The player is connected and at their table again. One who was sitting out still is."""

    entry: int


class AccountMade(Input, frozen=True):
    """The player behind an entry, present or former, has registered."""

    entry: int
    account: int


class TakeOver(Input, frozen=True):
    """Between hands, a seat goes on under another login. The player named ``by`` has agreed."""

    entrant: Entrant
    entry: int
    by: str


class Leave(Input, frozen=True):
    entry: int


class Expel(Input, frozen=True):
    entry: int
