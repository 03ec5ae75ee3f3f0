"""What the operator decides, and the limits that keep one client from spoiling it for others."""

import os
from dataclasses import dataclass, field
from enum import Enum

from pokernet.room.basics.rates import Rate


class LoginPolicy(Enum):
    OPEN = "open"
    ACCOUNTS = "accounts"
    MEMBERS = "members"


@dataclass(frozen=True)
class Limits:
    """The most that clients may have or do. Times are in seconds and sizes in bytes."""

    players: int = 15_000
    tables: int = 4_000
    # For each address: tables opened with nobody seated, as by the text protocol's CREATE_LOBBY,
    # and tables kept for players who are not there.
    lobbies: int = 8
    unattended_tables: int = 128
    # Unfinished tournaments that open their own tables, on the server and for each address.
    tournaments: int = 100
    own_tournaments: int = 8
    entrants: int = 5_000
    spectators: int = 50
    invitations: int = 100
    bans: int = 10_000
    # Applies to sockets that have not logged in and, separately, to those that have.
    per_address: int = 256
    departed_players: int = 50_000
    # Few enough that a rush of logins leaves the reactor a core to itself.
    hashing_threads: int = min(4, max(1, (os.cpu_count() or 1) - 1))

    login_seconds: float = 120
    idle_seconds: float = 30 * 60
    unsent_bytes: int = 2 * 1024 * 1024
    queued_requests: int = 1024
    queued_request_bytes: int = 256 * 1024
    queued_chat: int = 200
    avatar_bytes: int = 32 * 1024 * 1024

    # For each player.
    chat: Rate = Rate(burst=20, every=1)
    table_changes: Rate = Rate(burst=60, every=1)
    record_reads: Rate = Rate(burst=30, every=2)
    replays: Rate = Rate(burst=60, every=0.25)
    # For each address.
    address_chat: Rate = Rate(burst=200, every=0.1)
    logins: Rate = Rate(burst=512, every=0.2)
    failed_logins: Rate = Rate(burst=50, every=6)
    registrations: Rate = Rate(burst=100, every=60)
    new_tables: Rate = Rate(burst=60, every=2)
    avatars: Rate = Rate(burst=100, every=30)
    # For each address and the account or table whose password it tries.
    guesses: Rate = Rate(burst=5, every=30)


@dataclass(frozen=True)
class Config:
    login: LoginPolicy = LoginPolicy.OPEN
    server_password: str | None = field(default=None, repr=False)
    pace: float = 1
    limits: Limits = Limits()
    # Where players open the page, if the operator has said. It ends with a slash.
    url: str | None = None
    # Set if the page is shared through a tunnel. It is the key in the server's own link.
    share_key: str | None = field(default=None, repr=False)
    # Whether that key replaced another at this start.
    is_link_new: bool = False

    @property
    def is_public(self) -> bool:
        """May a client that has not logged in read about players and tables?"""
        return self.login is not LoginPolicy.MEMBERS and self.server_password is None
