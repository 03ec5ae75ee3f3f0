"""The talks on a deal at the final table. It is called a chop here, as a ``Deal`` is of cards."""

from collections.abc import Sequence
from typing import TypeAlias

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.inputs import Input
from pokernet.room.play.seats import Entrant
from pokernet.rules.chops import BadChop, ChopKind, chop
from pokernet.rules.values import Value

SECONDS_TO_AGREE = 120
# Each one stops play until it is answered.
PROPOSALS_IN_A_LEVEL = 3


class ProposeChop(Input, frozen=True):
    entry: int
    kind: ChopKind
    for_winner: int = 0


class AnswerChop(Input, frozen=True):
    """With a ``number``, it is an answer to that proposal and to no later one."""

    entry: int
    agrees: bool
    number: int | None = None


class FinalTable(Value, frozen=True):
    """What is talked over: the players left and their ``stacks``, by entry, and the prizes."""

    entrants: dict[int, Entrant]
    stacks: dict[int, int]
    prizes: Sequence[int]
    is_dealt: bool

    def name_of(self, entry: int) -> str:
        if entry not in self.entrants:
            raise _refusal("A deal is for those who are still in")
        return self.entrants[entry].name


class Chop(Value, frozen=True):
    """
    A proposal. Once no hand is out it has ``shares``, each an entry and an amount.

    Nobody can agree before that, so nobody is bound to figures that they have not seen.
    """

    number: int
    kind: ChopKind
    for_winner: int
    shares: tuple[tuple[int, int], ...] = ()
    agreed: tuple[int, ...] = ()
    seconds_left: float = SECONDS_TO_AGREE

    @property
    def is_agreed(self) -> bool:
        return 0 < len(self.shares) == len(self.agreed)

    def priced(self, table: FinalTable) -> "Chop":
        """With its shares, the largest stack's first."""
        entries = sorted(table.stacks, key=lambda entry: -table.stacks[entry])
        stacks = [table.stacks[entry] for entry in entries]
        try:
            amounts = chop(self.kind, stacks, table.prizes, self.for_winner)
        except BadChop as fault:
            raise _refusal(str(fault)) from None
        return self.replace(shares=tuple(zip(entries, amounts, strict=True)))

    def terms(self, what: What, table: FinalTable) -> list[Notice]:
        shares = tuple([(table.name_of(entry), amount) for entry, amount in self.shares])
        left = [Notice(What.DEAL_LEAVES, chips=self.for_winner)] if self.for_winner else []
        return [Notice(what, prizes=shares), *left]


TalksAndNews: TypeAlias = "tuple[Talks, list[Notice]]"


class Talks(Value, frozen=True):
    """
    The proposal that is ``open``, the one that was ``agreed``, and who made this level's.

    Each step gives the talks that follow, with what the table is told.
    """

    open: Chop | None = None
    agreed: Chop | None = None
    proposals: int = 0
    proposers: tuple[int, ...] = ()

    @property
    def seconds_left(self) -> float | None:
        """To answer, once there are figures."""
        return self.open.seconds_left if self.open and self.open.shares else None

    def proposed(self, given: ProposeChop, table: FinalTable) -> TalksAndNews:
        name, how = table.name_of(given.entry), "ICM" if given.kind is ChopKind.ICM else "chips"
        if self.open or self.agreed:
            raise _refusal(f"A deal has already been {'proposed' if self.open else 'agreed'}")
        if any(entrant.computer for entrant in table.entrants.values()):
            raise _refusal("A deal needs everyone, and a computer does not make one")
        if self.proposers.count(given.entry) >= PROPOSALS_IN_A_LEVEL:
            raise _refusal(f"You can propose {PROPOSALS_IN_A_LEVEL} deals in a level")
        proposal = Chop(self.proposals + 1, given.kind, given.for_winner)
        # Even with a hand out, so that a deal which cannot be made is refused at once.
        priced = proposal.priced(table)
        told = [Notice(What.DEAL_PROPOSED, name, other=how)]
        if not table.is_dealt:
            proposal = priced.replace(agreed=(given.entry,))
            told += proposal.terms(What.DEAL_PRICED, table)
        return Talks(proposal, None, proposal.number, (*self.proposers, given.entry)), told

    def answered(self, given: AnswerChop, table: FinalTable) -> TalksAndNews:
        name = table.name_of(given.entry)
        if self.open is None or given.number not in (None, self.open.number):
            raise _refusal("That deal is not on offer")
        if not given.agrees:
            return self._dropped(f"{name} has declined it")
        if not self.open.shares:
            raise _refusal("The deal's figures come once this hand has ended")
        if given.entry in self.open.agreed:
            return self, []
        proposal = self.open.replace(agreed=(*self.open.agreed, given.entry))
        if proposal.is_agreed:
            return self.replace(open=None, agreed=proposal), proposal.terms(What.DEAL_AGREED, table)
        return self.replace(open=proposal), [Notice(What.DEAL_ACCEPTED, name, is_routine=True)]

    def reviewed(self, table: FinalTable) -> TalksAndNews:
        """Give a proposal its figures once the hand is paid, and drop one that no longer fits."""
        if self.open is None or table.is_dealt:
            return self, []
        if len(table.stacks) < 2 or len(self.open.shares) not in (0, len(table.stacks)):
            return self._dropped("A player has gone out")
        if self.open.shares:
            return self, []
        try:
            proposal = self.open.priced(table)
        except Refusal as refusal:
            return self._dropped(refusal.message)
        return self.replace(open=proposal), proposal.terms(What.DEAL_PRICED, table)

    def after_time(self, seconds: float) -> TalksAndNews:
        if self.open is None or self.seconds_left is None:
            return self, []
        if seconds >= self.seconds_left:
            return self._dropped("Not everyone accepted in time")
        return self.replace(open=self.open.replace(seconds_left=self.seconds_left - seconds)), []

    def after_claim(self, old: int, new: int) -> TalksAndNews:
        """A seat goes on under a new entry. That keeps an agreed share, and no offer."""
        if self.agreed is None:
            return self._dropped("A seat has changed hands") if self.open else (self, [])
        shares = tuple([(new if entry == old else entry, won) for entry, won in self.agreed.shares])
        agreed = self.agreed.replace(shares=shares, agreed=tuple(dict(shares)))
        return self.replace(agreed=agreed), []

    def prize(self, entry: int, place: int, usual: int) -> int:
        """What an entry wins in a place. A deal leaves alone those who were out before it."""
        if self.agreed is None or (share := dict(self.agreed.shares).get(entry)) is None:
            return usual
        return share + (self.agreed.for_winner if place == 1 else 0)

    def _dropped(self, why: str) -> TalksAndNews:
        return self.replace(open=None), [Notice(What.DEAL_OFF, why=why)]


def _refusal(why: str) -> Refusal:
    return Refusal(Reason.NOT_ALLOWED, why)
