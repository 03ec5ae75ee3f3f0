"""What becomes of a game whose players are not there."""

from collections.abc import Callable
from enum import Enum, auto

from twisted.logger import Logger

from pokernet.room.basics.timer import Timer
from pokernet.room.contests.entries import Absence, Entry
from pokernet.room.games.holds import IMPOSED, Holds
from pokernet.room.games.roster import Roster
from pokernet.room.games.stored_contest import StoredContest
from pokernet.room.outside.environment import Environment
from pokernet.room.tables.deadlines import wait_for_link
from pokernet.room.tables.status import Hold
from pokernet.typed.times import DAY_SECONDS

RESTART_WAIT_SECONDS = 120
# How long a game stands with nobody playing it: if they may be back, and if they all left.
DESERTED_SECONDS, ABANDONED_SECONDS = 300, 30
# A game that is never adjourned stands for longer.
OPEN_ENDED_SECONDS = 15 * 60
ADJOURNED_DAYS = 7
ADJOURNED_SECONDS = ADJOURNED_DAYS * DAY_SECONDS
# However long the server was down, the players of an adjourned game have this long to return.
ADJOURNED_SECONDS_AFTER_RESTART = 3600
FEWEST_TO_ADJOURN = 2


class _Wait(Enum):
    """What the timer is running for."""

    RESTART = auto()
    DESERTED = auto()
    ABANDONED = auto()
    STRAGGLERS = auto()


