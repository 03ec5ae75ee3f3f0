"""Asking others to a table, by name or by link."""

from pokernet.room.basics.config import Limits
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import GameKind
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.people.account_keys import is_key
from pokernet.room.people.players import Player
from pokernet.room.tables.access import check_may_play
from pokernet.room.tables.events import InvitationDeclined, Invited, LinkRenewed
from pokernet.room.tables.table import Table


class InvitationActions:
    """Invitations and links, either of which stands in for a table's password."""

    def __init__(self, limits: Limits, lobby: LobbyManager) -> None:
        self._limits = limits
        self._lobby = lobby

    def link_key(self, player: Player) -> str:
        """The secret for a link that lets anyone into the player's table."""
        return self._table_to_invite_to(player).access.link_key

    def is_invitation(self, key: str) -> bool:
        """Is this the key to an open table, an unfinished tournament or a regular game?"""
        keys = [table.access.link_key for table in self._lobby.hosted.values()]
        keys += [each.access.link_key for each in self._lobby.tournaments.unfinished()]
        return any(is_key(key, each) for each in keys) or self._lobby.regulars.opens(key)

    def count_qr_code(self, player: Player) -> None:
        """Refuse a player who asks for QR codes too often, as each is slow to make."""
        self._lobby.rates.count_change(player)

    def renew_link(self, host: Player) -> None:
        """Stop the old link from working. Those whom it has let in stay so."""
        check_can_save()
        table = self._lobby.table_hosted_by(host)
        self._lobby.rates.count_change(host)
        self._lobby.venue(table).renew_link(table)

    def page_has_moved(self) -> None:
        """Tell everyone who holds a table's link to ask for it again."""
        for table in self._lobby.hosted.values():
            table.publish(LinkRenewed())

    def invite(self, by: Player, guest: Player | None) -> None:
        """The host's invitation also lifts a kick's bar."""
        check_can_save()
        table = self._table_to_invite_to(by)
        self._lobby.hosted_venue(table).check_takes_players()
        if guest is None or guest.connection is None:
            raise Refusal(Reason.NO_SUCH_PLAYER, "That player is not here")
        if guest in table.members:
            raise Refusal(Reason.ALREADY_SEATED, "That player is already at this table")
        check_may_play(table.settings.kind, guest)
        guest.abilities.check_can_play(table.settings, whose="That player's")
        if table.access.is_barred(guest):
            table.check_host(by)
        if len(table.access.invited) >= self._limits.invitations:
            raise Refusal(Reason.NOT_ALLOWED, "This table has made all the invitations it can")
        self._lobby.rates.count_change(by)
        table.access.invite(guest)
        table.save()
        table.publish(Invited(guest, by))
        if guest not in table.audience:
            guest.tell(Invited(guest, by), table=table)

    def decline(self, guest: Player, table_id: int, *, busy: bool = False) -> None:
        check_can_save()
        table = self._lobby.table(table_id)
        if not table.access.is_invited(guest) or guest in table.members:
            raise Refusal(Reason.NOT_INVITED, "You have no invitation to that table")
        table.access.uninvite(guest)
        table.save()
        table.publish(InvitationDeclined(guest, busy))

    def _table_to_invite_to(self, player: Player) -> Table:
        table = self._lobby.own_table(player)
        table.check_has_host()
        # One who has been removed may still be finishing a hand.
        table.access.check_not_barred(player)
        is_exclusive = table.settings.kind is GameKind.INVITE_ONLY
        (table.check_host if is_exclusive else table.check_member)(player)
        return table
