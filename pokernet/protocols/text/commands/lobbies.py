"""Finding, making and running tables, which this protocol calls lobbies."""

from pokernet.protocols.text.commands.command import (
    Needs,
    Topic,
    named_player,
    own_table,
    real_name,
    seated,
    session_of,
    table_asked_about,
    table_id,
)
from pokernet.protocols.text.connection import Reply, TextConnection
from pokernet.protocols.text.errors import TextRefusal
from pokernet.protocols.text.forms import TextForm
from pokernet.protocols.text.listings import status_of
from pokernet.protocols.text.replies import OK, Item, ok
from pokernet.protocols.text.requests import Request
from pokernet.protocols.text.settings import USAGE, chosen_settings, describe_settings
from pokernet.room.requests import USUAL_BREAK_MINUTES, Reason, Refusal, new_settings
from pokernet.room.views import Ask, Level, Player, Table
from pokernet.typed.times import read_minutes

topic = Topic("LOBBIES")


@topic.command("GET_LOBBY_LIST", "List the lobbies.", Needs.READER)
def list_lobbies(connection: TextConnection, request: Request) -> Reply:
    if not connection.service.directory.tables and not connection.form.is_framed:
        advice = "No lobbies available. Open one with CREATE_LOBBY"
        raise TextRefusal("NO_LOBBIES_AVAILABLE", advice, Reason.NO_SUCH_TABLE)
    return connection.listings.lobbies[connection.form].reply()


@topic.command(
    "GET_LOBBY_STATUS [ID=n] [USERNAME=name]", "Show the settings and the players.", Needs.READER
)
def status(connection: TextConnection, request: Request) -> Reply:
    table, name = table_asked_about(connection, request), connection.form.name
    connection.service.seating.check_may_know(table, connection.address, connection.player)
    players = [_member(connection.form, player) for player in table.members]
    details = [] if connection.form.is_framed else _details(table)
    if cash := connection.service.cash.status(table):
        details += [("WAITING", name(player)) for player in cash.waiting]
    details += [("REQUEST", _request(ask)) for ask in table.asks]
    heading: list[Item] = [("ID", table.id), ("STATUS", status_of(table)), ("NAME", table.name)]
    return ok(("LOBBY", [*heading, *details, ("PLAYERS", players)]))


def _member(form: TextForm, player: Player) -> Item:
    level = None if player.is_human or form.is_framed else player.level.value
    return "PLAYER", [("USERNAME", form.name(player)), ("READY", False), ("COMPUTER", level)]


@topic.command(
    f"CREATE_LOBBY {USAGE} [PASSWORD=secret]",
    "Open an empty lobby. Join it within 30 seconds to be its admin.",
    Needs.READER,
)
def create(connection: TextConnection, request: Request) -> Reply:
    settings = new_settings(chosen) if (chosen := chosen_settings(request)) else None
    password = request.values.get("PASSWORD")
    table = connection.service.seating.open_empty(
        connection.address, connection.player, settings, password
    )
    return ok(("LOBBY_ID", table.id))


@topic.command(
    "JOIN_LOBBY ID=n [BUY_IN=n] [SEAT=n] [PASSWORD=secret] [KEY=secret]",
    "Take a seat, or take yours back. BUY_IN and SEAT are for cash tables.",
)
async def join(connection: TextConnection, request: Request) -> bytes:
    session, number = session_of(connection), request.number("ID", 0)
    unit = connection.service.directory.table(number).settings.unit
    buy_in = request.amount(unit, "BUY_IN")
    try:
        table = connection.service.seating.join(
            session.player,
            number,
            request.values.get("PASSWORD"),
            request.values.get("KEY"),
            buy_in=buy_in,
            seat=request.number("SEAT", None),
        )
    except Refusal as refusal:
        if refusal.reason is Reason.ALREADY_STARTED:
            # A full lobby deals at once, so this is how a latecomer finds it full.
            raise Refusal(Reason.TABLE_FULL, refusal.message) from None
        raise
    session.waiter.arrived(table, afresh=True)
    if session.player.asks_at == table.id:
        return ok(("PENDING", True))
    await connection.service.seating.when_seated()
    if place := connection.service.cash.place_on_list(session.player):
        return ok(("WAITING", place))
    await connection.service.seating.when_started(table)
    return OK


@topic.command("WATCH ID=n [PASSWORD=secret] [KEY=secret]", "Enter a lobby as a spectator.")
def watch(connection: TextConnection, request: Request) -> None:
    session, number = session_of(connection), request.number("ID", 0)
    password, key = request.values.get("PASSWORD"), request.values.get("KEY")
    table = connection.service.seating.watch(session.player, number, password, key)
    session.waiter.arrived(table, afresh=True)


