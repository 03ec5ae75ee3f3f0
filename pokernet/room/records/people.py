"""What is stored of people: players, accounts, avatars and bans."""

from dataclasses import dataclass
from enum import Enum

from pokernet.computer.levels import Level
from pokernet.rules.values import Value


class PlayerKind(Enum):
    NICK = "nick"
    GUEST = "guest"
    ACCOUNT = "account"
    COMPUTER = "computer"


class Account(Value, frozen=True):
    """
    A registered name. ``stamp`` changes whenever the password does.

    It is shown no card that it was dealt up to the Unix time ``cards_from``. That is when a link
    from an admin last set its password, since the admin may have followed the link themselves.
    """

    id: int
    name: str
    admin: bool
    stamp: bytes
    cards_from: float = 0


@dataclass(frozen=True, slots=True, repr=False)
class Verifier:
    """
    A SCRAM-SHA-1 verifier, and the key that PokerTH encrypts hole cards with.

    That key is a fast unsalted hash of the password, so it is sealed under the
    SCRAM ClientKey, which the server learns only from a good login.
    """

    salt: bytes
    iterations: int
    stored_key: bytes
    server_key: bytes
    sealed_card_key: bytes

    def for_scram(self) -> tuple[bytes, bytes, bytes, int]:
        return self.salt, self.stored_key, self.server_key, self.iterations


class KeyPurpose(Enum):
    """What a key is for: its stored name, its life in days, and how many an account may have."""

    DEVICE = "device", 30, 10
    LINK = "link", 14, 1

    def __init__(self, label: str, days: int, most: int) -> None:
        self.label = label
        self.days = days
        self.most = most


class KeyHash(Value, frozen=True):
    """What is stored of a key."""

    purpose: KeyPurpose
    digest: bytes


class ImageKind(Enum):
    PNG = "png"
    JPEG = "jpeg"
    GIF = "gif"


class Avatar(Value, frozen=True):
    md5: bytes
    kind: ImageKind


class BanKind(Enum):
    ACCOUNT = "account"
    NAME = "name"
    ADDRESS = "address"


class Ban(Value, frozen=True):
    """A ban on a name's key or on a network. ``until`` is a Unix time, or None for good."""

    kind: BanKind
    target: str
    until: float | None = None
    reason: str = ""


class Image(Value, frozen=True):
    avatar: Avatar
    data: bytes


class LostSeat(Value, frozen=True):
    """A seat in this ``game`` went to another login, as the player named ``by`` agreed."""

    game: int
    by: str


class PlayerRecord(Value, frozen=True):
    """A player. ``departed`` is when they were last connected or seated, unless they still are."""

    id: int
    uuid: str
    name: str
    kind: PlayerKind
    account: Account | None
    avatar: Avatar | None
    address: str
    keeps_token: bool
    token_hash: bytes | None
    departed: float | None
    level: Level = Level.NORMAL
    remembers_login: bool = False
    lost_seat: LostSeat | None = None
