"""Moving a login to another device."""

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import Caller, Request
from pokernet.protocols.web.links import link_to, qr_rows


class Pass(wire.Shape):
    token: str
    link: str | None = None
    qr: list[str] | None = None


class MoveLogin(Request):
    """``page`` is the address at which the asker has the page open."""

    page: str | None = None

    def obey(self, caller: Caller) -> Pass:
        service, player = caller.service, caller.player
        page = caller.public_page(self.page)
        service.invitations.count_qr_code(player)
        token = service.logins.passes.issue(player).hex()
        if page is None:
            return Pass(token)
        link = link_to(page, move=token)
        return Pass(token, link, qr_rows(link))
