"""Finished hands and games."""

from collections.abc import Sequence
from datetime import UTC, datetime

from pokernet.protocols.text.commands.command import Needs, Topic
from pokernet.protocols.text.connection import Reply, TextConnection
from pokernet.protocols.text.forms import LINES
from pokernet.protocols.text.past_hands import own_lines, public_lines
from pokernet.protocols.text.replies import Item, ok
from pokernet.protocols.text.requests import Request
from pokernet.room.requests import STANDINGS_SHOWN
from pokernet.room.views import LeagueRow, Player, Standing
from pokernet.rules.points import write_points

topic = Topic("RECORDS")


@topic.command("GET_HANDS [BEFORE=n]", "Fetch your latest 100 hands as the lines of a .phhs file.")
async def hands(connection: TextConnection, request: Request) -> bytes:
    before = request.number("BEFORE", None, bits=64)
    page = await connection.service.archive.hands_of(connection.logged_in(), before)
    # With TOML's own escape for an apostrophe, each line is just what stands between the quotes.
    text = "".join(hand.text for hand in page).replace("'", r"\u0027")
    return ok(
        ("COUNT", len(page)),
        ("OLDEST", page[0].id if page else None),
        *[("PHH", line) for line in text.split("\n") if line],
    )


@topic.command("GET_PAST [BEFORE=n]", "Fetch your latest 100 hands as WAIT_TURN tells them.")
async def past(connection: TextConnection, request: Request) -> bytes:
    before = request.number("BEFORE", None, bits=64)
    blocks = []
    for hand in await connection.service.archive.as_told_to(connection.logged_in(), before):
        public = public_lines(hand.started, hand.events, LINES.names(hand.started.entrants))
        own = own_lines(hand.events, hand.started.stacks)
        blocks.append(f"  PAST\n    PAST_ID={hand.id}\n{public}{own}  END\n")
    return f"+OK\n{''.join(blocks)}END\n".encode()


@topic.command(
    "GET_STANDINGS [LEAGUE=name]", "Rank the best 100 account holders, or a league's.", Needs.READER
)
async def standings(connection: TextConnection, request: Request) -> bytes:
    service, asker = connection.service, _asker(connection)
    ranked: Sequence[Standing | LeagueRow]
    if league := request.values.get("LEAGUE"):
        ranked = (await service.leagues.table(asker, league)).rows[:STANDINGS_SHOWN]
    else:
        ranked = await service.archive.standings(asker)
    rows: list[Item] = [
        (
            "STANDING",
            [
                ("RANK", row.rank),
                ("USERNAME", _shown(connection, row.name)),
                ("POINTS", write_points(row.points) if league else row.points),
                ("GAMES", row.games),
                ("WINS", row.wins),
            ],
        )
        for row in ranked
    ]
    return ok(("STANDINGS", rows))


@topic.command("GET_HIGHSCORES", "List the last 100 winners of games.", Needs.READER)
async def highscores(connection: TextConnection, request: Request) -> bytes:
    rows: list[Item] = [
        ("HIGHSCORE", f"{_timestamp(win.when)} | {_shown(connection, win.name)}")
        for win in await connection.service.archive.wins(_asker(connection))
    ]
    return ok(("HIGHSCORES", rows))


@topic.command("CLEAR_HIGHSCORES", "Empty the list of winners, if you are a server admin.")
def clear_highscores(connection: TextConnection, request: Request) -> Reply:
    return connection.service.operator(connection.logged_in()).clear_wins()


def _asker(connection: TextConnection) -> Player | str:
    return connection.player or connection.address


def _shown(connection: TextConnection, name: str) -> str:
    return connection.form.recorded_name(name, connection.service.directory)


def _timestamp(when: float) -> str:
    return f"{datetime.fromtimestamp(when, UTC):%Y-%m-%d %H:%M:%S}"