class Desertion:
    """
    Holds a game that nobody is there to play, and adjourns or closes it if that lasts.

    An adjourned game goes on when all its people are back, or soon after most are, so that the
    first to look in cannot win by blinding the others off. ``close`` is given a reason to log.
    """

    _log = Logger()

    def __init__(
        self,
        env: Environment,
        contest: StoredContest,
        roster: Roster,
        holds: Holds,
        close: Callable[[str], None],
    ) -> None:
        self._env = env
        self._contest = contest
        self._roster = roster
        self._holds = holds
        self._close = close
        self._waiting_for: _Wait | None = None
        # Once true, a hand that is out is played without the missing, and then the game closes.
        self._has_waited = False
        self._last_found: dict[str, int] = {}
        self._timer = Timer(env.clock)
        self._adjournment = Timer(env.clock)

    def restore(self) -> None:
        """After a restart, wait for the people who were playing and are able to come back."""
        if (since := self._holds.pauses.adjourned_at) is not None:
            left = ADJOURNED_SECONDS - max(0, self._env.wall_time() - since)
            self._hold_adjourned(max(left, ADJOURNED_SECONDS_AFTER_RESTART))
        else:
            self._wait(_Wait.RESTART, RESTART_WAIT_SECONDS, self.stop_waiting)
            self._holds.set(Hold.RESTART, True)

    def review(self, *, is_ending: bool) -> None:
        """Call whenever someone comes or goes, a player is out, or a hold changes."""
        if is_ending or self._has_waited:
            self._has_waited = is_ending or not self._anyone(self._is_there)
        if Hold.ADJOURNED in self._holds.current:
            self._review_adjournment()
        elif self._waiting_for is not _Wait.RESTART or not self._anyone(self._is_awaited):
            self._review_play()

    def stop(self) -> None:
        self._timer.cancel()
        self._adjournment.cancel()

    def _review_play(self) -> None:
        is_deserted = self._is_deserted()
        if not is_deserted:
            self._wait(None)
        elif not (self._contest.latest.awaits_leavers or self._anyone(self._may_be_back)):
            self._wait(_Wait.ABANDONED, ABANDONED_SECONDS, self._close, "its players left")
        elif self._holds.current & IMPOSED:
            self._wait(None)
        else:
            self._wait(_Wait.DESERTED, self._seconds_to_stand(), self._adjourn_or_close)
        self._holds.set(Hold.DESERTED, is_deserted)
        self._holds.set(Hold.RESTART, False)

    def _seconds_to_stand(self) -> float:
        contest = self._contest.latest
        if not contest.is_open_ended:
            return DESERTED_SECONDS
        if self._has_waited:
            return 0
        is_new = not any(each.hands or each.is_dealt for each in contest.seatings.values())
        for table in self._roster.tables.values():
            # Its host may be off sending the link.
            if is_new and table.spec.has_link:
                return wait_for_link(table, self._env.wall_time())
        return OPEN_ENDED_SECONDS

    def _review_adjournment(self) -> None:
        people = list(self._roster.people_playing(self._contest.latest))
        back = sum(self._is_there(entry) for entry, _ in people)
        if (awaited := sum(player.can_be_back for _, player in people)) < FEWEST_TO_ADJOURN:
            self.stop_waiting()
        elif 2 * back <= awaited:
            self._wait(None)
        elif self._anyone(self._is_missing):
            self._wait(_Wait.STRAGGLERS, RESTART_WAIT_SECONDS, self.stop_waiting)
        else:
            self.stop_waiting()

    def stop_waiting(self) -> None:
        """Play on without whoever is missing."""
        self._wait(None)
        self._adjournment.cancel()
        self._holds.remember(adjourned_at=None)
        # Held throughout, so that no clock starts before it is known that someone is there.
        self._holds.set(Hold.DESERTED, self._is_deserted())
        self._holds.set(Hold.ADJOURNED, False)
        self._review_play()

    def _adjourn_or_close(self) -> None:
        self._wait(None)
        contest = self._contest.latest
        if self._must_finish_hand():
            self._has_waited = True
            self._review_play()
            return
        may_be_back = sum(player.can_be_back for _, player in self._roster.people_playing(contest))
        if contest.is_open_ended or may_be_back < FEWEST_TO_ADJOURN:
            self._close("its players did not come back")
            return
        self._log.info("Game {game} is adjourned", game=self._contest.latest.number)
        self._holds.remember(adjourned_at=self._env.wall_time())
        self._hold_adjourned(ADJOURNED_SECONDS)
        self._holds.set(Hold.DESERTED, False)

    def _hold_adjourned(self, seconds: float) -> None:
        self._adjournment.start(seconds, self._close, f"it was adjourned for {ADJOURNED_DAYS} days")
        self._holds.set(Hold.ADJOURNED, True)

    def _wait(
        self,
        reason: _Wait | None,
        seconds: float = 0,
        action: Callable[..., None] | None = None,
        *args: object,
    ) -> None:
        """Start the timer, unless it is already running for this reason."""
        if reason is not self._waiting_for:
            self._waiting_for = reason
            self._timer.cancel()
            if action is not None:
                self._timer.start(seconds, action, *args)

    def _anyone(self, test: Callable[[Entry], bool]) -> bool:
        """Whoever passed the test last is tried first, so that a large field is seldom searched."""
        contest = self._contest.latest
        if (entry := contest.entries.get(self._last_found.get(test.__name__, -1))) and test(entry):
            return True
        for entry in contest.seated():
            if test(entry):
                self._last_found[test.__name__] = entry.number
                return True
        return False

    def _is_missing(self, entry: Entry) -> bool:
        """A person with chips at a table, who is not there and could come back."""
        player = self._roster.players.get(entry.number)
        if player is None or not player.can_return or self._is_looking_on(entry):
            return False
        return entry.is_at_table and self._contest.latest.is_playing(entry)

    def _is_awaited(self, entry: Entry) -> bool:
        return entry.absence is None and self._is_missing(entry)

    def _may_be_back(self, entry: Entry) -> bool:
        """Still seated, and dropped or sitting out."""
        is_away = entry.absence is Absence.SITTING_OUT or not self._roster.is_attending(entry)
        return entry.is_at_table and not entry.entrant.computer and is_away

    def _is_there(self, entry: Entry) -> bool:
        is_there = entry.absence is None and self._roster.is_attending(entry)
        return is_there or self._roster.is_claimed(entry)

    def _is_looking_on(self, entry: Entry) -> bool:
        """A claimant counts, or the hand that they wait for would never end."""
        return self._roster.is_attending(entry) or self._roster.is_claimed(entry)

    def _decides(self, entry: Entry) -> bool:
        is_playing = self._contest.latest.is_playing(entry)
        return is_playing and (entry.entrant.computer or self._is_there(entry))

    def _must_finish_hand(self) -> bool:
        """Whether a cash hand is out. It is played to its end, or a loser could void it."""
        contest = self._contest.latest
        return contest.is_open_ended and any(each.is_dealt for each in contest.seatings.values())

    def _is_deserted(self) -> bool:
        contest = self._contest.latest
        if contest.result or not contest.needs_players:
            return False
        if self._must_finish_hand() and (self._has_waited or not self._anyone(self._is_awaited)):
            return False
        return not (self._anyone(self._decides) and self._anyone(self._is_looking_on))
