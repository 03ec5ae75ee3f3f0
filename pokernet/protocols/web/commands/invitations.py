"""Asking others to a table, by name or by link."""

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import Caller, Request
from pokernet.protocols.web.links import link_to, qr_rows


class Invitation(wire.Shape):
    table: int
    key: str
    link: str | None
    qr: list[str] | None = None


class InviteKey(Request):
    """The table's link. ``page`` is the address at which the asker has the page open."""

    page: str | None = None
    qr: bool = False

    def obey(self, caller: Caller) -> Invitation:
        service, player = caller.service, caller.player
        key, table = service.invitations.link_key(player), service.directory.own_table(player).id
        reply = Invitation(table, key, None)
        if page := caller.public_page(self.page):
            reply.link = link_to(page, table=table, key=key)
            if self.qr:
                service.invitations.count_qr_code(player)
                reply.qr = qr_rows(reply.link)
        return reply


class RenewLink(Request):
    def obey(self, caller: Caller) -> None:
        caller.service.invitations.renew_link(caller.player)


class Invite(Request):
    name: str

    def obey(self, caller: Caller) -> None:
        caller.service.invitations.invite(caller.player, caller.service.directory.named(self.name))


class Decline(Request):
    table: int

    def obey(self, caller: Caller) -> None:
        caller.service.invitations.decline(caller.player, self.table)
