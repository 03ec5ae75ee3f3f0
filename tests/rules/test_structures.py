"""A tournament's written levels and its payouts."""

from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.basics.choosing import (
    new_settings,
)
from pokernet.room.basics.refusals import Refusal
from pokernet.rules.blinds import BlindSchedule, Interval, LevelProgress
from pokernet.rules.levels import BadStructure, Blinds, parse_levels
from pokernet.rules.prizes import parse_payouts, places_paid, prizes

LEVELS = "25/50,50/100,break 10,75/150/25"


class LevelTests(SynchronousTestCase):
    def test_however_they_are_typed(self):
        wanted = Blinds(25, 50), Blinds(50, 100), Blinds(75, 150, 25, break_before=10)
        for text in LEVELS, " 25 / 50\r\n\r\n50/100; BREAK\u00a010,\n75/150/25,":
            self.assertEqual(parse_levels(text), wanted)

    def test_nonsense_is_refused_with_the_level_at_fault(self):
        for text, fault in {
            " , ": "must list some blinds",
            "break 5,25/50": "Level 1 must be blinds",
            "25/50,fifty": "Level 2 (fifty)",
            "25/50,break 5,100/50": "Level 2 (100/50)",
            "0/0": "Level 1 (0/0)",
            "25/50,50/100,25/50": "Level 3 (25/50) has lower blinds",
            "25/50/60": "Level 1 (25/50/60) has an ante",
            "25/50,break 0": "break after level 1",
            "25/50,break 5,break 5": "Level 1 is followed by two",
            "1/9999999999": "Level 1 (1/9999999999)",
            "1/2," * 61: "at most 60",
        }.items():
            self.assertIn(fault, str(self.assertRaises(BadStructure, parse_levels, text)))

    def test_blinds_keep_rising_after_the_last_until_they_pass_the_chips_in_play(self):
        schedule = BlindSchedule(written=parse_levels(LEVELS))
        later = [schedule.blinds(number, 400).amounts for number in (3, 4, 5, 7, 9999)]
        self.assertEqual(later[:3], [(125, 250, 50), (150, 300, 50), (250, 500, 100)])
        self.assertEqual(later[3:], [(500, 1000, 200)] * 2)
        self.assertEqual(BlindSchedule(written=parse_levels("25/50")).blinds(1, 400).big, 80)
        # Stored hands have blinds that were not rounded.
        self.assertEqual(schedule.first_level_with(113, 226), 3)

    def test_the_clock_runs_through_levels_and_breaks(self):
        schedule = BlindSchedule(25, 20, Interval.MINUTES, written=parse_levels(LEVELS))
        self.assertEqual(
            schedule.after_time(LevelProgress(), 41 * 60), LevelProgress(2, break_left=9 * 60)
        )
        self.assertEqual(
            schedule.after_time(LevelProgress(), 51 * 60), LevelProgress(2, seconds=60)
        )


