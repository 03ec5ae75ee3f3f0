"""``pokernet games``, and the standings of a season."""

from datetime import datetime

from pokernet.room.basics.settings import Format
from pokernet.room.records.games import Period
from tests.storage.club import BOARD, HOLES, ClubTestCase

DAY = 24 * 3600


class GamesCommandTests(ClubTestCase):
    def lines(self, *arguments):
        return [" ".join(line.split()) for line in self.succeeds(*arguments).splitlines()[2:]]

    def today(self):
        return datetime.fromtimestamp(self.server.wall_time()).date()

    def test_a_tournaments_places_and_prizes(self):
        ann, bob, cat = people = list(map(self.member, ["=ann", "007", "cat"]))
        actions = self.service.tournaments
        self.service.organising.create(
            cat.player, {"name": "1e3", "buy_in": 50, "payouts": "70,30"}
        )
        for person in people:
            actions.join(person.player, 1)
        actions.leave(cat.player)
        self.server.settle()
        self.assertIn("1e3 tournament scheduled 2", self.lines("games")[0])
        self.server.stack(*HOLES[:2], board=BOARD)
        self.service.organising.start(cat.player, 1)
        self.server.settle()
        winner, loser = (each.entrant.name for each in ann.table.game.occupants if each)
        self.assertIn("1e3 tournament unfinished 2", self.lines("games")[0])
        self.to_act([ann, bob]).goes_all_in()
        self.to_act([ann, bob]).calls()

        self.assertIn(f"1e3 tournament finished 2 100 {winner}", self.lines("games")[0])
        self.assertEqual(
            self.lines("games", 1)[2:], [f"1 {winner} 70 1 0 0 0", f"2 {loser} 30 0 0 0 0"]
        )
        self.assertEqual(
            self.succeeds("games", 1, "--csv"),
            "\ufeffplace,name,prize,points,rebuys,add_ons,bounties\r\n"
            f"1,'{winner},70,1,0,0,0\r\n2,'{loser},30,0,0,0,0\r\n",
        )
        self.assertIn(",'1e3,tournament,finished,2,100,'", self.succeeds("games", "--csv"))

    def test_a_late_entry_lowers_the_place_of_someone_who_is_out(self):
        *people, dan = map(self.member, ["ann", "bob", "cat", "dan"])
        actions = self.service.tournaments
        self.service.organising.create(dan.player, {"late_levels": 1})
        for person in people:
            actions.join(person.player, 1)
        self.service.organising.start(dan.player, 1)
        self.server.settle()
        self.service.organising.remove(dan.player, 1, "cat")
        while self.service.lobby.tournaments.numbered(1).view.left == 3:
            self.server.advance(60)
        self.assertEqual(self.lines("games", 1)[-1], "3 cat 0 0 0")
        actions.join(dan.player, 1)
        self.server.settle()
        self.assertEqual(self.lines("games", 1)[-1], "4 cat 0 0 0")

    def test_a_drawn_match_has_no_winner(self):
        people = [self.member("ann"), self.member("bob")]
        self.seat(*people, format=Format.MATCH, hands=2)
        for _ in range(2):
            self.to_act(people).folds()

        self.assertRegex(self.lines("games")[0], "match drawn 2$")
        self.assertEqual([line[:5] for line in self.lines("games", 1)[2:]], ["1 ann", "1 bob"])

    def test_a_void_game_leaves_the_standings_once_and_can_be_put_back(self):
        ann, bob, cat = map(self.member, ["ann", "bob", "cat"])
        self.play_game(ann, bob)
        self.play_game(cat, bob, ann)
        before = self.lines("standings")
        for _ in range(2):
            self.succeeds("games", 2, "--void")
            for period in [], ["--since", "2020-01-01"]:
                self.assertEqual(self.lines("standings", *period), ["1 ann 1 1 1", "2 bob 0 1 0"])
        self.assertIn(" void ", self.lines("games")[1])
        self.succeeds("games", 2, "--unvoid")
        self.assertEqual(self.lines("standings"), before)

    def test_standings_between_days_include_both(self):
        ann, bob, cat = map(self.member, ["ann", "bob", "cat"])
        days = []
        for winner, loser in (ann, bob), (bob, cat), (cat, ann):
            self.play_game(winner, loser)
            days.append(self.today())
            self.server.wall_offset += DAY
        only = self.lines("standings", "--since", days[1], "--until", days[1])
        self.assertEqual(only, ["1 bob 1 1 1", "2 cat 0 1 0"])
        self.assertEqual(len(self.lines("standings", "--until", days[0])), 2)
        last_day = Period(since=self.server.wall_time() - 1.5 * DAY)
        ranked = self.server.wait(self.service.archive.standings("asker", last_day))
        self.assertEqual([standing.name for standing in ranked], ["cat", "ann"])

    def test_mistakes_are_named(self):
        self.assertIn("No game has been played", self.succeeds("games"))
        self.seat(*self.people("ann bob"))
        self.fails("games", 2, saying="there is no game 2")
        self.fails("games", 10**30, saying="there is no game")
        self.fails("games", "--void", saying="say which game")
        self.fails("games", 1, "--void", saying="has no winner")
        self.fails("standings", "--since", "May", saying="not a day")
        self.fails("standings", "--since=2026-02-01", "--until=2026-01-01", saying="later than")
