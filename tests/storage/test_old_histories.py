import sqlite3
from contextlib import closing
from random import Random

from msgspec.structs import replace
from twisted.trial.unittest import SynchronousTestCase

from pokernet.rules.events import Posted
from pokernet.rules.participation import participations
from pokernet.rules.phh import history, player_order
from pokernet.rules.rebuild import rebuild
from pokernet.storage.database import upgrade
from pokernet.storage.encoding import to_json
from pokernet.storage.formats import SCHEMAS
from pokernet.storage.history import load_forced
from tests.rules.dealer import random_hand, random_setup
from tests.rules.test_rebuild import NAMES


def with_chips(events):
    """A dead small blind's seat is not in a history."""
    return [event for event in events if not isinstance(event, Posted) or event.chips]


class UpgradeTests(SynchronousTestCase):
    def test_hands_of_format_1_replay_and_count_as_new_ones_do(self):
        dice, database = Random(3), self.enterContext(closing(sqlite3.connect(":memory:")))
        database.executescript(f"{SCHEMAS[0]}; PRAGMA user_version = 1")
        setups = [replace(random_setup(dice), antes=(), dead_antes=False) for _ in range(200)]
        tables = [random_hand(dice, setup) for setup in setups]
        for number, table in enumerate(tables, 1):
            seats = "".join(map(str, player_order(table.setup)))
            row = number, seats, to_json(history(table.setup, table.events, NAMES))
            database.execute("INSERT INTO hands VALUES (?1, ?1, 1, 0, ?2, ?3)", row)
        database.commit()

        upgrade(database)

        for number, table in enumerate(tables, 1):
            setup, result = table.setup, table.hand.result
            (forced,) = database.execute(f"SELECT forced_bets FROM hands WHERE id = {number}")
            hand = rebuild(history(setup, table.events, NAMES), load_forced(*forced))
            self.assertEqual(with_chips(hand.events), with_chips(table.events))
            parts = zip(
                player_order(setup), participations(setup, table.events, result), strict=True
            )
            totals = database.execute(
                "SELECT entry, net, paid, raised, showdowns, showdowns_won FROM totals"
                f" WHERE game = {number}"
            )
            self.assertEqual(totals.fetchall(), sorted((seat, *part) for seat, part in parts))