class TypedLevelTests(SynchronousTestCase):
    def read(self, levels, **others):
        return new_settings({"levels": levels, "level_minutes": 20, **others}).levels

    def test_thousands_and_breaks_as_people_write_them(self):
        for text in (
            "500/1,000,break 10 min,750/1,500/1,500,1,000/2,000/2,000",
            "500/1k, 10 min break, 750/1.5K/1.5k, 1k/2k/2k",
            "500/1 000; Break: 10; 750/1'500/1'500; 1\u202f000/2\u202f000/2 000",
            "500-1000\nDinner break (10 minutes)\n750 - 1500 ante 1500\n1000 2000 2000",
            "Level 1: 500/1,000\nBREAK - 10m\nLevel 2: 750/1,500 (1,500)\n3. 1k/2k (ante 2k)",
        ):
            self.assertEqual(self.read(text), "500/1000,break 10,750/1500/1500,1000/2000/2000")

    def test_a_comma_divides_levels_wherever_it_can(self):
        for text in "100/200,200/400", "400/800/1,400/800", "1/100,200/400", "5/10,break 5":
            self.assertEqual(self.read(text), text)
        self.assertEqual(
            self.read("400/800/0,600/1,200/1,200,800/1,600"), "400/800,600/1200/1200,800/1600"
        )

    def test_columns_from_a_spreadsheet(self):
        for text in (
            "25\t50\t\r\nBreak\t10\t\r\n500\t1,000\t100\r\n",
            "25\t50\t-\nbreak\t\t10 min\n500\t1 000\t100",
            "1\t25\t50\t0\n2\tBreak\t10\n3\t500\t1,000\t100",
            "1 25 50\n10 min break\n2 500 1,000 100",
            "Level\tSmall Blind\tBig Blind\tAnte\tMinutes\n"
            "1\t25\t50\t\t20\n\tBREAK\t\t\t10\n2\t500\t1,000\t100\t20 min",
            "Ante\tBlinds\n-\t25/50\nBreak 10\n100\t500/1,000",
            "Level Blinds Ante\n1 25/50\nBreak 10\n2 500/1000 100",
            "Level SB BB Ante\n1 25 50\nBreak 10\n2 500 1000 100",
        ):
            self.assertEqual(self.read(text), "25/50,break 10,500/1000/100", text)

    def test_a_slip_or_a_second_meaning_is_never_read_as_something_else(self):
        for text, fault in {
            "25/50,100": "Level 2 (100) must be like",
            "100/200,400/300": "Level 2 (400/300)",
            "400/80,600/1200": "Level 1 (400/80)",
            "500/1.000": "could mean 1 or 1000",
            "1 500/3 000": "could be one number or two",
            "1 500 3 000": "could be one number or two",
            "0.25/0.50": "has a fraction",
            "25/50/-5": "ante below 0",
            "25/50,break 1:30": "could be hours and minutes",
            "25\t50\t20\n50\t100\t20\n75\t150\t20": "could be antes or minutes",
            "1\t2\t2\n2\t4\t4": "could be numbers or blinds",
            "SB\tBB\tMinutes\n25\t50\t15": "listed as 15 minutes",
            "SB\tBB\tBB Ante\n25\t50\t50": "big-blind ante, so choose one",
            "SB\tBB\tAnte\n25\t\t50": "needs a small blind and a big blind",
            "SB\tBB\tColour\n25\t50\tred": "column 'Colour'",
        }.items():
            self.assertIn(fault, str(self.assertRaises(Refusal, self.read, text)))


class PrizeTests(SynchronousTestCase):
    def test_however_they_are_typed(self):
        for text in (
            "50/30/20",
            "50% 30% 20%",
            "50 %, 30 %, 20 %",
            "50-30-20",
            "50.00%\t30.00%\t20.00%",
            "1st: 50%, 2nd: 30%, 3rd: 20%",
            "1\t50\n2\t30\n3\t20",
        ):
            self.assertEqual(parse_payouts(text), (5000, 3000, 2000), text)
        for text in "62.5,37.5", "62,5; 37,5", "62,5% 37,5%", "62,5, 37,5":
            self.assertEqual(parse_payouts(text), (6250, 3750), text)

    def test_the_spare_chip_goes_to_first(self):
        self.assertEqual(prizes(7 * 25, "50,30,20", 7), (88, 52, 35))

    def test_shares_that_nobody_can_take_are_spread_over_the_rest(self):
        self.assertEqual(prizes(80, "50%, 30%, 20%", 2), (50, 30))

    def test_by_default_they_add_up_and_never_rise(self):
        for players in (*range(1, 120), 500, 5000):
            paid = prizes(7 * players, None, players)
            self.assertEqual((sum(paid), len(paid)), (7 * players, places_paid(None, players)))
            self.assertEqual(list(paid), sorted(paid, reverse=True))
        paid = [places_paid(None, players) for players in (4, 6, 17, 24, 28, 100)]
        self.assertEqual(paid, [1, 2, 3, 4, 5, 15])

    def test_nonsense_is_refused(self):
        for text, fault in {
            "50,30": "100, not 80",
            "30,50,20": "place 2 is more",
            "60,40,0": "place 3 (0)",
            "50,NaN": "place 2 (NaN)",
        }.items():
            self.assertIn(fault, str(self.assertRaises(BadStructure, parse_payouts, text)))
