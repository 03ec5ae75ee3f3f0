"""Reading a regular game's tab, and putting merges and payments on the record."""

from dataclasses import replace

from pokernet.room.actions.record_reader import RecordReader
from pokernet.room.actions.regulars import check_hosts, own_game
from pokernet.room.basics.rates import Throttle
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.cash_state import MOST_BOUGHT
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.lobby.regulars import hosts, member_of
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.records.book import Book, Note, NoteKind
from pokernet.room.records.ledger import Ledger
from pokernet.room.records.regulars import RegularGame
from pokernet.room.records.tab import Tab


class Bookkeeping:
    """
    Whatever changes who owes whom, other than play.

    Each change gives the number of notes that its maker has ``seen``. So two people who tick the
    same payment off, or one who taps twice, make one note.
    """

    def __init__(self, env: Environment, lobby: LobbyManager, reader: RecordReader) -> None:
        self._env = env
        self._lobby = lobby
        self._reader = reader
        self._reads = Throttle(env.clock, env.config.limits.record_reads, "requests for a tab")

    async def tab(self, player: Player, table: int) -> tuple[Tab, int]:
        """The tab, and which person in it the player is. One who is removed sees their own part."""
        game = own_game(self._lobby, player, table)
        member = member_of(game, player)
        assert member is not None
        tab = await self._read_tab(player, game)
        own = tab.book.counted_as(member.person.number).number
        return tab.cut_down_to(own) if member.is_removed else tab, own

    def may_merge(self, player: Player, ledger: Ledger) -> bool:
        """Only whoever opened the game may, since anyone can become a table's host by staying."""
        if not ledger.book.is_regular:
            return not ledger.host.isdisjoint(player.identities)
        game = self._lobby.regulars.with_book(ledger.book.number)
        return game is not None and hosts(game, player)

    async def merge(self, host: Player, game: int, person: int, into: int, seen: int) -> None:
        """Count one person as another, in this game and in any regular game's other nights."""
        note = self._note(host, NoteKind.MERGE).replace(source=person, target=into)
        await self._add(await self._book_kept_by(host, game), note, seen)

    async def undo(self, host: Player, game: int, number: int, seen: int) -> None:
        """Take back a merge or a payment. Both it and its undoing stay on the record."""
        note = self._note(host, NoteKind.UNDO).replace(undoes=number)
        await self._add(await self._book_kept_by(host, game), note, seen)

    async def tick_off(
        self, player: Player, table: int, payer: int, payee: int, chips: int, seen: int
    ) -> None:
        """The host may record any payment, and anyone else one that they were owed."""
        note = self._note(player, NoteKind.PAYMENT).replace(source=payer, target=payee, chips=chips)
        game = own_game(self._lobby, player, table)
        member, write = member_of(game, player), game.settings.unit.write
        assert member is not None
        if not 0 < chips <= MOST_BOUGHT:
            raise Refusal(
                Reason.BAD_AMOUNT, f"A payment is from {write(1)} to {write(MOST_BOUGHT)}"
            )
        tab = await self._read_tab(player, game)
        _check_is_current(tab.book, seen)
        if not hosts(game, player):
            if payee != tab.book.counted_as(member.person.number).number:
                raise Refusal(Reason.NOT_ALLOWED, "Only the host or the one paid can tick that off")
            # Otherwise a debtor could come under a second name, and pay their debt to that.
            if chips > (most := max(0, min(tab.due_to(payee), -tab.due_to(payer)))):
                why = f"You can tick off at most {write(most)} from them. The host can record more"
                raise Refusal(Reason.BAD_AMOUNT, why)
            note = note.replace(by=member.person.name)
        await self._add(tab.book, note.replace(nights=len(tab.nights)), seen)

    async def delete(self, host: Player, table: int) -> None:
        """End a regular game for good, once nobody owes anything. Its nights keep their ledgers."""
        game = own_game(self._lobby, host, table)
        check_hosts(game, host)
        nights, was_open = game.nights, table in self._lobby.tables
        tab = await self._read_tab(host, game)
        check_can_save()
        if was_open or own_game(self._lobby, host, table).nights != nights:
            raise Refusal(Reason.NOT_ALLOWED, "End the night first")
        if tab.debts:
            raise Refusal(Reason.NOT_ALLOWED, "Tick off what is still owed first")
        self._lobby.regulars.delete(game)

    async def _read_tab(self, player: Player, game: RegularGame) -> Tab:
        self._reads.spend(player.identity)
        await self._caught_up()
        return await self._reader.read(player, self._env.store.tab, game.book)

    async def _book_kept_by(self, host: Player, game: int) -> Book:
        self._reads.spend(host.identity)
        await self._caught_up()
        ledger = await self._reader.read(host, self._env.store.ledger, game)
        if ledger is None or not self.may_merge(host, ledger):
            raise Refusal(Reason.NOT_ADMIN, "Only the host who opened the game can do that")
        return ledger.book

    async def _caught_up(self) -> None:
        """A person who has only just sat down is not yet in the stored book."""
        if not self._env.store.is_failing:
            await self._env.store.commit()

    def _note(self, player: Player, kind: NoteKind) -> Note:
        check_can_save()
        return Note(kind=kind, by=player.name, when=self._env.wall_time())

    async def _add(self, book: Book, note: Note, seen: int) -> None:
        _check_is_current(book, seen)
        book.check(note)
        if not await self._env.store.add_note(book.number, seen, note):
            raise _changed()
        self._lobby.regulars.note_merges(replace(book, notes=(*book.notes, note)))


def _check_is_current(book: Book, seen: int) -> None:
    if seen != len(book.notes):
        raise _changed()


def _changed() -> Refusal:
    return Refusal(Reason.STALE_RECORD, "The record has changed since you read it: look again")
