"""Where a table's cards come from, and the proofs that go with them. See docs/fair-deal.md."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from pokernet.room.basics.news import News
from pokernet.room.contests.contest import Deal
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.play.commitments import DealCommitted, NextCommitment, NextDeck, cards_in
from pokernet.room.play.seats import Entrants
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.room.records.games import HandRecord
from pokernet.room.tables.table import Table
from pokernet.rules.betting import replaced
from pokernet.rules.cards import Cards
from pokernet.rules.fair_deal import DealerDeck, Shuffle, hash_of
from pokernet.rules.hand import Setup


class Decks:
    """
    One table's decks: that of its latest hand and, if anyone has promised a value, the next.

    The next deck is replaced in the same commit as the hand that uses it, so a crash neither
    changes it nor deals it twice. A deck is hashed only if a client cuts it or checks it.
    """

    def __init__(
        self, env: Environment, table: Table, game: int, number: int, stored: HandRecord
    ) -> None:
        self._env = env
        self._table = table
        self._game = game
        self._number = number
        self._next = self._published_next = stored.next_deck
        self._published = stored.hand.snapshot if stored.hand else None
        # This hand's and the next's, so that neither is hashed twice.
        self._deck_of = lru_cache(maxsize=2)(DealerDeck)

    def draw(
        self, order: Deal, entrants: Entrants, players: Sequence[Player | None]
    ) -> tuple[Cards, Shuffle]:
        """Deal a hand's cards, and bind the deck after it to the promises of those in the seats."""
        setup, no_values = order.setup, ("",) * len(players)
        if self._next:
            newcomers = self._newcomers(setup, entrants)
            announced = self._next.variant or (self._published and self._published.setup.variant)
            is_new_game = announced not in (None, setup.variant)
            shuffle = self._next.closed().replace(newcomers=newcomers, is_new_game=is_new_game)
        else:
            shuffle = Shuffle(self._env.new_secret(), no_values)
        cards = self._deck_of(shuffle.secret).deal(shuffle.values, setup)
        promises = tuple([self._take_promise(player) for player in players])
        if any(promises):
            self._keep(NextDeck(self._env.new_secret(), promises, no_values, order.next_variant))
        else:
            self._keep(None)
        if self._next:
            shuffle = shuffle.replace(
                next_commitment=self._deck_of(self._next.secret).commitment,
                promised=tuple([seat for seat, promise in enumerate(promises) if promise]),
            )
        return cards, shuffle

    def reveal(self, seat: int, value: str) -> bool:
        """Whether the value is the one that this seat promised for the next deck, and so counts."""
        deck = self._next
        if deck is None or deck.promises[seat] != hash_of(value):
            return False
        if not deck.values[seat]:
            self._keep(replace(deck, values=replaced(deck.values, seat, value)))
        return True

    def commitment(self) -> DealCommitted | None:
        """The public part of the latest hand's proof, if it has one."""
        hand, coming = self._published, self._published_next
        if hand is None or (shuffle := hand.shuffle) is None:
            return None
        deck, announced = self._deck_of(shuffle.secret), None
        if coming is not None:
            commitment = self._deck_of(coming.secret).commitment
            variant = coming.variant or hand.setup.variant
            announced = NextCommitment(commitment, coming.promises, variant)
        return DealCommitted(
            self._game,
            self._number,
            hand.number,
            hand.entrants,
            deck.commitment,
            deck.hashes,
            shuffle.values,
            shuffle.late,
            announced,
        )

    def salts(self, events: Iterable[object]) -> dict[str, str]:
        """The salts of the cards in these events of the latest hand, for whoever hears them."""
        shuffle = self._published.shuffle if self._published else None
        if shuffle is None or not (cards := cards_in(events)):
            return {}
        return self._deck_of(shuffle.secret).salts(cards)

    def publish(self, hand: HandSnapshot) -> None:
        """A hand is stored, and is about to be told."""
        self._published, self._published_next = hand, self._next
        checkers = [each for each in self._table.audience.values() if each.abilities.checks_deals]
        if checkers and (committed := self.commitment()):
            News((committed,), self._table).deliver(checkers)

    def _newcomers(self, setup: Setup, entrants: Entrants) -> tuple[int, ...]:
        """The seats dealt in that have changed hands. After a void hand, nobody knows which."""
        announced = self._published.entrants if self._published else (None,) * len(entrants)
        seats = enumerate(zip(announced, entrants, setup.stacks, strict=True))
        return tuple(
            [
                seat
                for seat, (was, now, stack) in seats
                if now and stack and not (was and was.entry == now.entry)
            ]
        )

    def _take_promise(self, player: Player | None) -> str:
        if player is None or player not in self._table.audience or player in self._table.spectators:
            return ""
        promise, player.promise = player.promise, ""
        return promise

    def _keep(self, deck: NextDeck | None) -> None:
        if deck or self._next:
            self._next = deck
            self._env.store.save_next_deck(self._game, self._number, deck)
