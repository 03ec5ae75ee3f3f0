"""A game as it is at one of its tables: joins the controller to the people there."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial

from twisted.internet.defer import Deferred

from pokernet.room.basics.house_rules import RunTwice
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests import inputs
from pokernet.room.contests.contest import Deal
from pokernet.room.games.computers import Computers
from pokernet.room.games.controller import GameController
from pokernet.room.games.decks import Decks
from pokernet.room.games.lineups import chairs_differ, presence_of, read_lineup
from pokernet.room.games.parts import GameParts
from pokernet.room.games.petitions import Petitions
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.play import pacing
from pokernet.room.play.commitments import DealCommitted
from pokernet.room.play.events import (
    GameEnded,
    GameEvent,
    GameStarted,
    HandStarted,
    LoggedEvent,
    NextBlinds,
    PresenceChanged,
    RabbitSeen,
    SeatsChanged,
    TurnOpened,
)
from pokernet.room.play.hand_in_play import HandInPlay, Play, Reply
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.question import QuestionAsked
from pokernet.room.play.scores import Scores
from pokernet.room.play.seats import Occupant, Occupants, Presence
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.room.play.view import (
    TableView,
    before_any_hand,
    private_events,
    undealt_view,
    undecided_view,
    view,
)
from pokernet.room.records.games import HandRecord
from pokernet.room.tables.events import PlayNews
from pokernet.room.tables.status import Break, Hold, Tally
from pokernet.room.tables.table import Table
from pokernet.rules.moves import Move

_EXPLANATIONS = {Hold.RESTART: What.RESTARTED, Hold.ADJOURNED: What.ADJOURNED}


class TableGame:
    """One table's part of a game: its ``GameAtTable``, and its controller's ``ControlledTable``."""

    def __init__(
        self, env: Environment, game: GameParts, number: int, table: Table, stored: HandRecord
    ) -> None:
        contest = game.contest.published
        self.table = table
        self.number = contest.number
        self.table_number = number
        self.settings = replace(contest.settings, name=table.name)
        self._env = env
        self._game = game
        self._lineup = read_lineup(contest, number, game.roster)
        self._started = stored.hand.snapshot.started if stored.hand else None
        self._untold_of_void: set[Player] = set()
        self._computers = Computers(env, table.spec.address)
        self.decks = Decks(env, table, self.number, number, stored)
        # The owner may be a weak proxy, but a method that was taken from it would keep it alive.
        self.petitions = Petitions(
            env.clock,
            table,
            partial(_voters, game, table),
            lambda who: game.owner.expel(table, who),
        )
        self.controller = GameController(env, self, stored)

    # What anyone may read.

    @property
    def occupants(self) -> Occupants:
        return self._lineup.occupants

    @property
    def is_dealt(self) -> bool:
        return self.controller.published is not None

    @property
    def is_awaiting_first_hand(self) -> bool:
        return not (self.is_dealt or self.controller.is_idle)

    @property
    def is_over(self) -> bool:
        return self._lineup.is_over

    @property
    def holds(self) -> frozenset[Hold]:
        return self._game.holds.current

    @property
    def to_act(self) -> Player | None:
        seat = self.controller.to_act
        return None if seat is None else self._player_in(seat)

    @property
    def question(self) -> QuestionAsked | None:
        return self.controller.question

    @property
    def seconds_left(self) -> float | None:
        return self.controller.seconds_left

    @property
    def next_blinds(self) -> NextBlinds | None:
        coming = self._game.contest.published.next_blinds(self.table_number)
        if self.is_dealt and not (coming and coming.seconds is not None):
            # A count includes the hand on show, which the contest takes off once it is paid.
            at_deal = self._latest().snapshot.next_blinds
            if at_deal and at_deal.hands is not None:
                return at_deal
        return coming and coming.after(self._game.play_time.uncounted_seconds())

    @property
    def called_break(self) -> Break | None:
        return self._game.breaks.called

    @property
    def tally(self) -> Tally | None:
        return self.petitions.tally

    @property
    def scores(self) -> Scores:
        return self._game.contest.published.scores(self.table_number)

    def seat_of(self, player: Player | None) -> int | None:
        entry = self._game.roster.entry_of(player)
        chairs = self._game.contest.published.seatings[self.table_number].chairs
        if entry is None or entry not in chairs or player in self.table.spectators:
            return None
        return chairs.index(entry)

    def dealt_at(self, player: Player) -> float | None:
        hand, entry = self.controller.published, self._game.roster.entry_of(player)
        chairs = self._game.contest.published.seatings[self.table_number].chairs
        if hand is not None and entry in chairs and private_events(hand.snapshot, entry):
            return hand.snapshot.began
        return None

    def view(self, player: Player | None) -> TableView:
        if not self.is_dealt:
            return undealt_view(self._before_any_hand(), self._lineup, self.seat_of(player))
        return view(self._latest(), self._lineup, self.seat_of(player))

    def undecided_view(self, player: Player | None) -> TableView:
        if not self.is_dealt:
            return self.view(player)
        return undecided_view(self._latest(), self._lineup, self.seat_of(player))

    def hand_log(self, player: Player | None) -> tuple[GameEvent, ...]:
        hand = self._latest()
        return private_events(hand.snapshot, self._playing_entry(player)) + hand.log

    def commitment(self) -> DealCommitted | None:
        return self.decks.commitment()

    def salts_for(self, player: Player) -> dict[str, str]:
        return self.decks.salts(self.view(player).log)

    # What players do.

    def take_turn(self, player: Player, choose: Callable[[TurnOpened], Move]) -> Deferred[None]:
        hand = self.controller.published
        turn = hand.open_turn if isinstance(hand, HandInPlay) else None
        if turn is None or self._player_in(turn.seat) is not player:
            raise Refusal(Reason.NOT_YOUR_TURN, "It is not your turn")
        return self.controller.submit(Play(turn.seat, choose(turn), turn.number))

    def play(self, player: Player, move: Move, turn: int) -> Deferred[None]:
        return self.controller.submit(Play(self._own_seat(player), move, turn))

    def answer(self, player: Player, agrees: bool, turn: int | None) -> Deferred[None]:
        return self.controller.submit(Reply(self._own_seat(player), agrees, turn))

    def see_rabbit(self, player: Player, number: int | None) -> RabbitSeen:
        hand = self._latest()
        if not isinstance(hand, PaidHand) or number not in (None, hand.snapshot.number):
            raise Refusal(Reason.NOT_ALLOWED, "The rabbit can be seen only just after its hand")
        seen = hand.rabbit()
        news = self._news((seen,), hand.snapshot.started)
        news.deliver([player.connection] if player.connection else [])
        return seen

    def keep_cards_hidden(self, player: Player) -> None:
        if (seat := self.seat_of(player)) is not None:
            self.controller.keep_cards_hidden(seat)

    # What the runner asks.

    def deal(self, order: Deal) -> None:
        contest, last = self._game.contest.latest, self.controller.published
        seating, setup = contest.seatings[self.table_number], order.setup
        entries = [None if chair is None else contest.entries[chair] for chair in seating.chairs]
        players = [entry and self._game.roster.players.get(entry.number) for entry in entries]
        entrants = tuple([entry and entry.entrant for entry in entries])
        deck, shuffle = self.decks.draw(order, entrants, players)
        snapshot = HandSnapshot(
            game=self.number,
            table=self.table_number,
            number=order.number,
            entrants=entrants,
            presence=tuple([presence_of(each, self._game.roster) for each in entries]),
            setup=setup.replace(deck=deck),
            turns=seating.turns,
            began=self._env.wall_time(),
            previous=last.named_result if isinstance(last, PaidHand) else None,
            next_blinds=contest.next_blinds(self.table_number),
            shuffle=shuffle,
            always_twice=contest.settings.run_twice is RunTwice.ALWAYS,
            rabbit=contest.settings.rabbit,
        )
        self.controller.deal(snapshot)

    def refresh(self, arriving: Container[int] = ()) -> None:
        """Take in a change to the contest or to who is connected, and tell the table of it."""
        game, before = self._game, self._lineup
        self._lineup = read_lineup(game.contest.published, self.table_number, game.roster, arriving)
        events: list[object] = []
        if chairs_differ(before, self._lineup, self.controller.published):
            events.append(SeatsChanged(self.occupants))
        for seat, (was, now) in enumerate(zip(before.occupants, self.occupants, strict=True)):
            if not (was and now) or was.entrant != now.entrant:
                continue
            if (was.presence, was.sitting_out) != (now.presence, now.sitting_out):
                events.append(PresenceChanged(seat, now.presence, now.sitting_out))
                self.controller.presence_changed(seat)
        self._tell_play(events)
        self.controller.review_question()
        self.petitions.review()

    def take_settings(self) -> None:
        self.settings = replace(self._game.contest.published.settings, name=self.table.name)
        self._game.owner.settings_changed(self.table)

    def tell(self, event: object) -> None:
        """Publish an event of the contest's."""
        if isinstance(event, Notice):
            self.table.publish(event)
        else:
            self._tell_play([event])

    def note_void_hand(self) -> None:
        """Nobody is connected yet, so each player is told as they come back."""
        self._untold_of_void = set(self.table.humans)

    def explain_to(self, player: Player) -> None:
        """Tell a player who has come back why the game is not as they left it."""
        reasons = [_EXPLANATIONS[hold] for hold in self.holds if hold in _EXPLANATIONS]
        if player in self._untold_of_void:
            self._untold_of_void.remove(player)
            reasons.append(What.HAND_VOID)
        for reason in reasons:
            player.tell(Notice(reason), table=self.table)

    def tell_end(self) -> None:
        result = self._game.contest.published.result
        places = tuple(occupant.place if occupant else None for occupant in self.occupants)
        self._tell_play([GameEnded(result.winner if result else None, places)])

    def stop(self) -> None:
        self.controller.stop()
        self.petitions.close()

    # What the controller asks and reports.

    def occupant(self, seat: int) -> Occupant:
        occupant = self._lineup.occupants[seat]
        assert occupant is not None
        return occupant

    def computer_move(self, seat: int) -> Deferred[Move | None]:
        seen = view(self._latest(), self._lineup, seat)
        return Deferred.fromCoroutine(self._computers.move(seen))

    def standing_answer(self, seat: int) -> bool | None:
        who, player = self.occupant(seat), self._player_in(seat)
        standing = self._game.contest.published.choices_of(who.entrant.entry).run_twice
        if player and player.abilities.plain_deals_only:
            return False
        if who.entrant.computer or standing is RunTwice.ALWAYS:
            return True
        return False if standing is RunTwice.NEVER or who.presence is Presence.AWAY else None

    @property
    def is_settling(self) -> bool:
        return self._game.contest.latest.seatings[self.table_number].is_settling

    def is_owed_chips(self, entry: int) -> bool:
        return self._game.contest.latest.is_owed_chips(entry)

    def serve_waiting_move(self, seat: int) -> None:
        if (player := self._player_in(seat)) and player.connection:
            player.connection.serve_waiting_move()

    def pause_after(self, hand: PaidHand) -> float:
        ends_game = self._game.contest.latest.result is not None
        return pacing.pause_after(hand, self.settings.hand_delay, ends_game=ends_game)

    def bank_used(self, seat: int, seconds: float) -> None:
        self._game.contest.submit(inputs.TimeBankUsed(self.occupant(seat).entrant.entry, seconds))

    def turn_missed(self, seat: int) -> None:
        occupant, player = self.occupant(seat), self._player_in(seat)
        was_connected = occupant.presence is Presence.PRESENT
        can_sit_in = player is not None and player.can_sit_in
        missed = inputs.TurnMissed(occupant.entrant.entry, was_connected, can_sit_in)
        self._game.play_time.submit(missed)

    def hand_paid(self, hand: PaidHand) -> None:
        positions = hand.snapshot.setup.positions
        paid = inputs.HandPaid(self.table_number, positions, hand.gains, hand.turns)
        self._game.play_time.submit(
            paid.replace(is_settling=hand.may_bring_bounty, knockouts=hand.result.knockouts)
        )

    def bounty_paid(self, gains: tuple[int, ...]) -> None:
        self._game.play_time.submit(inputs.SevenDeucePaid(self.table_number, gains))

    def publish(self, events: tuple[LoggedEvent, ...], *, is_deal: bool) -> None:
        if not is_deal:
            self._tell_play(events)
            return
        snapshot, is_first = self._latest().snapshot, self._started is None
        started = self._started = snapshot.started
        opening = (GameStarted(), started) if is_first else (started,)
        self.decks.publish(snapshot)
        for player, connection in tuple(self.table.audience.items()):
            own = opening + private_events(snapshot, self._playing_entry(player))
            self._news(own, started).deliver((connection,))
        self._tell_play(events)
        if is_first:
            self.table.review_start()

    def hand_finished(self) -> None:
        for seat, occupant in enumerate(self.occupants):
            if occupant and occupant.entrant.computer:
                self._computers.hand_ended(view(self._latest(), self._lineup, seat))
        self._game.proceed(self.table_number)

    def failed(self) -> None:
        self._game.fail()

    def _latest(self) -> HandInPlay | PaidHand:
        if (hand := self.controller.published) is None:
            raise Refusal(Reason.NOT_STARTED, "The game has not started")
        return hand

    def _before_any_hand(self) -> HandStarted:
        stakes, variant = self.settings.stakes, self.settings.variant
        return before_any_hand(self._lineup, (stakes.small_blind, stakes.big_blind), variant)

    def _own_seat(self, player: Player) -> int:
        if (seat := self.seat_of(player)) is None:
            raise Refusal(Reason.NOT_AT_TABLE, "You do not have a seat in this game")
        return seat

    def _playing_entry(self, player: Player | None) -> int | None:
        return None if player in self.table.spectators else self._game.roster.entry_of(player)

    def _player_in(self, seat: int) -> Player | None:
        return self._game.roster.players.get(self.occupant(seat).entrant.entry)

    def _tell_play(self, events: Sequence[object]) -> None:
        if self._started is None and self.is_awaiting_first_hand:
            # The deal will tell who is present, but its snapshot may be older than these seats.
            events = [event for event in events if isinstance(event, SeatsChanged)]
        if events:
            started = self._started or self._before_any_hand()
            self._news(tuple(events), started).deliver(self.table.audience.values())

    def _news(self, events: tuple[object, ...], hand: HandStarted) -> PlayNews:
        return PlayNews(events, table=self.table, hand=hand, salts_of=self.decks.salts)


def _voters(game: GameParts, table: Table) -> list[Player]:
    contest = game.contest.latest
    entries = [(player, game.roster.entry_of(player)) for player in table.humans]
    return [
        player
        for player, entry in entries
        if entry is not None and contest.is_playing(contest.entry(entry))
    ]
