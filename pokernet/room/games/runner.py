"""Runs one contest, whatever its format."""

from collections.abc import Callable, Mapping
from operator import methodcaller

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.weak import weakly
from pokernet.room.contests import inputs
from pokernet.room.contests.contest import AnyContest, Changes, Deal, Order
from pokernet.room.contests.entries import Absence, Entry
from pokernet.room.games.batches import Batches
from pokernet.room.games.breaks import Breaks
from pokernet.room.games.desertion import Desertion
from pokernet.room.games.holds import IMPOSED, Holds
from pokernet.room.games.parts import GameOwner, GameParts
from pokernet.room.games.play_time import PlayTime
from pokernet.room.games.roster import Roster, entrant
from pokernet.room.games.stored_contest import StoredContest
from pokernet.room.games.table_game import TableGame
from pokernet.room.games.usher import Usher
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.play.hand_in_play import HandInPlay
from pokernet.room.play.seats import Entrant
from pokernet.room.records.games import GameRecord
from pokernet.room.tables.events import HoldsChanged
from pokernet.room.tables.status import Break, Hold
from pokernet.room.tables.table import Table

TABLES_AT_ONCE = 20


class Runner:
    """
    A game under way: its contest, the controllers of its tables, and whatever holds it.

    It passes results and players' doings to the contest, and does at each table what the contest
    says. ``state_changed`` is called when the game has ended or been adjourned, or goes on again.
    """

    _log = Logger()

    def __init__(
        self,
        env: Environment,
        stored: GameRecord,
        roster: Roster,
        owner: GameOwner,
        state_changed: Callable[["Runner"], None],
    ) -> None:
        self.number = stored.contest.number
        self.is_running = False
        self._owner = owner
        self._state_changed = state_changed
        self._roster = roster
        contest = self._contest = StoredContest(
            env, stored.contest, weakly(self._changed), weakly(self._stored)
        )
        holds = self._holds = Holds(
            env.store, self.number, stored.pauses, weakly(self._hold_changed)
        )
        self._breaks = Breaks(env, holds, weakly(self._tell_all))
        self._play_time = PlayTime(env, contest, holds, weakly(self._review))
        self._desertion = Desertion(env, contest, roster, holds, weakly(self.cancel))
        parts = GameParts(
            owner,
            contest,
            roster,
            holds,
            self._breaks,
            self._play_time,
            weakly(self._proceed),
            weakly(self._fail),
        )
        self._usher = Usher(env, parts, stored.hands)
        self.tables: Mapping[int, TableGame] = self._usher.tables
        self._waiting: dict[int, None] = {}
        self._asking = Batches(env, TABLES_AT_ONCE, weakly(self._tables_asked))
        self._telling = Batches(env, TABLES_AT_ONCE)
        self._must_ask_again = False
        self._is_draining = False
        if not stored.contest.is_over:
            roster.keep_alive(stored.contest, stored.contest.entries)

    # Reading

    @property
    def contest(self) -> AnyContest:
        """The contest with every input so far, on which to decide."""
        return self._contest.latest

    @property
    def published(self) -> AnyContest:
        """The contest as it is stored, of which to tell."""
        return self._contest.published

    @property
    def players(self) -> Mapping[int, Player]:
        """By entry. Those who are long gone are missing."""
        return self._roster.players

    @property
    def holds(self) -> frozenset[Hold]:
        return self._holds.current

    @property
    def called_break(self) -> Break | None:
        return self._breaks.called

    @property
    def uncounted_seconds(self) -> float:
        """The time of play that the contest has yet to be told of."""
        return self._play_time.uncounted_seconds()

    def entry_of(self, player: Player) -> Entry:
        if (entry := self.find_entry(player)) is None:
            raise Refusal(Reason.NOT_AT_TABLE, "You do not have a seat in this game")
        return entry

    def find_entry(self, player: Player) -> Entry | None:
        """The player's latest entry, unless it is a former one."""
        number = self._roster.entry_of(player)
        return None if number is None else self._contest.latest.entries.get(number)

    def table_of(self, entry: Entry) -> Table | None:
        return self._roster.tables.get(entry.table or 0)

    # Players. Each Deferred fires once the change is stored, and people are seated to match.

    def enter(
        self, player: Player, entering: Callable[[Entrant], inputs.Input], entry: int | None = None
    ) -> Deferred[None]:
        """Put a player behind a new or an old entry, with the input that ``entering`` gives."""
        number = self.contest.next_entry if entry is None else entry
        stored = self.submit(entering(entrant(number, player)))
        self._roster.remove(number)
        self._roster.add(number, player)
        self._roster.keep_alive(self.contest, [number])
        return stored

    def submit(self, given: inputs.Input) -> Deferred[None]:
        """Give the contest an input. It may refuse."""
        return self._play_time.submit(given)

    def leave(self, player: Player) -> None:
        if entry := self.find_entry(player):
            self.submit(inputs.Leave(entry.number))

    def readmit(self, player: Player) -> None:
        """Bring a player back to the chair that they left, or could not come to."""
        number = self.entry_of(player).number
        self.submit(inputs.Return(number)).addCallback(lambda _: self._bring_back(number))

    def player_attends(self, player: Player) -> None:
        """A seated player has a new connection."""
        if entry := self.find_entry(player):
            self.submit(inputs.Return(entry.number))
            self.attendance_changed(entry.number)
            if game := self.tables.get(entry.table or 0):
                game.explain_to(player)

    def player_drops(self, player: Player) -> None:
        if (entry := self._roster.entry_of(player)) is not None:
            self.attendance_changed(entry)

    def attendance_changed(self, entry: int) -> None:
        if game := self.tables.get(self.contest.entry(entry).table or 0):
            game.refresh()
        self._review()

    def note_account(self, player: Player) -> None:
        """Someone who registers is still the same person, even in a game that they have left."""
        entry = self.contest.entry_by(player.uuid)
        if entry and player.account and entry.account is None:
            self.submit(inputs.AccountMade(entry.number, player.account.id))

    # Starting, holding and stopping

    def add_table(self, number: int, table: Table) -> None:
        game = self._usher.add_table(number, table)
        game.controller.set_paused(bool(self.holds) or not self.is_running)
        self._waiting[number] = None

    def start(self, *, after_restart: bool = False) -> None:
        """Play on from the tables that have been added, and open any that are missing."""
        self._usher.catch_up()
        if after_restart:
            self._desertion.restore()
            self._breaks.restore()
            self._holds.set(Hold.OPERATOR, self._holds.pauses.by_operator)
            self._holds.set(Hold.ORGANISER, self._holds.pauses.by_organiser)
        self.is_running = True
        self._play_time.start()
        for game in self.tables.values():
            game.controller.set_paused(bool(self.holds))
            if self.contest.seatings[game.table_number].is_dealt:
                self._check_hand(game)
        self._owner.game_changed()
        self._review()

    def call_break(self, caller: Player, minutes: int) -> None:
        # An organiser can pause for as long as they like, so spacing their breaks guards nobody.
        must_space, is_between = not self.contest.settings.many_tables, self._is_between_hands()
        self._breaks.call(caller.name, minutes, is_between_hands=is_between, must_space=must_space)

    def end_adjournment(self) -> None:
        self._desertion.stop_waiting()

    def end_break(self) -> None:
        self._breaks.end()

    def set_hold(self, hold: Hold, on: bool) -> None:
        """Hold the game for the operator, its organiser or the store."""
        if hold is Hold.OPERATOR:
            self._holds.remember(by_operator=on)
        elif hold is Hold.ORGANISER:
            self._holds.remember(by_organiser=on)
        self._holds.set(hold, on)

    def set_draining(self, on: bool) -> None:
        """A game that would never end by itself ends after the hand, if the server is draining."""
        if self.contest.is_open_ended and on != self._is_draining:
            self._is_draining = on
            self._tell_all(Notice(What.DRAINING if on else What.NOT_DRAINING))
            self._review()

    def cancel(self, why: str) -> None:
        """End the game with no result, giving up any hand in play. Its tables close."""
        if not self.is_running:
            return
        with self._log.failuresHandled("Game {game} could not be wound up", game=self.number):
            self._contest.submit(inputs.Cancelled())
        self._end(why)

    def suspend(self) -> None:
        """Stop every clock, leaving what is stored as it is."""
        self.is_running = False
        self._contest.stop()
        self._breaks.stop()
        self._desertion.stop()
        self._play_time.stop()
        self._asking.clear()
        self._telling.clear()
        for game in self.tables.values():
            game.stop()

    def write_failed(self) -> None:
        """The store has dropped this game's queued writes, as one can never succeed."""
        self._contest.forget_unstored()
        self._fail()

    def _tell_all(self, event: object) -> None:
        self._telling.add(lambda game: game.table.publish(event), self.tables.values())

    def _proceed(self, table: int) -> None:
        game = self.tables.get(table)
        if game is None or not game.controller.is_idle:
            self._waiting.pop(table, None)
            return
        self._waiting[table] = None
        if why := self._why_ending():
            self.cancel(why)
        contest = self.contest
        # Clients that have been told of a start wait for its first hand, even if that is held.
        is_awaited = not (game.is_dealt or contest.is_open_ended)
        if not self.is_running or (game.holds and not is_awaited):
            return
        # Until a new or returning player is stored, the controller would not know of them.
        if _players_at(contest, table) != _players_at(self.published, table):
            return
        # Counting time can be a change, and a table that waits is asked again after each change.
        if contest.seatings[table].is_closed or (order := contest.next_at(table)) is Order.WAIT:
            return
        self._play_time.count()
        if self.contest is not contest:
            order = self.contest.next_at(table)
        match order:
            case Deal() if is_awaited or not self._breaks.called:
                self._contest.submit(inputs.HandDealt(table))
                del self._waiting[table]
                game.deal(order)
            case Order.RESEAT:
                self._contest.submit(inputs.Reseat(table))
            case Order.CLOSE:
                self._contest.submit(inputs.TableClosed(table))

    def _fail(self) -> None:
        if self.is_running:
            self._tell_all(Notice(What.FAULT))
            self.cancel("of a fault in the server")

    def _end(self, why: str | None) -> None:
        self.suspend()
        self._roster.release_all(self.number)
        self._owner.game_ended(why)
        self._state_changed(self)

    def _bring_back(self, entry: int) -> None:
        # An entry that is not yet stored is seated once it is.
        if self.is_running and entry in self.published.entries:
            self._usher.bring(entry)
            self._review()

    def _check_hand(self, game: TableGame) -> None:
        """The contest has a hand out at this table. If the table has not, give it up."""
        hand = game.controller.published
        if isinstance(hand, HandInPlay):
            return
        # If a paid hand is here, the next was ordered but never dealt, so no bet is undone.
        if hand is None:
            self._log.warn(
                "The hand in play at table {table} is void, and its bets are returned",
                table=game.table.id,
            )
            game.note_void_hand()
        self._contest.submit(inputs.HandVoided(game.table_number))

    def _changed(self, changes: Changes) -> None:
        self._roster.keep_alive(self.contest, changes.entries)

    def _stored(self, changes: Changes) -> None:
        with self._log.failuresHandled("Game {game} has failed", game=self.number) as telling:
            self._publish(changes)
        if telling.failed:
            self._fail()

    def _publish(self, changes: Changes) -> None:
        self._usher.show_in(changes)
        for table, event in changes.events:
            if table is None:
                self._telling.add(methodcaller("tell", event), self.tables.values())
            else:
                self.tables[table].tell(event)
        if self.published.is_over:
            for game in self.tables.values():
                game.tell_end()
            self._end(None)
        else:
            self._usher.show_out(changes)
            self._owner.game_changed()
            self._review()

    def _review(self) -> None:
        """Do whatever the game's state now calls for."""
        if not self.is_running:
            return
        if self.published.result is not None:
            self._end_pauses()
        if self._breaks.called and self._is_between_hands():
            self._breaks.begin_if_called()
        why = self._why_ending()
        self._desertion.review(is_ending=why is not None)
        if why and self.holds and self._is_between_hands():
            self.cancel(why)
        self._ask_waiting_tables()
        self._play_time.review()

    def _why_ending(self) -> str | None:
        if self.published.is_ending:
            return "its host ended the game"
        return "the server is draining" if self._is_draining else None

    def _end_pauses(self) -> None:
        """A game that is decided has only to close its tables, which a pause would prevent."""
        self.set_hold(Hold.ORGANISER, False)
        if self.is_running and Hold.BREAK in self.holds:
            self._breaks.end()

    def _ask_waiting_tables(self) -> None:
        """If many wait they are asked in batches, and again if anything changes meanwhile."""
        self._must_ask_again = bool(self._asking)
        if not self._must_ask_again:
            self._asking.add(self._proceed, self._waiting)

    def _tables_asked(self) -> None:
        if self._must_ask_again:
            self._ask_waiting_tables()

    def _is_between_hands(self) -> bool:
        contest = self.contest
        return not any(each.is_busy for each in contest.seatings.values()) and not contest.result

    def _hold_changed(self, hold: Hold, on: bool) -> None:
        self._play_time.count(was_held=bool(self.holds ^ {hold}))
        if not self.is_running:
            return
        for game in list(self.tables.values()):
            game.controller.set_paused(bool(self.holds))
            # Only a hold that no player could have caused gives time back.
            if on and hold is not Hold.DESERTED:
                game.controller.renew_turn_clock()
            game.table.publish(HoldsChanged(self.holds, game.seconds_left, hold))
        if hold is Hold.ADJOURNED:
            self._state_changed(self)
        if hold in IMPOSED or not self.holds:
            self._review()


def _players_at(contest: AnyContest, table: int) -> list[tuple[int, Absence | None]]:
    chairs = contest.seatings[table].chairs
    return [(chair, contest.entries[chair].absence) for chair in chairs if chair is not None]
