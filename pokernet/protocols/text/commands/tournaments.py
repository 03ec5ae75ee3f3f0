"""Organising, entering and following tournaments that open their own tables."""

from msgspec.structs import astuple

from pokernet.protocols.text.commands.command import Needs, Topic, real_name, session_of
from pokernet.protocols.text.connection import Reply, TextConnection
from pokernet.protocols.text.forms import TextForm
from pokernet.protocols.text.replies import Item, lines, ok, quote
from pokernet.protocols.text.requests import Request
from pokernet.protocols.text.settings import chosen_settings, describe_settings, usage_for
from pokernet.room.requests import USUAL_BREAK_MINUTES, Repeat, TournamentPlan
from pokernet.room.views import (
    ChopView,
    EntryView,
    Format,
    Status,
    TournamentView,
    format_start,
    name_key,
)
from pokernet.rules.chops import ChopKind
from pokernet.typed.times import read_minutes

topic = Topic("TOURNAMENTS")

_KEYS = (
    f"{usage_for(Format.TOURNAMENT)} [STARTS_AT=time] [PASSWORD=secret]"
    " [REPEAT=NEVER|WEEKLY] [ZONE=Europe/Berlin] [LEAGUE=name]"
)


@topic.command(
    f"CREATE_TOURNAMENT {_KEYS}",
    "Open a tournament for entry, at as many tables as it takes. STARTS_AT is ISO 8601.",
)
async def create(connection: TextConnection, request: Request) -> bytes:
    actions, league = connection.service.organising, request.values.get("LEAGUE")
    chosen, plan = chosen_settings(request), _plan(request)
    number = await actions.create_in_league(league, connection.logged_in(), chosen, plan)
    return ok(("TOURNAMENT_ID", number))


@topic.command(
    f"EDIT_TOURNAMENT ID=n {_KEYS}",
    "Change the keys that you give, until the start. Entrants stay in, and are told.",
)
async def edit(connection: TextConnection, request: Request) -> None:
    actions, league = connection.service.organising, request.values.get("LEAGUE")
    number, chosen = request.number("ID", 0), chosen_settings(request)
    await actions.edit_in_league(league, connection.logged_in(), number, chosen, _plan(request))


@topic.command("GET_TOURNAMENT_LIST", "List the tournaments, newest first.", Needs.READER)
def list_tournaments(connection: TextConnection, request: Request) -> Reply:
    views = connection.service.tournaments.listed(connection.player)
    return ok(("TOURNAMENTS", [("TOURNAMENT", _heading(view)) for view in views]))


@topic.command(
    "GET_TOURNAMENT [ID=n] [USERNAME=name] [PASSWORD=secret]",
    "Show the clock, the pool, and every entry or just one player's.",
    Needs.READER,
)
def look(connection: TextConnection, request: Request) -> Reply:
    view, board = connection.service.tournaments.look(
        connection.address, connection.player, _number(request), request.values.get("PASSWORD")
    )
    entries = board.entries()
    if "USERNAME" in request.values:
        key = name_key(real_name(connection, request))
        entries = tuple([entry for entry in entries if name_key(entry.entrant.name) == key])
    heading = lines([*_heading(view), *_details(view), *describe_settings(view.settings)])
    blocks = "".join([_entry(entry, connection.form) for entry in entries])
    if view.chop is not None:
        heading += lines(_deal(view.chop, connection.form))
    return f"+OK\n{heading}{blocks}END\n".encode()


@topic.command(
    "JOIN_TOURNAMENT ID=n [PASSWORD=secret] [KEY=secret]",
    "Enter, or go back to your seat. WAIT_TURN then follows you from table to table.",
)
async def join(connection: TextConnection, request: Request) -> None:
    session, password = session_of(connection), request.values.get("PASSWORD")
    number, key = request.number("ID", 0), request.values.get("KEY")
    stored = connection.service.tournaments.join(session.player, number, password, key)
    session.waiter.moved_on()
    await stored


@topic.command("LEAVE_TOURNAMENT [ID=n]", "Take back your entry, before the start.")
def leave(connection: TextConnection, request: Request) -> None:
    connection.service.tournaments.leave(connection.logged_in(), _number(request))


@topic.command("REBUY [ID=n]", "Buy back in after losing your chips, while entry is open.")
async def rebuy(connection: TextConnection, request: Request) -> None:
    session = session_of(connection)
    await connection.service.tournaments.rebuy(session.player, _number(request))
    session.waiter.bought_back()


@topic.command("ADD_ON [ID=n]", "Buy the add-on, in the break or the level after entry closes.")
def add_on(connection: TextConnection, request: Request) -> None:
    connection.service.tournaments.add_on(connection.logged_in(), _number(request))


@topic.command(
    "PROPOSE_DEAL KIND=ICM|CHIPS [LEAVE=0] [ID=n]",
    "Offer to share the prizes at the final table, but for what you LEAVE to the winner.",
)
def propose_deal(connection: TextConnection, request: Request) -> None:
    kind, left = (
        request.choice("KIND", ChopKind.__members__, ChopKind.ICM),
        request.number("LEAVE", 0),
    )
    actions = connection.service.tournaments
    actions.propose_chop(connection.logged_in(), kind, left, _number(request))


@topic.command("ACCEPT_DEAL [ID=n]", "Agree to the deal, once it has figures. It needs everyone.")
def accept_deal(connection: TextConnection, request: Request) -> None:
    connection.service.tournaments.answer_chop(connection.logged_in(), True, None, _number(request))


