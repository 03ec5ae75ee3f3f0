"""What a tournament's clock means at a table: the next hand's blinds, and those to come."""

from collections.abc import Iterator

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.settings import Settings
from pokernet.room.contests.entries import Seating
from pokernet.room.contests.floor import next_hand
from pokernet.room.contests.tournament_state import Phase, TournamentState
from pokernet.room.play.events import NextBlinds
from pokernet.rules.hand import Setup


def next_setup(settings: Settings, state: TournamentState, seating: Seating) -> Setup:
    positions, stacks = next_hand(seating)
    small, big, ante = settings.blinds.blinds(state.level.number, state.ceiling).amounts
    setup = Setup(stacks, positions, small, big, deck=(), variant=settings.variant)
    if ante and settings.bb_ante:
        return setup.with_big_blind_ante(ante)
    if ante:
        return setup.replace(antes=tuple([ante if stack else 0 for stack in stacks]))
    return setup


def coming_blinds(settings: Settings, state: TournamentState, tables: int) -> NextBlinds | None:
    level, schedule = state.level, settings.blinds
    now = schedule.blinds(level.number, state.ceiling)
    coming = schedule.blinds(level.number + 1, state.ceiling)
    if level.break_left:
        return NextBlinds(now.small, now.big, seconds=level.break_left, ante=now.ante)
    if not schedule.every or coming.amounts == now.amounts:
        return None
    blinds = NextBlinds(coming.small, coming.big, ante=coming.ante)
    if schedule.is_timed:
        return blinds.replace(seconds=schedule.seconds_left(level))
    return blinds.replace(hands=max(1, schedule.every - level.hands // max(1, tables)))


def time_until_due(settings: Settings, state: TournamentState) -> float | None:
    """The seconds of play after which the clock changes something, even with no hand dealt."""
    if state.phase is not Phase.RUNNING:
        return None
    dues = [state.last_call, state.talks.seconds_left]
    # Otherwise a new level changes nothing before the next deal.
    if settings.many_tables or settings.levels or settings.late_levels or settings.add_on:
        dues.append(settings.blinds.seconds_left(state.level))
    return min((due for due in dues if due is not None), default=None)


def news_of_level(settings: Settings, state: TournamentState, last: int) -> Iterator[Notice]:
    """What the tables are told when the clock moves on from the level numbered ``last``."""
    level = state.level
    if last < settings.late_levels <= level.number:
        yield Notice(What.REBUYS_CLOSED if settings.rebuys else What.ENTRY_CLOSED)
    if level.break_left:
        minutes = settings.blinds.blinds(level.number, state.ceiling).break_before
        yield Notice(What.LEVEL_BREAK, number=minutes)


def ceiling_for(settings: Settings, chips: int, largest_small_blind: int | None) -> int:
    # Past this, one big blind would be more than all the chips there are.
    half_the_chips = max(chips // 2, settings.small_blind)
    return min(half_the_chips, largest_small_blind or half_the_chips)
