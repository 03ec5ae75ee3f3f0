"""The ranking and its report, from outcomes that are made up."""

import re
from itertools import combinations
from random import Random

from twisted.trial.unittest import SynchronousTestCase

from pokernet.bots.win_rates import WinRate
from pokernet.matches.outcomes import Outcome
from pokernet.matches.page import page
from pokernet.matches.pairings import BotKind, BotSpec, Terms, round_robin
from pokernet.matches.played import Conduct, Forfeit
from pokernet.matches.report import RANKING_CSV, RESULTS_CSV, Report
from pokernet.matches.run_off import run_off
from pokernet.rules.variants import Variant

TERMS = Terms(hands=2, variant=Variant.NLHE, budget=1, timeout=1, directory="")


def report(results, against=(), ci95=1):
    """``results`` has, for "ann bob", ann's rate, her rate and adjusted rate, or a forfeit."""
    bots = [BotSpec(name, BotKind.KIT) for name in sorted(set(" ".join(results).split()))]
    outcomes, conduct = [], (Conduct(1.5, 1), Conduct(1.5, 1))
    for pairing in round_robin(bots, TERMS, "7", against):
        result = results[" ".join(pairing.names)]
        if result is None:
            continue
        if isinstance(result, Forfeit):
            outcomes.append(Outcome(pairing, forfeit=result, conduct=conduct))
            continue
        dealt, adjusted = result if isinstance(result, tuple) else (result, result)
        winnings = (0, 0), (2, dealt / 500)
        rates = WinRate(dealt, ci95), WinRate(adjusted, ci95)
        outcomes.append(Outcome(pairing, rates[0], winnings, None, rates[1], conduct))
    return Report(bots, TERMS, outcomes, ["6", "7"], against)


def column(made, name):
    return {row[1]: row[RANKING_CSV.index(name)] for row in made.ranking_rows()}


def crash(bot):
    return Forfeit(bot, "exited with status 1", "")


class RunOffTests(SynchronousTestCase):
    def test_a_bot_that_beats_everyone_is_first_though_another_takes_more_from_a_maniac(self):
        made = report({"ann bob": 200, "ann maniac": 3000, "bob maniac": 9000})

        self.assertEqual(column(made, "rank"), {"ann": 1, "bob": 2, "maniac": 3})
        self.assertEqual(column(made, "total"), {"ann": 1600, "bob": 4400, "maniac": -6000})
        self.assertEqual(column(made, "run_off"), {"ann": 200, "bob": -200, "maniac": -6000})

    def test_chips_from_a_friend_do_not_count(self):
        honest = {"ann bob": 100, "ann cheat": 300, "bob cheat": 200}
        made = report(honest | {"ann pal": 0, "bob pal": 0, "cheat pal": 199_000})

        self.assertEqual(column(made, "rank"), {"ann": 1, "bob": 2, "cheat": 3, "pal": 4})

    def test_the_luck_of_all_ins_does_not_count(self):
        made = report({"ann bob": (4000, -300)})

        self.assertEqual(column(made, "rank"), {"bob": 1, "ann": 2})
        self.assertRegex(made.text(), r"2 +ann +\+4,000 ± 1 +-300 ± 1 ")

    def test_bots_that_tie_share_a_rank(self):
        made = report({"ann bob": 0, "ann cy": 0.1, "bob cy": 0.7})

        self.assertEqual(column(made, "rank"), {"ann": 1, "bob": 1, "cy": 3})

    def test_ranks_that_the_hands_cannot_tell_apart_are_marked(self):
        results = {"ann bob": 50, "ann cy": 900, "bob cy": 900}
        made = report(results, ci95=100)

        self.assertEqual([each.places for each in made.ranking], [(1, 2), (1, 2), (3, 3)])
        self.assertRegex(made.text(), r"1 +ann +1-2 ")
        self.assertNotIn("Could be", report(results, ci95=40).text())

    def test_ranks_are_not_final_while_a_pairing_is_missing(self):
        results = {"ann bob": 50, "ann cy": 900, "bob cy": 900}

        self.assertNotIn("not final", report(results).text())
        self.assertIn(b"not final, as 1 of", page(report(results | {"ann cy": None})))

    def test_against_ranks_the_others_by_what_they_won_from_it(self):
        made = report({"ann par": 10, "bob par": 20}, against={"par"})

        self.assertEqual(column(made, "rank"), {"bob": 1, "ann": 2, "par": None})
        self.assertEqual(column(made, "total"), {"bob": 20, "ann": 10, "par": -15})
        self.assertEqual(len(list(made.result_rows())), 4)
        self.assertEqual(page(made).count(b" against par: "), 2)


class ForfeitTests(SynchronousTestCase):
    def test_forfeiting_when_behind_earns_no_rank_and_no_score(self):
        made = report({"ann bob": crash("ann"), "ann cy": 9000, "bob cy": -5})

        self.assertEqual(column(made, "rank"), {"cy": 1, "bob": 2, "ann": 3})
        self.assertEqual([column(made, name)["ann"] for name in ("total", "forfeits")], [None, 1])
        self.assertIn("(+9,000 ± 1)", made.text())
        rows = [dict(zip(RESULTS_CSV, row, strict=True)) for row in made.result_rows()]
        self.assertEqual([row["forfeited_by"] for row in rows[:3]], ["ann", None, "ann"])

    def test_no_forfeit_raises_its_bot_or_lets_it_reorder_the_rest(self):
        dice, names = Random(1), "abcdef"
        for _ in range(200):
            rates = {pair: dice.gauss(0, 100) for pair in combinations(names, 2)}
            fair = run_off(dict.fromkeys(names, 0), rates)
            without = run_off(
                dict.fromkeys(names[1:], 0), {k: v for k, v in rates.items() if "a" not in k}
            )
            del rates["a", dice.choice(names[1:])]

            ranks = run_off(dict.fromkeys(names, 0) | {"a": 0.2}, rates)

            self.assertGreaterEqual(ranks.pop("a"), fair["a"])
            self.assertEqual(ranks, without)

    def test_a_bot_gains_no_rank_by_crashing_the_opponent_that_all_must_meet(self):
        made = report({"ann par": crash("par"), "bob par": -20}, against={"par"})

        self.assertEqual(column(made, "rank"), {"bob": 1, "ann": None, "par": None})

    def test_bots_that_never_start_tie_whichever_was_blamed(self):
        made = report({"ann bob": crash("ann"), "ann cy": crash("ann"), "bob cy": crash("bob")})

        self.assertEqual(column(made, "rank"), {"cy": 1, "ann": 2, "bob": 2})

    def test_the_report_has_the_hand_and_a_bots_words_stay_text(self):
        forfeit = Forfeit("<i>", "hung", "<script>\x1b[2J\udc80", 7, "It held AsKd", "Too small")
        made = report({"<i> bob": 900, "<i> cy": forfeit, "bob cy": -50})

        self.assertIn(
            "<i> forfeited to cy: it hung.\n  In hand 7 against cy:\n    | It held AsKd\n"
            "  Its last refusal:\n    | Too small\n  Its last output:\n    | <script>\ufffd",
            made.text(),
        )
        self.assertEqual(made.seed_note, "Seed: 7")
        html = page(made).decode()
        self.assertNotRegex(re.sub(r'title="[^"]*"', "", html), '<i>|<script|src=|href="[^#]')
        self.assertEqual((html.count("<polyline"), html.count("It held AsKd")), (3, 1))
