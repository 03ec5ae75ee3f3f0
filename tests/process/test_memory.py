"""The daemon's own schedule for collecting garbage."""

import gc
import weakref

from twisted.internet.task import Clock
from twisted.trial.unittest import SynchronousTestCase

from pokernet.daemon.memory import (
    CHECK_SECONDS,
    LARGE,
    LEAST_GROWTH,
    OBJECTS_EACH,
    SOONEST_SECONDS,
    GarbageCollector,
)


class Cycle:
    def __init__(self):
        self.itself = self


class GarbageCollectorTests(SynchronousTestCase):
    def setUp(self):
        self.clock, self.population = Clock(), 0
        collector = GarbageCollector(self.clock, lambda: self.population)
        collector.startService()
        self.addCleanup(gc.unfreeze)
        self.addCleanup(collector.stopService)

    def test_old_cycles_are_freed_on_time_and_again_after(self):
        for _ in range(2):
            garbage = weakref.ref(Cycle())
            self.clock.advance(SOONEST_SECONDS - 1)
            self.assertIsNotNone(garbage())
            self.clock.advance(1)
            self.assertIsNone(garbage())

    def grow_by(self, objects):
        """Whether that much growth brings a collection forward."""
        garbage = weakref.ref(Cycle())
        self.kept += [[] for _ in range(objects)]
        self.clock.advance(CHECK_SECONDS)
        return garbage() is None

    def test_they_are_freed_early_only_when_the_objects_have_doubled(self):
        self.kept = []
        self.assertTrue(self.grow_by(2 * LEAST_GROWTH))
        self.assertFalse(self.grow_by(3 * LEAST_GROWTH // 2))
        self.assertTrue(self.grow_by(LEAST_GROWTH))

    def test_large_server_is_not_collected_for_filling_up_nor_as_time_passes(self):
        self.kept, self.population = [], 3 * LARGE // OBJECTS_EACH
        self.assertFalse(self.grow_by(2 * LARGE))
        self.clock.advance(24 * 3600)
        self.assertFalse(self.grow_by(0))

    def test_large_server_is_collected_once_garbage_has_piled_up(self):
        self.kept, self.population = [], 3 * LARGE // OBJECTS_EACH
        self.assertFalse(self.grow_by(2 * LARGE))
        self.assertTrue(self.grow_by(2 * LARGE))

    def test_large_server_is_collected_once_it_has_emptied(self):
        self.kept, self.population = [], 3 * LARGE // OBJECTS_EACH
        self.assertFalse(self.grow_by(2 * LARGE))
        self.population //= 2
        self.assertTrue(self.grow_by(0))
