"""Who is in the room. A player is not a connection, and a name is not an identity."""

from dataclasses import dataclass, field

from zope.interface import Attribute

from pokernet.computer.levels import Level
from pokernet.room.basics.house_rules import RunTwice
from pokernet.room.basics.news import IListener, News
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Format, Settings
from pokernet.room.play.seats import identity_of
from pokernet.room.records.people import Account, Avatar, LostSeat, PlayerKind
from pokernet.rules.hand import MAX_SEATS
from pokernet.rules.variants import Variant


@dataclass(frozen=True, slots=True)
class Abilities:
    """
    What a kind of client can do.

    One that ``reports_ready`` must do so before each game. One that ``answers_warnings`` can
    show a timeout warning and reply to it. One that ``shares_links`` hands out links to the
    tables that it makes. Unless ``guests_sit_in``, a guest has no way to end sitting out.
    One that ``checks_deals`` is told what the dealer commits to. Unless it ``shows_cents``,
    it shows 70.50 as 7050.
    One with ``plain_deals_only`` can draw neither a second board nor a hand with no blinds.
    Unless it ``follows_changes``, it needs the same people and the same chips all game.
    One that ``remembers_login`` still has its token on another day.
    One that ``may_be_bot`` cannot be counted on to answer anything but its turns.
    """

    keeps_token: bool = True
    remembers_login: bool = False
    may_be_bot: bool = False
    enters_mid_game: bool = True
    reports_ready: bool = False
    answers_warnings: bool = False
    sends_server_password: bool = True
    shares_links: bool = False
    guests_sit_in: bool = True
    checks_deals: bool = False
    shows_cents: bool = False
    plain_deals_only: bool = False
    follows_changes: bool = True
    most_seats: int = MAX_SEATS
    largest_small_blind: int | None = None
    variants: frozenset[Variant] = frozenset(Variant)

    def can_play(self, settings: Settings) -> bool:
        """Whether the client can play at such a table. If not, its lists leave the table out."""
        return self.lack(settings) is None

    def check_can_play(self, settings: Settings, whose: str = "Your") -> None:
        if lack := self.lack(settings):
            raise Refusal(Reason.CANNOT_PLAY_HERE, f"{whose} client cannot {lack}")

    def check_can_enter_mid_game(self) -> None:
        if not self.enters_mid_game:
            raise Refusal(Reason.ALREADY_STARTED, "Your client cannot enter a game under way")

    def lack(self, settings: Settings) -> str | None:
        """What the client cannot do that such a table needs, as the words after "cannot"."""
        for game in settings.variant, *settings.games:
            if game not in self.variants:
                return f"play {game.title}, but the browser page can"
        if self.plain_deals_only and settings.bomb_every:
            return "show a bomb pot, but the browser page can"
        if self.plain_deals_only and settings.run_twice is RunTwice.ALWAYS:
            return "show two boards, but the browser page can"
        if not self.follows_changes and not _has_fixed_field(settings):
            return "play where seats or stacks change between hands, but the browser page can"
        if settings.seats > self.most_seats:
            return f"show over {self.most_seats} seats"
        return None


def _has_fixed_field(settings: Settings) -> bool:
    grows = settings.many_tables or settings.late_levels or settings.add_on
    return settings.format is Format.TOURNAMENT and not grows


class IConnection(IListener):
    """A client's connection, whatever its protocol."""

    protocol: str = Attribute("The protocol's name, for the operator.")
    address: str = Attribute("Where the client is, for limits and bans.")
    abilities: Abilities = Attribute("What the client can do.")
    is_open: bool = Attribute("False once the connection is closing.")
    player: "Player | None" = Attribute("Who is logged in. The registry sets this.")

    def dismiss(why: Refusal) -> None:
        """Tell the client why, and close."""

    def serve_waiting_move() -> None:
        """
        Serve at once what the client has sent, so that a move that came in time beats its timer.

        This calls into the room, so call it only from a timer and not in the middle of a change.
        """


@dataclass(eq=False, slots=True)
class Player:
    """
    A person or a computer whom the room knows.

    ``id`` is a public number that changes with the name, and is never used again; ``uuid`` is
    public and never changes. ``table_id`` is where they sit or watch. ``games`` are the numbers
    of those in which they have a stake, which is so even after they leave the table.
    They are told of a ``lost_seat`` at each login, until they can no longer take it back.
    ``asks_at`` is the table at which a request of theirs is waiting.
    ``address`` and ``abilities`` are those of the latest connection. ``promise`` is the hash of a
    value for the next deck that their table commits to, or "". ``level`` is a computer's.
    """

    id: int
    uuid: str
    name: str
    kind: PlayerKind
    account: Account | None = None
    avatar: Avatar | None = None
    address: str = ""
    abilities: Abilities = Abilities()
    token_hash: bytes | None = field(default=None, repr=False)
    connection: IConnection | None = field(default=None, repr=False)
    table_id: int | None = None
    waits_at: int | None = None
    asks_at: int | None = None
    lost_seat: LostSeat | None = None
    games: tuple[int, ...] = ()
    promise: str = ""
    level: Level = Level.NORMAL

    @property
    def identity(self) -> str:
        """What an invitation, a bar or a rate limit sticks to."""
        return identity_of(self.uuid, self.account.id if self.account else None)

    @property
    def identities(self) -> set[str]:
        """Every identity that they have had, since they may have registered along the way."""
        return {self.identity, self.uuid}

    @property
    def is_human(self) -> bool:
        return self.kind is not PlayerKind.COMPUTER

    @property
    def is_admin(self) -> bool:
        """Whether they administer the whole server."""
        return self.account is not None and self.account.admin

    @property
    def is_seated(self) -> bool:
        """Whether they have a place to keep, if only on the list of table ``waits_at``."""
        return self.table_id is not None or bool(self.games or self.waits_at)

    @property
    def can_return(self) -> bool:
        """Whether they could log in as the same player after a dropped line."""
        return self.account is not None or bool(self.token_hash and self.abilities.keeps_token)

    @property
    def can_be_back(self) -> bool:
        return self.connection is not None or self.can_return

    @property
    def can_sit_in(self) -> bool:
        return self.kind is not PlayerKind.GUEST or self.abilities.guests_sit_in

    def tell(self, *events: object, table: object = None) -> None:
        if self.connection is not None:
            News(events, table).deliver((self.connection,))
