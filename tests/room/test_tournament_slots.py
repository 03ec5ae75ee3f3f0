"""Who gets the server's few places for tournaments, once they are all taken."""

from itertools import count

from pokernet.room.basics.config import Limits
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.lobby.tournament_views import Status
from pokernet.room.lobby.tournaments import MOST_KEPT
from tests.room.people import RoomTestCase


class SlotTests(RoomTestCase):
    def setUp(self):
        super().setUp()
        self.club = self.person("club")
        self.numbers = count(1)

    def stranger(self):
        number = next(self.numbers)
        return self.person(f"eve{number}", f"198.51.100.{number}")

    def organises(self, person, many=1, **settings):
        made = [self.service.organising.create(person.player, settings) for _ in range(many)]
        self.server.settle()
        return made

    def rush(self, addresses):
        """Each address makes as many as it can."""
        for eve in [self.stranger() for _ in range(addresses)]:
            with self.assertRaises(Refusal):
                self.organises(eve, Limits.own_tournaments + 1)

    def unfinished(self):
        return {keeper.id for keeper in self.service.lobby.tournaments.unfinished()}

    def test_thirteen_addresses_cannot_keep_a_club_out(self):
        self.rush(13)

        made = self.organises(self.club, 3)

        self.assertLessEqual(set(made), self.unfinished())
        self.assertEqual(len(self.unfinished()), Limits.tournaments)

    def test_one_ipv6_block_cannot_keep_a_club_out(self):
        self.start(limits=Limits(tournaments=6))
        for site in range(6):
            self.organises(self.person(f"eve{site}", f"2001:db8:1:{site}::/64"))

        (friday,) = self.organises(self.person("ann"))

        self.assertIn(friday, self.unfinished())

    def test_no_rush_pushes_out_the_empty_events_that_were_there_before_it(self):
        season = self.organises(self.club, Limits.own_tournaments)

        self.rush(70)

        self.assertLessEqual(set(season), self.unfinished())

    def test_only_event_of_an_address_stays_though_it_came_during_the_rush(self):
        self.rush(13)
        (friday,) = self.organises(self.club)

        self.rush(60)

        self.assertIn(friday, self.unfinished())

    def test_newest_empty_one_gives_way_and_its_organiser_is_told(self):
        self.start(limits=Limits(tournaments=6))
        eve, ann = self.stranger(), self.person("ann")
        self.organises(eve, 6)
        self.server.wait(self.service.tournaments.join(ann.player, 6))

        self.organises(ann)

        self.assertEqual(self.unfinished(), {1, 2, 3, 4, 6, 7})
        (told,) = eve.reads()
        self.assertIn("Tournament 5 is cancelled because nobody had entered it", told)

    def test_none_gives_way_to_one_that_is_refused(self):
        self.rush(13)
        before = self.unfinished()

        with self.refused(Reason.INVALID_TABLE_NAME):
            self.organises(self.club, name="a\nb")

        self.assertEqual(self.unfinished(), before)

    def test_those_that_never_started_do_not_crowd_a_played_one_off_the_list(self):
        tournaments = self.service.tournaments
        (played,) = self.organises(self.club)
        ann = self.person("ann")
        for person in self.club, ann:
            self.server.wait(tournaments.join(person.player, played))
        self.server.stack("AsAh", "7c2d", board="KdQs9h4c3d")
        self.service.organising.start(self.club.player, played)
        self.server.settle()
        first, second = (self.club, ann) if self.club.sees.options else (ann, self.club)
        first.goes_all_in()
        second.calls()
        self.server.advance(1)

        for _ in range(MOST_KEPT):
            self.service.organising.cancel(ann.player, *self.organises(ann))
        self.server.advance(1)

        self.assertIs(tournaments.listed(None)[-1].status, Status.FINISHED)
