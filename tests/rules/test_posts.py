"""Posts and the big-blind ante. Blinds are 5/10, at seats 0 and 1."""

from twisted.trial.unittest import SynchronousTestCase

from pokernet.rules.events import Forced, Posted
from pokernet.rules.hand import BlindPost
from tests.rules.dealer import Table

SB, BB, UTG, POSTER = range(4)


def with_post(post, seat=POSTER, stacks=(500,) * 4, **more):
    posts = tuple(post if other == seat else BlindPost() for other in range(4))
    return Table(*stacks, blinds=(5, 10), posts=posts, **more)


class PostTests(SynchronousTestCase):
    def test_one_who_posts_both_blinds_may_check_or_raise(self):
        table = with_post(BlindPost(live=10, dead=5)).calls(UTG)
        options = table.options
        self.assertEqual((options.pot, options.to_call, options.min_to), (40, 0, 20))
        self.assertEqual(
            [posted for posted in table.seen(Posted) if posted.seat == POSTER],
            [Posted(POSTER, Forced.DEAD_POST, 5, 495), Posted(POSTER, Forced.LIVE_POST, 10, 485)],
        )

    def test_a_dead_post_does_not_count_towards_a_call(self):
        self.assertEqual(with_post(BlindPost(dead=5)).calls(UTG).options.to_call, 10)

    def test_a_dead_post_is_never_returned(self):
        table = with_post(BlindPost(live=10, dead=5)).folds(UTG, POSTER, SB)
        self.assertEqual(table.stacks, (495, 520, 500, 485))

    def test_a_blind_counts_towards_a_live_post(self):
        self.assertEqual(with_post(BlindPost(live=10), BB).stacks[BB], 490)
        self.assertEqual(with_post(BlindPost(live=10), SB).stacks[SB], 490)

    def test_an_empty_chair_posts_nothing(self):
        table = with_post(BlindPost(live=10, dead=5), UTG, (500, 500, 0, 500))
        self.assertEqual([posted.seat for posted in table.seen(Posted)], [SB, BB])


class BigBlindAnteTests(SynchronousTestCase):
    def table(self, big_blinds_stack):
        plain = Table(500, big_blinds_stack, 500, blinds=(5, 10), holes="KsKh AsAh QsQh")
        return Table.of(plain.setup.with_big_blind_ante(10))

    def test_the_ante_is_dead_money(self):
        self.assertEqual(self.table(500).raises(UTG, 20).folds(SB, BB).stacks, (495, 480, 525))

    def test_the_blind_is_paid_first(self):
        table = self.table(14).calls(UTG, SB).check_down()
        self.assertEqual(table.stacks, (490, 34, 490))
