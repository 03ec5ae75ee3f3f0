"""The random evenings again, as the nights of a regular game, cut off after each commit."""

import contextlib
from collections import Counter, defaultdict

from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.basics.refusals import Refusal
from pokernet.room.events import Admitted
from pokernet.room.people.credentials import Nick, Password
from pokernet.room.records.book import NoteKind
from pokernet.rules import phh
from pokernet.storage import books, ledgers
from pokernet.storage.encoding import load_history
from tests.cash.test_evenings import Evening, Friend
from tests.regular.games import PASSWORD, WEEK
from tests.room.people import ADMIN
from tests.sweeps import seeds

SEEDS = seeds([0])


class Regular(Friend):
    """Ann has an account. Each of the others has a key in every browser that they have used."""

    browsers = 0

    def takes_new_device(self):
        self.browsers += 1
        self.logs_in_afresh()

    def logs_in_afresh(self):
        if self.player is not None:
            self.drops()
        self.is_open = True
        is_host = self.name == "ann" and self.server.service.lobby.regulars.games
        self.logs_in(Password("ann", PASSWORD) if is_host else Nick(self.name))
        self.logins = self.logins | {self.player.uuid}
        self.shows_key()

    def notify(self, news):
        super().notify(news)
        if any(isinstance(event, Admitted) for event in news.events):
            self.server.clock.callLater(0, self.shows_key)

    def shows_key(self):
        key = f"the key in browser {self.browsers} of {self.name}"
        if self.player is not None:
            self.server.service.regulars.games_of(self.player, key)


class Season(Evening):
    friend = Regular

    @property
    def ann(self):
        return self.people[0]

    def begin(self):
        super().begin()
        self.ann.token = self.wait(self.service.logins.register(self.ann.player, PASSWORD)).token
        self.service.regulars.keep(self.ann.player)
        self.settle()
        return self

    def play_nights(self, nights, steps):
        for night in range(nights):
            if night:
                self.next_night()
            self.play(steps)
            self.end_night()

    def end_night(self):
        if self.table is not None:
            self.service.operator(ADMIN).close_table(self.table)
        self.settle()

    def next_night(self):
        """A week later, when every login has expired and two friends have new phones."""
        for person in self.people:
            if person.player is not None:
                person.drops()
        self.skip(WEEK)
        for person in self.whim.sample(self.people[1:], 2):
            person.browsers += 1
        for person in self.people:
            person.logs_in_afresh()
        self.service.regulars.open_night(self.ann.player, 1)
        self.settle()

    def keep_books(self):
        """Mostly the host merges, records or undoes something. Anybody else may try."""
        whim, service, tab = self.whim, self.service.books, self.tab()
        by = (self.ann if whim.random() < 0.8 else whim.choice(self.people)).player
        one, other = (whim.choice(tab.balances).person for _ in range(2))
        seen, throw = len(tab.book.notes), whim.random()
        if by is None:
            return
        if throw < 0.4:
            change = service.merge(by, 1, one, other, seen)
        elif throw < 0.7:
            change = service.tick_off(by, 1, one, other, whim.randint(1, 40), seen)
        else:
            change = service.undo(by, 1, whim.randint(0, seen), seen)
        with contextlib.suppress(Refusal):
            self.wait(change)
            self.commit_took(0)

    def _step(self):
        if self.whim.random() < 0.1:
            self.keep_books()
        else:
            super()._step()

    def entries(self):
        latest = "SELECT entry, uuid FROM entrants WHERE game = (SELECT max(key) FROM games)"
        return dict(self.database.execute(latest))

    def tab(self):
        return books.tab(self.database.cursor(), 1)

    def winnings(self):
        """By night and by name, from the hands alone."""
        names = {login: person.name for person in self.people for login in person.logins}
        logins = {
            row[:2]: row[2]
            for row in self.database.execute("SELECT game, entry, uuid FROM entrants")
        }
        won = defaultdict(Counter)
        for game, entries, kept in self.database.execute(
            "SELECT game, entries, history FROM hands"
        ):
            hand = phh.fields(load_history(kept))
            seats = entries.strip(",").split(","), hand["starting_stacks"], hand["finishing_stacks"]
            for entry, before, after in zip(*seats, strict=True):
                won[game][names[logins[game, int(entry)]]] += after - before
        return won


def by_group(nets, groups):
    """Sums by the name that each name is grouped under. A row of "bob (2)" is one of bob's."""
    sums = Counter()
    for name, net in nets:
        sums[groups.get(name[:3], name[:3])] += net
    return {name: net for name, net in sums.items() if net}


class SeasonTests(SynchronousTestCase):
    def audit(self, season, where):
        """Each person's net is what their hands won, but for those whom the host has merged."""
        tab, won, groups = season.tab(), season.winnings(), {}
        standing = [line for line in tab.lines if not line.undone_by]
        for line in standing:
            if line.kind is NoteKind.MERGE:
                self.assertEqual(line.by, "ann", where)
                old, new = (groups.get(name[:3], name[:3]) for name in (line.source, line.target))
                groups = {n: new if g == old else g for n, g in groups.items()} | {old: new}
        names, owed = {each.person: each.name for each in tab.balances}, Counter()
        nights = {night.game: night.nets for night in tab.nights}
        for (game,) in season.database.execute("SELECT key FROM games").fetchall():
            ledger = ledgers.ledger(season.database.cursor(), game)
            nets = {total.person: total.net for total in ledger.totals}
            self.assertEqual(sum(nets.values()), 0, where)
            named = [(names[person], net) for person, net in nets.items()]
            self.assertEqual(by_group(named, groups), by_group(won[game].items(), groups), where)
            if ledger.is_final and any(won[game].values()):
                self.assertEqual(nights.pop(game), nets, where)
                owed.update(dict(named))
        self.assertFalse([nets for nets in nights.values() if any(nets.values())], where)
        paid = [(e.source, e.target, e.chips) for e in standing if e.kind is NoteKind.PAYMENT]
        paid += [(names[debt.payer], names[debt.payee], debt.chips) for debt in tab.debts]
        for payer, payee, chips in paid:
            owed[payer] += chips
            owed[payee] -= chips
        self.assertEqual(by_group(owed.items(), groups), {}, where)
        self.assertEqual([pair for pair in season.dealt if pair[0] != pair[1]], [], where)
        return tab

    def test_no_crash_changes_who_owes_whom(self):
        for seed in SEEDS:
            whole = Season(seed, keeps_boundaries=True).begin()
            whole.boundaries.clear()
            whole.play_nights(2, steps=20)
            for number, boundary in enumerate(whole.boundaries):
                again = whole.after_crash(boundary)
                if again.table is None:
                    again.next_night()
                again.play_nights(1, steps=3)
                self.audit(again, f"seed {seed}, after commit {number}")

    def test_a_browser_never_has_two_rows(self):
        kinds = Counter()
        for seed in SEEDS:
            season = Season(seed).begin()
            season.play_nights(4, steps=150)
            book = self.audit(season, f"seed {seed}").book
            rows = Counter(person.name[:3] for person in book.people.values())
            self.assertLessEqual(rows, Counter({p.name: p.browsers for p in season.people}))
            self.assertEqual(rows["ann"], 1)
            kinds.update(note.kind for note in book.notes)
            kinds["second rows"] += len(book.people) - len(rows)
            for game in range(1, 5):
                remarks = ledgers.ledger(season.database.cursor(), game).remarks
                kinds.update(remark.deed for remark in remarks)
        self.assertEqual(set(+kinds), {*NoteKind, "second rows", "claimed", "adjusted"})
