"""An admin's requests about accounts."""

from collections.abc import Awaitable

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.admin import Search
from pokernet.protocols.web.commands.request import AdminRequest, Caller
from pokernet.protocols.web.links import link_to
from pokernet.room.views import Invitee, MemberList
from pokernet.spreadsheets import csv_text


class Holder(wire.Shape):
    account: int
    name: str
    admin: bool
    has_password: bool


class Holders(wire.Shape):
    members: list[Holder]
    total: int


class AdminMembers(Search):
    async def obey(self, caller: Caller) -> Holders:
        everyone = await caller.operator.members.everyone()
        holders = [Holder(each.id, each.name, each.admin, ready) for each, ready in everyone]
        return Holders(self.among(holders), len(holders))


class Reading(wire.Shape):
    names: list[str]
    source: str
    doubt: str


class WithList(AdminRequest):
    """A request that has a list of names as it was pasted or saved."""

    text: str
    column: str | None = None
    no_heading: bool = False

    def listed(self, caller: Caller) -> Awaitable[MemberList]:
        return caller.operator.members.read_list(self.text, self.column, not self.no_heading)


class AdminReadList(WithList):
    async def obey(self, caller: Caller) -> Reading:
        listed = await self.listed(caller)
        return Reading([each.name for each in listed.names], listed.source, listed.doubt)


class MemberLink(wire.Shape):
    name: str
    link: str


class MemberLinks(wire.Shape):
    links: list[MemberLink]
    passed_over: list[str]
    csv: str


def _links(invited: list[Invitee], page: str) -> MemberLinks:
    links = [(each.name, link_to(page, account=each.key)) for each in invited if each.key]
    return MemberLinks(
        links=[MemberLink(*each) for each in links],
        passed_over=[each.name for each in invited if not each.key],
        csv=csv_text(MemberLink.__struct_fields__, links),
    )


def _page(caller: Caller, asker_at: str) -> str:
    return caller.public_page(asker_at) or asker_at


class AdminInvite(WithList, kw_only=True):
    page: str

    async def obey(self, caller: Caller) -> MemberLinks:
        page, listed = _page(caller, self.page), await self.listed(caller)
        return _links(await caller.operator.members.invite(listed), page)


class AdminReset(AdminRequest):
    account: int
    page: str

    async def obey(self, caller: Caller) -> MemberLinks:
        page = _page(caller, self.page)
        return _links([await caller.operator.members.reset(self.account)], page)


class AdminRename(AdminRequest):
    account: int
    name: str

    def obey(self, caller: Caller) -> Awaitable[None]:
        return caller.operator.members.rename(self.account, self.name)


class AdminPromote(AdminRequest):
    account: int
    admin: bool

    def obey(self, caller: Caller) -> Awaitable[None]:
        return caller.operator.members.set_admin(self.account, self.admin)


class AdminRemove(AdminRequest):
    account: int

    def obey(self, caller: Caller) -> Awaitable[None]:
        return caller.operator.members.remove(self.account)
