"""The lists of users and lobbies, kept ready because clients ask for them every second."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from heapq import nsmallest
from typing import Generic, TypeVar

from zope.interface import implementer

from pokernet.protocols.text.forms import FRAMED, LINES, TextForm
from pokernet.protocols.text.replies import Item, lines, ok
from pokernet.room import events as e
from pokernet.room.views import Player, Table, TableState
from pokernet.service import PokerService

# Casono has this many buttons, and polls the status of every lobby that it is told of.
CASONO_LOBBIES = 8

_T = TypeVar("_T")
_PUSHED = {e.TableChange.OPENED: "LOBBY_CREATED", e.TableChange.CLOSED: "LOBBY_CLOSED"}


class CachedList(Generic[_T]):
    """A reply that is rebuilt only after a change, and then rewrites only the changed entries."""

    def __init__(
        self, block: str, members: Callable[[], Iterable[_T]], describe: Callable[[_T], Item]
    ) -> None:
        self._block = block
        self._members = members
        self._describe = describe
        self._entries: dict[_T, bytes] = {}
        self._reply: bytes | None = None

    def reply(self) -> bytes:
        if self._reply is None:
            known = self._entries.get
            entries = [known(member) or self._write(member) for member in self._members()]
            self._reply = b"".join([f"+OK\n  {self._block}\n".encode(), *entries, b"  END\nEND\n"])
        return self._reply

    def changed(self, member: _T) -> None:
        self._entries.pop(member, None)
        self._reply = None

    def _write(self, member: _T) -> bytes:
        entry = self._entries[member] = lines([self._describe(member)], 2).encode()
        return entry


@implementer(e.IListener)
class Listings:
    """The lists in each form. Whatever is in ``pushed_to`` is called with each change."""

    def __init__(self, service: PokerService) -> None:
        self._tables = service.directory.tables
        online = service.directory.online
        self.users = {
            form: CachedList("USERS", online.values, partial(_user, form))
            for form in (LINES, FRAMED)
        }
        self.lobbies = {
            LINES: CachedList("LOBBIES", self._every_table, partial(_lobby, LINES)),
            FRAMED: CachedList("LOBBIES", self._best_for_casono, partial(_lobby, FRAMED)),
        }
        self.pushed_to: set[Callable[[bytes], None]] = set()
        service.lists.subscribe(self)

    def notify(self, news: e.News) -> None:
        for event in news.events:
            if isinstance(event, e.PlayerArrived | e.PlayerGone | e.PlayerRenamed):
                for users in self.users.values():
                    users.changed(event.player)
            elif isinstance(event, e.TableChanged | e.PlaceTaken | e.PlaceFreed):
                for lobbies in self.lobbies.values():
                    lobbies.changed(event.table)
            if self.pushed_to and (push := _push(event)):
                for tell in self.pushed_to:
                    tell(push)

    def _every_table(self) -> list[Table]:
        tables = [self._tables[table_id] for table_id in sorted(self._tables)]
        return [table for table in tables if not table.settings.private]

    def _best_for_casono(self) -> list[Table]:
        # Addresses take turns, so that none can fill every button.
        made: Counter[str] = Counter()
        rounds = {}
        for table in self._every_table():
            if FRAMED.abilities.can_play(table.settings):
                rounds[table] = made[table.spec.address]
                made[table.spec.address] += 1

        def unsuitability(table: Table) -> tuple[int, ...]:
            return (
                table.has_password,
                not table.spec.opened_empty,
                table.state is TableState.RUNNING,
                rounds[table],
            )

        best = nsmallest(CASONO_LOBBIES, rounds, unsuitability)
        return sorted(best, key=lambda table: table.id)


def status_of(table: Table) -> str:
    return "RUNNING" if table.state is TableState.RUNNING else "CREATED"


def _user(form: TextForm, player: Player) -> Item:
    return "USER", [("USERNAME", form.name(player)), ("ID", player.uuid)]


def _lobby(form: TextForm, table: Table) -> Item:
    items: list[Item] = [
        ("ID", table.id),
        ("NAME", table.name),
        ("PLAYER_COUNT", len(table.members)),
    ]
    if not form.is_framed:
        items += [
            ("VARIANT", table.settings.variant.name),
            ("SEATS", table.settings.seats),
            ("STATUS", status_of(table)),
            ("KIND", table.settings.kind.name),
            ("HAS_PASSWORD", table.has_password),
        ]
    return "LOBBY", items


def _push(event: object) -> bytes | None:
    if isinstance(event, e.TableChanged) and event.change in _PUSHED:
        if event.table.settings.private or not FRAMED.abilities.can_play(event.table.settings):
            return None
        return ok(("EVENT", _PUSHED[event.change]), ("LOBBY_ID", event.table.id))
    if isinstance(event, e.PlayerRenamed):
        return ok(
            ("EVENT", "USERNAME_CHANGED"),
            ("OLD_USERNAME", FRAMED.alias(event.old_name, event.old_id)),
            ("NEW_USERNAME", FRAMED.name(event.player)),
        )
    return None
