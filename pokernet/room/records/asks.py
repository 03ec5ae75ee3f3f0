"""What is stored of a request that waits for somebody's answer."""

from enum import StrEnum, auto

from pokernet.rules.values import Value


class Wanted(StrEnum):
    BUY_IN = auto()
    TOP_UP = auto()
    CLAIM = auto()


class Ask(Value, frozen=True, kw_only=True):
    """
    A request by the player with this ``player`` id and ``name``, who may have chosen a ``seat``.

    A claim is to the seat of this ``entry``, which is in its ``holder``'s name. Any player
    may answer if it ``is_for_anyone``, or once it is ``backed_by`` someone and needs a second.
    When it is ``agreed_by`` that someone, it waits only for the hand to end.
    The random ``key`` lets an answer name the very request that was seen.
    """

    key: str
    wanted: Wanted
    player: int
    name: str
    chips: int = 0
    seat: int | None = None
    entry: int | None = None
    holder: str | None = None
    is_for_anyone: bool = False
    backed_by: str | None = None
    agreed_by: str | None = None

    @property
    def takes_back(self) -> bool:
        """Whether it is by a login that had the seat before, and so needs nobody's word."""
        return self.agreed_by == self.name