@topic.command("DECLINE_DEAL [ID=n]", "Turn the deal down, and play on.")
def decline_deal(connection: TextConnection, request: Request) -> None:
    actions = connection.service.tournaments
    actions.answer_chop(connection.logged_in(), False, None, _number(request))


@topic.command("START_TOURNAMENT ID=n", "Draw the seats and deal, if you are the organiser.")
def start(connection: TextConnection, request: Request) -> None:
    connection.service.organising.start(connection.logged_in(), request.number("ID", 0))


@topic.command("PAUSE_TOURNAMENT ID=n", "Stop every table and the clock.")
def pause(connection: TextConnection, request: Request) -> None:
    connection.service.organising.pause(connection.logged_in(), request.number("ID", 0))


@topic.command("BREAK_TOURNAMENT ID=n [MINUTES=5]", "Call a break after the hands in play.")
def call_break(connection: TextConnection, request: Request) -> None:
    number = request.number("ID", 0)
    minutes = request.number("MINUTES", USUAL_BREAK_MINUTES, read=read_minutes)
    connection.service.organising.call_break(connection.logged_in(), number, minutes)


@topic.command("RESUME_TOURNAMENT ID=n", "End your pause, your break or an adjournment.")
def resume(connection: TextConnection, request: Request) -> None:
    connection.service.organising.resume(connection.logged_in(), request.number("ID", 0))


@topic.command("REMOVE_ENTRANT ID=n USERNAME=name", "Put a player out. Their chips leave play.")
def remove(connection: TextConnection, request: Request) -> None:
    number, name = request.number("ID", 0), real_name(connection, request)
    connection.service.organising.remove(connection.logged_in(), number, name)


@topic.command(
    "CANCEL_TOURNAMENT ID=n [REPEAT=NEVER]",
    "End a tournament with no result. A weekly one comes round again, unless REPEAT=NEVER.",
)
def cancel(connection: TextConnection, request: Request) -> None:
    number, repeat = request.number("ID", 0), _plan(request).repeat
    connection.service.organising.cancel(connection.logged_in(), number, repeat)


def _plan(request: Request) -> TournamentPlan:
    given, repeat = request.values.get, request.choice("REPEAT", Repeat.__members__, None)
    return TournamentPlan(given("PASSWORD"), given("STARTS_AT"), repeat, given("ZONE"))


def _number(request: Request) -> int | None:
    return request.number("ID", request.number("TOURNAMENT_ID", None))


def _heading(view: TournamentView) -> list[Item]:
    return [
        ("ID", view.id),
        ("NAME", view.name),
        ("STATUS", view.status.name),
        ("ORGANISER", view.organiser),
        ("STARTS_AT", None if view.starts_at is None else format_start(view.starts_at)),
        ("HAS_PASSWORD", view.has_password),
        ("ENTRY_OPEN", view.is_entry_open),
        ("PLAYER_COUNT", view.players),
        ("POOL", view.pool),
        ("WINNER_NAME", view.winners[0].name if view.winners else None),
        ("DRAWN", len(view.winners) > 1 or None),
    ]


def _details(view: TournamentView) -> list[Item]:
    clock = view.clock
    return [
        ("LEVEL", clock.level),
        ("SECONDS_LEFT", None if clock.seconds_left is None else round(clock.seconds_left)),
        ("HANDS_LEFT", clock.hands_left),
        ("ON_BREAK", clock.is_on_break),
        *[("PAUSED", name) for name in sorted(hold.name for hold in clock.holds)],
        ("BLINDS", "/".join(map(str, clock.blinds.amounts))),
        ("NEXT_BLINDS", "/".join(map(str, clock.coming.amounts))),
        ("PLAYERS_LEFT", view.left),
        ("AVERAGE_STACK", view.average_stack if view.status is Status.RUNNING else None),
        ("TABLES", view.tables),
        ("REBUY_COUNT", view.rebuys),
        ("ADD_ON_COUNT", view.add_ons),
        ("ADD_ON_OPEN", view.is_add_on_open),
        ("HAND_FOR_HAND", view.is_hand_for_hand),
        ("PRIZES", ",".join(map(str, view.prizes))),
        ("REPEAT", (Repeat.WEEKLY if view.weekly else Repeat.NEVER).name),
        ("ZONE", view.zone),
        ("CANCELLED_BECAUSE", view.why),
    ]


def _deal(chop: ChopView, form: TextForm) -> list[Item]:
    shares: list[Item] = [
        ("SHARE", [("USERNAME", form.name(who)), ("AMOUNT", amount), ("ACCEPTS", accepts)])
        for who, amount, accepts in map(astuple, chop.shares)
    ]
    terms: list[Item] = [("KIND", chop.kind.name), ("LEAVE", chop.for_winner)]
    return [("DEAL", [*terms, ("AGREED", chop.is_agreed), *shares])]


def _entry(entry: EntryView, form: TextForm) -> str:
    """A large field has thousands of these, so they are written straight as text."""
    text = f"  ENTRY\n    USERNAME={quote(form.name(entry.entrant))}\n    CHIPS={entry.chips}\n"
    if entry.table_id is not None:
        text += f"    LOBBY_ID={entry.table_id}\n"
    if entry.place is not None:
        text += f"    PLACE={entry.place}\n"
    for claim in entry.claims:
        text += f"    {claim.deed.name}\n      SEAT_OF={quote(claim.holder or '')}\n"
        text += f"      BY={quote(claim.by)}\n    END\n"
    return f"{text}    PRIZE={entry.prize or 0}\n    BOUNTIES={entry.bounties}\n  END\n"
