"""Which person in a cash game's ledger a player is. See "The ledger" in docs/cash.md."""

from typing import Any, TypeAlias

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.contest import Contest
from pokernet.room.contests.stays import RETURN_SECONDS, Stay, key_of_person
from pokernet.room.play.seats import Entrant

Stays: TypeAlias = Contest[Any, Stay]


def last_stay(game: Stays, who: Entrant) -> Stay | None:
    """
    The latest stay of the person who wants a chair, or a ``Refusal`` if they cannot have one.

    A login that is new to the game is whoever first used its name, unless they have an account.
    So nobody gets a second seat, or round the rules for coming back, by logging in again.
    """
    own, named = game.entry_by(who.identity, who.uuid), game.entry_named(who.name)
    if (known := own or named) is None:
        return None
    last = game.entry_by(key_of_person(known.person)) or known
    if named and (named.person != known.person or (own is None and last.account)):
        why = f"In this game the name {named.entrant.name} is someone else's"
        raise Refusal(Reason.NAME_TAKEN, why)
    if last.ended is None:
        whose = "You already have" if last is own else f"{last.entrant.name} still has"
        raise Refusal(Reason.ALREADY_SEATED, f"{whose} chips at this table")
    return last


def namesake_of(game: Stays, who: Entrant) -> int | None:
    """The ``Stay.namesake`` of a player who sits down."""
    if own := game.entry_by(who.identity, who.uuid):
        return own.namesake
    return who.entry if game.entry_named(who.name) and not who.computer else None


def played_lately(game: Stays, last: Stay | None, now: float) -> Stay | None:
    """That person's latest stay to have had a hand, if it ended within the hour."""
    if last is not None and last.is_undealt:
        own = [s for s in game.former.values() if s.person == last.person and not s.is_undealt]
        last = max(own, key=lambda stay: stay.number, default=None)
    return last if last and last.ended and now - last.ended < RETURN_SECONDS else None