@topic.command(
    "LEAVE_LOBBY [ID=n]", "Leave. Cash chips are cashed out; others stay and pay blinds."
)
def leave(connection: TextConnection, request: Request) -> None:
    session = session_of(connection)
    if not (session.player.asks_at or connection.service.cash.place_on_list(session.player)):
        own_table(connection, table_id(request))
    connection.service.seating.leave(session.player)
    session.waiter.moved_on()


@topic.command(
    "START_GAME [ID=n] [BOTS=true] [LEVEL=easy|normal|hard]",
    "Deal now. BOTS=true or a LEVEL first fills the seats with computers; else ID is needed.",
)
async def start(connection: TextConnection, request: Request) -> bytes:
    session, number = session_of(connection), table_id(request)
    level, fill = _level(request), request.flag("BOTS", "LEVEL" in request.values)
    if number is None and not fill and "BOTS" not in request.values:
        raise start.missing("ID")
    table = own_table(connection, number)
    last_game = table.game
    connection.service.hosting.start(session.player, fill=fill, level=level)
    session.waiter.moved_on()
    await connection.service.seating.when_started(table)
    if table.game is None or (table.game is last_game and not table.settings.is_cash):
        raise Refusal(Reason.NOT_ENOUGH_PLAYERS, "Too few players were ready")
    return ok(("GAME", table.id), ("MESSAGE", "Game started successfully"))


@topic.command("ADD_BOT [LEVEL=easy|normal|hard]", "Seat one computer, if you are the admin.")
async def add_bot(connection: TextConnection, request: Request) -> None:
    table = own_table(connection, table_id(request))
    connection.service.hosting.add_computer(connection.logged_in(), _level(request))
    await connection.service.seating.when_started(table)


def _level(request: Request) -> Level:
    return request.choice("LEVEL", Level.__members__, Level.NORMAL)


@topic.command("INVITE USERNAME=name", "Ask someone to your lobby. They need no password.")
def invite(connection: TextConnection, request: Request) -> None:
    connection.service.invitations.invite(connection.logged_in(), named_player(connection, request))


@topic.command("DECLINE ID=n", "Turn down an invitation.")
def decline(connection: TextConnection, request: Request) -> None:
    connection.service.invitations.decline(connection.logged_in(), request.number("ID", 0))


@topic.command(
    "KICK USERNAME=name", "Remove someone before a game or at a cash table, if you are the admin."
)
def kick(connection: TextConnection, request: Request) -> None:
    connection.service.hosting.kick(connection.logged_in(), _named_here(connection, request))


@topic.command("MAKE_ADMIN USERNAME=name", "Hand your role as the admin on to another player.")
def hand_over(connection: TextConnection, request: Request) -> None:
    heir = _named_here(connection, request)
    connection.service.hosting.hand_over(connection.logged_in(), heir)


@topic.command("VOTE_KICK USERNAME=name", "Call a vote to remove a player from the game.")
def propose(connection: TextConnection, request: Request) -> None:
    connection.service.play.propose_kick(connection.logged_in(), _named_here(connection, request))


@topic.command("VOTE KICK=true|false", "Vote on removing a player.")
def vote(connection: TextConnection, request: Request) -> None:
    connection.service.play.vote(seated(connection, request), request.flag("KICK"))


@topic.command("BREAK [MINUTES=5]", "Pause the game after this hand, if you are the admin.")
def call_break(connection: TextConnection, request: Request) -> None:
    minutes = request.number("MINUTES", USUAL_BREAK_MINUTES, read=read_minutes)
    connection.service.hosting.call_break(seated(connection, request), minutes)


@topic.command("RESUME", "End a break early or cancel it, if you are the admin.")
def end_break(connection: TextConnection, request: Request) -> None:
    connection.service.hosting.end_break(seated(connection, request))


def _request(ask: Ask) -> list[Item]:
    terms: Item = ("SEAT_OF", ask.holder) if ask.holder else ("AMOUNT", ask.chips)
    return [("USERNAME", ask.name), ("FOR", ask.wanted.name), terms]


def _details(table: Table) -> list[Item]:
    return [
        ("HAS_PASSWORD", table.has_password),
        *describe_settings(table.settings),
        ("ADMIN", table.host.name if table.host else None),
        *[("SPECTATOR", spectator.name) for spectator in table.spectators],
    ]


def _named_here(connection: TextConnection, request: Request) -> Player | None:
    caller = seated(connection, request)
    return connection.service.hosting.named_at_table(caller, real_name(connection, request))
