"""A table's requests, which wait for an answer, and corrections to a stack."""

from pokernet.protocols.text.commands.command import Topic, own_table, real_name, session_of
from pokernet.protocols.text.connection import TextConnection
from pokernet.protocols.text.replies import ok
from pokernet.protocols.text.requests import Request

topic = Topic("REQUESTS")


@topic.command("APPROVE USERNAME=name", "Grant a request, or agree to a claim.")
async def approve(connection: TextConnection, request: Request) -> None:
    service = connection.service
    service.asks.answer(connection.logged_in(), real_name(connection, request), agree=True)
    await service.seating.when_seated()


@topic.command("REFUSE USERNAME=name", "Turn a request down, or withdraw your own.")
def refuse(connection: TextConnection, request: Request) -> None:
    name = real_name(connection, request)
    connection.service.asks.answer(connection.logged_in(), name, agree=False)


@topic.command(
    "CLAIM ID=n USERNAME=name [PASSWORD=secret] [KEY=secret]",
    "Ask for the seat that you had under this name, on a device that you have lost.",
)
def claim(connection: TextConnection, request: Request) -> bytes:
    session, secrets = session_of(connection), map(request.values.get, ("PASSWORD", "KEY"))
    table = connection.service.seating.claim(
        session.player, request.number("ID", 0), real_name(connection, request), *secrets
    )
    session.waiter.arrived(table, afresh=True)
    return ok(("PENDING", True))


@topic.command(
    "ADJUST USERNAME=name AMOUNT=n",
    "Add chips to a cash stack, or take them with a minus, if you are the admin.",
)
async def adjust(connection: TextConnection, request: Request) -> None:
    service, host = connection.service, connection.logged_in()
    chips = request.amount(own_table(connection).settings.unit, "AMOUNT")
    target = service.hosting.named_at_table(host, real_name(connection, request))
    await service.asks.adjust(host, target, chips or 0)
