"""A seeded tournament in the real room, with late entries, rebuys and absences, and its checks."""

from collections import Counter
from random import Random

from pokernet.room.basics.refusals import Refusal
from pokernet.room.contests.entries import Absence
from pokernet.room.lobby.tournament_views import Status
from pokernet.room.people.credentials import Nick
from pokernet.rules.moves import CALL, FOLD, raise_to
from pokernet.storage.pacer import LONGEST_GAP
from tests.room.people import Person

CHIPS, ADD_ON, BUY_IN = 1000, 700, 25
STRUCTURE = {
    "chips": CHIPS,
    "levels": "25/50,50/100/10,break 1,100/200/25",
    "level_minutes": 1,
    "late_levels": 2,
    "rebuys": 1,
    "add_on": ADD_ON,
    "buy_in": BUY_IN,
    "bounty": 5,
    "turn_seconds": 5,
}


class Night:
    """``people`` play tournament 1 on ``server``. A fifth of them come late."""

    def __init__(self, server, seed):
        self.server = server
        self.dice = Random(seed)
        self.people = {}
        self.latecomers = []
        self.seen = Counter()

    @property
    def organising(self):
        return self.server.service.organising

    @property
    def actions(self):
        return self.server.service.tournaments

    @property
    def tournament(self):
        return self.server.service.lobby.tournaments.numbered(1)

    def begin(self, entrants, **settings):
        for number in range(entrants):
            person = Person(self.server, f"10.0.{number // 200}.{number % 200}")
            self.people[f"p{number}"] = person.logs_in(Nick(f"p{number}"))
        people = list(self.people.values())
        self.organising.create(people[0].player, STRUCTURE | settings)
        early = entrants - entrants // 5
        self.latecomers = list(self.people)[early:]
        for person in people[:early]:
            self.actions.join(person.player, 1)
        self.server.settle()
        self.organising.start(people[0].player, 1)

    def play_out(self):
        for _ in range(5000):
            self._await_commits()
            if self.tournament.view.status is not Status.RUNNING:
                break
            self.check_running()
            self._come_and_go()
            self._buy()
            for table in list(self.server.service.lobby.tables.values()):
                self._move_at(table)
            self.server.advance(self.dice.choice([1, 3, 8]))
        self.server.advance(30)
        self.check_finished()

    def _await_commits(self):
        """A busy server spaces them out."""
        self.server.settle()
        runner = self.tournament.runner
        while runner.is_running and runner.contest is not runner.published:
            self.server.advance(LONGEST_GAP)

    def _move_at(self, table):
        player = table.game and table.game.to_act
        if player and player in table.audience and self.dice.random() < 0.9:
            seen = table.game.view(player)
            options = seen.options
            most = raise_to(options.max_to) if options.can_raise else CALL
            move = self.dice.choice([CALL, most, FOLD if options.to_call else CALL])
            self.server.service.play.move(player, move, seen.turn)

    def _come_and_go(self):
        for name in self.dice.sample(list(self.people), 1 + len(self.people) // 20):
            person, whim = self.people[name], self.dice.random()
            if not person.is_open:
                if name in self.latecomers or self._may_return(name):
                    person.returns()
            elif person.table is None and name not in self.latecomers:
                self._try("return", self.actions.join, person.player, 1)
            elif person.table and whim < 0.1:
                person.drops()
                self.seen["drop"] += 1
            elif person.table and whim < 0.2:
                person.leaves()
                self.seen["leave"] += 1
            elif person.table:
                self._try("sit in", self.server.service.play.sit_in, person.player)

    def _may_return(self, name):
        return self.server.service.registry.by_token(self.people[name].token) is not None

    def _buy(self):
        for name, person in self.people.items():
            if not person.is_open or self.dice.random() < 0.8:
                continue
            own = self.actions.own_part(person.player, 1)
            if name in self.latecomers:
                self.latecomers.remove(name)
                self._try("late entry", self.actions.join, person.player, 1)
            elif own.may_rebuy:
                self._try("rebuy", self.actions.rebuy, person.player, 1)
            elif own.may_add_on:
                self._try("add-on", self.actions.add_on, person.player, 1)

    def _try(self, deed, action, *args):
        try:
            action(*args)
        except Refusal:
            return
        self.seen[deed] += 1
        self.server.settle()

    def check_running(self):
        contest, runner = self.tournament.contest, self.tournament.runner
        check_contest(contest)
        assert runner.tables.keys() == contest.floor.sizes.keys()
        tables = self.server.service.lobby.tables.values()
        where = [
            (player.name, table.game.table_number) for table in tables for player in table.members
        ]
        entries = contest.entries.values()
        due = [(each.entrant.name, each.table) for each in entries if each.is_at_table]
        assert sorted(where) == sorted(due), "somebody is at the wrong table, at two or at none"
        listed = sum(each.players for each in self.tournament.board.tables())
        assert listed <= contest.field.left, "a table counts someone who is out"
        self.seen["hand for hand"] += contest.is_hand_for_hand

    def check_finished(self):
        view, service = self.tournament.view, self.server.service
        assert view.status is Status.FINISHED, "the tournament is stuck"
        check_result(self.tournament.contest)
        assert not service.lobby.tables
        assert not any(player.is_seated for player in service.registry.everyone())
        stored = self.server.database.execute("SELECT name, place, prize FROM entrants").fetchall()
        told = [
            (each.entrant.name, each.place, each.prize) for each in self.tournament.board.entries()
        ]
        assert sorted(stored) == sorted(told)


class RoughNight(Night):
    """A night on which the organiser keeps stepping in, and the server keeps crashing."""

    def _come_and_go(self):
        super()._come_and_go()
        if self.tournament.view.status is not Status.RUNNING:
            return
        organiser, whim = self.server.service.registry.named("p0"), self.dice.random()
        if whim < 0.04:
            name = self.dice.choice([*self.people])
            self._try("remove", self.organising.remove, organiser, 1, name)
        elif whim < 0.07:
            self._try("pause", self.organising.pause, organiser, 1)
        elif whim < 0.09:
            self._try("break", self.organising.call_break, organiser, 1, 1)
        elif whim < 0.3:
            self._try("resume", self.organising.resume, organiser, 1)
        elif whim < 0.33:
            self._crash()

    def _crash(self):
        self.server.crash(downtime=self.dice.choice([0, 100]))
        self.seen["crash"] += 1
        for name, person in self.people.items():
            person.is_open = False
            if name in self.latecomers or (self._may_return(name) and self.dice.random() < 0.8):
                person.returns()


def purchases(contest):
    """Full stacks, and add-ons, counted from the entries themselves."""
    entries = contest.entries.values()
    return sum(1 + each.rebuys for each in entries), sum(each.has_add_on for each in entries)


def check_contest(contest):
    entries, settings = contest.entries.values(), contest.settings
    stacks, add_ons = purchases(contest)
    at_tables = sum(sum(seating.stacks) for seating in contest.seatings.values())
    aside = sum(each.owed + each.forfeited for each in entries)
    assert at_tables + aside == stacks * settings.chips + add_ons * settings.add_on
    chairs = [
        (chair, seating.number)
        for seating in contest.seatings.values()
        for chair in seating.chairs
        if chair is not None
    ]
    assert sorted(chairs) == [(each.number, each.table) for each in entries if each.table]
    assert all(each.table for each in entries if each.place is None)
    assert contest.field.left == sum(each.place is None for each in entries)


def check_result(contest):
    check_contest(contest)
    finishes = contest.result.finishes
    assert finishes.keys() == contest.entries.keys()
    ranked = sorted(finishes.values(), key=lambda finish: (finish[0], -finish[1]))
    places, prizes = zip(*ranked, strict=True)
    assert all(place == places.index(place) + 1 for place in places), "a place is skipped"
    assert sum(prizes) == contest.settings.buy_in * sum(purchases(contest))
    bounties = sum(each.bounties for each in contest.entries.values())
    assert bounties == contest.settings.bounty * purchases(contest)[0]
    assert list(prizes) == sorted(prizes, reverse=True)
    winner = contest.entries[contest.result.winner.entry]
    if all(each.absence is not Absence.EXPELLED for each in contest.entries.values()):
        assert contest.stack_of(winner) == contest.chips_bought
