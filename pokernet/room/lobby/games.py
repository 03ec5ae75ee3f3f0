"""Every game that is under way."""

from collections.abc import Callable, Mapping, Sequence

from pokernet.room.contests.formats import CONTESTS
from pokernet.room.environment import Environment
from pokernet.room.games.roster import Roster, entrant
from pokernet.room.games.runner import Runner
from pokernet.room.people.players import Player
from pokernet.room.people.registry import Registry
from pokernet.room.records.games import GameRecord, Pauses
from pokernet.room.settings import Settings
from pokernet.room.tables.status import Hold
from pokernet.room.tables.table import Table

FEW_HANDS = 5


class Games:
    """
    The list of running games, by number. Its ``holds`` are on them all.

    ``changed`` is called when one has ended or been adjourned. The ``observers`` are called with
    any game that has told of a change to its contest, or has been cancelled. ``barely_begun`` has
    the table of each one-table game that is adjourned after fewer than ``FEW_HANDS``.
    """

    def __init__(self, env: Environment, registry: Registry, changed: Callable[[], None]) -> None:
        self.running: dict[int, Runner] = {}
        self.barely_begun: dict[int, Table] = {}
        self.holds: set[Hold] = set()
        self.last_number = 0
        self.observers: list[Callable[[Runner], None]] = []
        self._env = env
        self._registry = registry
        self._changed = changed
        env.store.watch_faults(self._write_failed)

    def create(self, settings: Settings, players: Sequence[Player]) -> Runner:
        """A new game among these players, to be given its tables and then started."""
        self.last_number += 1
        largest = [player.abilities.largest_small_blind for player in players]
        contest = CONTESTS[settings.format].open(
            self.last_number,
            settings,
            [entrant(number, player) for number, player in enumerate(players)],
            self._env.dice,
            min(filter(None, largest), default=None),
        )
        self._env.store.record_start(contest, self._env.wall_time())
        roster = Roster(self._registry, dict(enumerate(players)))
        return Runner(self._env, contest, roster, Pauses(), self._state_changed)

    def restored(self, record: GameRecord, players: Mapping[str, Player]) -> Runner:
        """A stored game, with those of its players, given by uuid, who are still known."""
        known = {
            number: players[entry.entrant.uuid]
            for number, entry in sorted(record.contest.entries.items())
            if entry.entrant.uuid in players
        }
        roster = Roster(self._registry, known)
        return Runner(self._env, record.contest, roster, record.pauses, self._state_changed)

    def start(self, runner: Runner, *, after_restart: bool = False) -> None:
        self.running[runner.number] = runner
        runner.observers = self.observers
        runner.start(after_restart=after_restart)
        self._note_if_barely_begun(runner)
        if not after_restart:
            for hold in self.holds:
                runner.set_hold(hold, True)

    def set_hold(self, hold: Hold, on: bool) -> None:
        """Hold every game, those that start later included."""
        (self.holds.add if on else self.holds.discard)(hold)
        if hold is Hold.OPERATOR:
            self._env.store.save_is_paused(on)
        for runner in list(self.running.values()):
            runner.set_hold(hold, on)

    def set_draining(self, on: bool) -> None:
        for runner in list(self.running.values()):
            runner.set_draining(on)

    def _state_changed(self, runner: Runner) -> None:
        if not runner.is_running:
            self.running.pop(runner.number, None)
        self._note_if_barely_begun(runner)
        self._changed()

    def _note_if_barely_begun(self, runner: Runner) -> None:
        contest = runner.contest.latest
        is_adjourned = runner.is_running and Hold.ADJOURNED in runner.holds.current
        if not is_adjourned:
            self.barely_begun.pop(runner.number, None)
        elif not contest.settings.many_tables and contest.seatings[1].hands < FEW_HANDS:
            self.barely_begun[runner.number] = runner.tables[1].table

    def _write_failed(self, game: int) -> None:
        if runner := self.running.get(game):
            runner.contest.forget_unstored()
            runner.fail()
