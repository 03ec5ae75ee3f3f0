"""Every player the room knows: connected, holding a seat, or expected back."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable
from hashlib import sha256
from typing import Protocol
from uuid import uuid4

from pokernet.room.basics.names import name_key, skeleton
from pokernet.room.basics.news import Channel
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.outside.environment import Environment
from pokernet.room.people.events import PlayerArrived, PlayerGone, PlayerRenamed
from pokernet.room.people.players import Abilities, IConnection, Player
from pokernet.room.play.seats import is_account
from pokernet.room.records.people import Account, Avatar, PlayerKind, PlayerRecord

# The size of PokerTH's session id, which carries the token on that protocol.
TOKEN_BYTES = 16
TOKEN_GRACE_SECONDS = 10 * 60
# For a browser with no account, whose token is its only way back to its hands.
REMEMBERED_SECONDS = 30 * 24 * 60 * 60


def _holds_name(player: Player) -> bool:
    return player.connection is not None or (player.is_seated and player.can_return)


class PlayerObserver(Protocol):
    """Whoever must hear when a player at a table, or with a stake in a game, goes or changes."""

    def connection_lost(self, player: Player) -> None: ...

    def logged_out(self, player: Player) -> None: ...

    def identity_changed(self, player: Player) -> None:
        """They have a new name, or have made an account."""

    def gone_for_good(self, player: Player) -> None:
        """Nobody can log in as this player again."""


class Registry:
    """The players by id, name, token and account. ``online`` has the connected, as they came."""

    observer: PlayerObserver

    def __init__(self, env: Environment, lists: Channel) -> None:
        self._env = env
        self._lists = lists
        self._last_id = 0
        self._by_id: dict[int, Player] = {}
        self._uuids: set[str] = set()
        self._by_name: dict[str, Player] = {}
        self._by_skeleton: dict[str, Player] = {}
        self._by_token: dict[bytes, Player] = {}
        self._by_account: dict[int, Player] = {}
        # When each player with no connection or seat went, by how long their token then lasts.
        self._departed: dict[int, OrderedDict[Player, float]] = {
            TOKEN_GRACE_SECONDS: OrderedDict(),
            REMEMBERED_SECONDS: OrderedDict(),
        }
        self.online: dict[int, Player] = {}

    def everyone(self) -> list[Player]:
        return list(self._by_id.values())

    def account_holders(self) -> list[Player]:
        return list(self._by_account.values())

    def by_id(self, player_id: int) -> Player | None:
        """Also finds computers, and players who are gone but still have a stack in a game."""
        return self._by_id.get(player_id)

    def by_account(self, account_id: int) -> Player | None:
        return self._by_account.get(account_id)

    def is_gone_for_good(self, identity: str) -> bool:
        """Whether it is a login that has been forgotten. An account can always come back."""
        return identity not in self._uuids and not is_account(identity)

    def by_token(self, token: bytes) -> Player | None:
        self.expire_tokens()
        return self._by_token.get(sha256(token).digest())

    def holder_of(self, name: str) -> Player | None:
        """A name is held while its player is connected, or has a seat to come back to."""
        player = self._by_name.get(name_key(name))
        return player if player and _holds_name(player) else None

    def holders_like(self, name: str) -> list[Player]:
        """Whoever holds this name, and whoever holds one that looks like it."""
        found = self._by_name.get(name_key(name)), self._by_skeleton.get(skeleton(name))
        return [player for player in found if player and _holds_name(player)]

    def named(self, name: str) -> Player:
        if player := self.holder_of(name):
            return player
        raise Refusal(Reason.NO_SUCH_PLAYER, "Nobody here has that name")

    def create(self, name: str, kind: PlayerKind) -> Player:
        player = Player(self._next_id(), str(uuid4()), name, kind)
        self._index(player, claim_name=False)
        return player

    def issue_token(self, player: Player) -> bytes:
        self._revoke_token(player)
        token = secrets.token_bytes(TOKEN_BYTES)
        player.token_hash = sha256(token).digest()
        self._by_token[player.token_hash] = player
        return token

    def set_account(self, player: Player, account: Account) -> None:
        player.kind, player.account = PlayerKind.ACCOUNT, account
        self._by_account[account.id] = player
        self.save(player)
        self.observer.identity_changed(player)

    def set_avatar(self, player: Player, avatar: Avatar | None) -> None:
        player.avatar = avatar
        self.save(player)
        if player.account is not None:
            self._env.store.save_avatar_of(player.account, avatar)

    def account_removed(self, player: Player) -> None:
        self.log_out(player, Refusal(Reason.KICKED, "Your account has been removed"))
        self.observer.gone_for_good(player)

    def attach(self, player: Player, connection: IConnection) -> None:
        """Make this the player's one connection. It is at no table until it asks to be."""
        if player.connection is not None:
            self.dismiss(player, Refusal(Reason.REPLACED, "You have logged in somewhere else"))
        player.connection, connection.player = connection, player
        player.address, player.abilities = connection.address, connection.abilities
        self._index(player)
        self.online[player.id] = player
        self._cancel_departure(player)
        self.save(player)
        self._lists.publish(PlayerArrived(player))

    def detach(self, player: Player) -> None:
        """The player's connection is gone; their seat and token remain."""
        if player.connection is None:
            return
        player.connection.player, player.connection = None, None
        del self.online[player.id]
        if player.table_id is not None:
            self.observer.connection_lost(player)
        self._lists.publish(PlayerGone(player))
        self.forget_if_unused(player)

    def dismiss(self, player: Player, why: Refusal) -> None:
        connection = player.connection
        self.detach(player)
        if connection is not None:
            connection.dismiss(why)

    def log_out(self, player: Player, why: Refusal | None = None) -> None:
        """Give up the table, the token and the name. With a refusal, close the connection too."""
        if player.table_id is not None:
            self.observer.logged_out(player)
        self.lock_out(player, why)

    def lock_out(self, player: Player, why: Refusal | None) -> None:
        """Like ``log_out``, but a seat waits for an account holder to log in again."""
        self._revoke_token(player)
        if why is None:
            self.detach(player)
        else:
            self.dismiss(player, why)
        self.forget_if_unused(player)
        self.save(player)

    def rename(self, player: Player, name: str) -> None:
        """Clients remember names by id, so the id changes too, unless a game depends on it."""
        old_id, old_name = player.id, player.name
        self._unindex_name(player)
        player.name = name
        if not player.is_seated:
            del self._by_id[old_id]
            player.id = self._next_id()
        self._index(player)
        self.save(player)
        self.observer.identity_changed(player)
        if self.online.pop(old_id, None):
            self.online[player.id] = player
            self._lists.publish(PlayerRenamed(player, old_id, old_name))

    def forget_if_unused(self, player: Player) -> None:
        """Call when a player has lost a connection or a seat, which may have been their last."""
        if not player.can_be_back:
            self.observer.gone_for_good(player)
        if player.connection or player.is_seated or self._departure_date(player) is not None:
            return
        if player.token_hash is None:
            self._forget(player)
        else:
            self._depart(player, ago=0)
            self.save(player)

    def expire_tokens(self) -> None:
        now, most = self._env.clock.seconds(), self._env.config.limits.departed_players
        for grace, departed in self._departed.items():
            while departed:
                player, went = next(iter(departed.items()))
                if went > now - grace and len(departed) <= most:
                    break
                if player.is_seated:
                    # A request of theirs was granted after they went.
                    del departed[player]
                    self.save(player)
                else:
                    self._forget(player)

    def save(self, player: Player) -> None:
        if self._by_id.get(player.id) is player:
            self._env.store.save_player(
                PlayerRecord(
                    player.id,
                    player.uuid,
                    player.name,
                    player.kind,
                    player.account,
                    player.avatar,
                    player.address,
                    player.abilities.keeps_token,
                    player.token_hash,
                    self._departure_date(player),
                    player.level,
                    player.abilities.remembers_login,
                    player.lost_seat,
                )
            )

    def restore(self, records: Iterable[PlayerRecord], last_id: int) -> dict[str, Player]:
        """Bring stored players back, by uuid. Forget the unused once the rest are seated."""
        self._last_id = last_id
        players = {}
        # Of two players with one name, the one who did not depart has it.
        for record in sorted(records, key=lambda kept: (kept.departed is None, kept.departed)):
            # A token needs no link, so one that lasted would let in whoever had the old one.
            remembers_login = record.remembers_login and not self._env.config.is_link_new
            player = players[record.uuid] = Player(
                record.id,
                record.uuid,
                record.name,
                record.kind,
                record.account,
                record.avatar,
                record.address,
                Abilities(keeps_token=record.keeps_token, remembers_login=remembers_login),
                record.token_hash,
                level=record.level,
                lost_seat=record.lost_seat,
            )
            self._index(player, claim_name=player.can_return)
            if record.departed is not None:
                self._depart(player, ago=max(0, self._env.wall_time() - record.departed))
            if remembers_login != record.remembers_login:
                self.save(player)
        return players

    def _depart(self, player: Player, ago: float) -> None:
        # A token needs no shared password, so one that lasted would outlive a change of it.
        is_remembered = (
            (player.abilities.remembers_login or player.lost_seat)
            and player.account is None
            and player.can_return
            and self._env.config.server_password is None
        )
        grace = REMEMBERED_SECONDS if is_remembered else TOKEN_GRACE_SECONDS
        self._departed[grace][player] = self._env.clock.seconds() - ago

    def _cancel_departure(self, player: Player) -> None:
        for departed in self._departed.values():
            departed.pop(player, None)

    def _departure_date(self, player: Player) -> float | None:
        """The Unix time at which a player left. Unlike the clock's, it outlasts a restart."""
        for departed in self._departed.values():
            if player in departed:
                return self._env.wall_time() - (self._env.clock.seconds() - departed[player])
        return None

    def _next_id(self) -> int:
        self._last_id += 1
        self._env.store.save_last_player(self._last_id)
        return self._last_id

    def _index(self, player: Player, *, claim_name: bool = True) -> None:
        self._by_id[player.id] = player
        self._uuids.add(player.uuid)
        if claim_name:
            self._by_name[name_key(player.name)] = player
            self._by_skeleton[skeleton(player.name)] = player
        if player.token_hash is not None:
            self._by_token[player.token_hash] = player
        if player.account is not None:
            self._by_account[player.account.id] = player

    def _unindex_name(self, player: Player) -> None:
        if self._by_name.get(key := name_key(player.name)) is player:
            del self._by_name[key]
        if self._by_skeleton.get(key := skeleton(player.name)) is player:
            del self._by_skeleton[key]

    def _revoke_token(self, player: Player) -> None:
        if player.token_hash is not None:
            del self._by_token[player.token_hash]
            player.token_hash = None
        self._cancel_departure(player)

    def _forget(self, player: Player) -> None:
        if self._by_id.pop(player.id, None) is None:
            return
        self._uuids.remove(player.uuid)
        self._revoke_token(player)
        self._unindex_name(player)
        if player.account is not None:
            del self._by_account[player.account.id]
        self._env.store.delete_player(player.uuid)
