"""Where posts for the club's chat go, and how each is worded for Discord, Slack or a program."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pokernet.room.records.leagues import LeagueTable, Placing
from pokernet.room.records.posts import Post, PostKind
from pokernet.rules.points import write_points

ROWS_POSTED = 30

_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/[^/]+/[^/]+/?")
_SLACK_PATH = re.compile(r"/services/.+|/api(/v\d+)?/webhooks/.+/slack/?")
_NO_LINK_PREVIEWS = 4


class WebhookForm(Enum):
    DISCORD = "discord"
    SLACK = "slack"
    JSON = "json"


_MOST_CHARACTERS = {WebhookForm.DISCORD: 2000, WebhookForm.SLACK: 4000, WebhookForm.JSON: 4000}
_ESCAPES: dict[WebhookForm, Callable[[str], str]] = {
    WebhookForm.DISCORD: lambda text: re.sub(r"[\\*_~`|<>#@:\[\]-]", r"\\\g<0>", text),
    WebhookForm.SLACK: lambda text: (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    ),
    WebhookForm.JSON: str,
}


@dataclass(frozen=True)
class Receiver:
    """Whoever has the ``url`` can post to the chat, so no message or repr may have it."""

    url: str = field(repr=False)
    form: WebhookForm


def read_receiver(url: str) -> Receiver:
    """The address's path says which form it takes."""
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or "@" in parts.netloc or not re.fullmatch(r"[!-~]+", url):
        raise ValueError("it must be an http or https address in ASCII, with no spaces or user")
    if _DISCORD_PATH.fullmatch(parts.path):
        return Receiver(url, WebhookForm.DISCORD)
    return Receiver(
        url, WebhookForm.SLACK if _SLACK_PATH.fullmatch(parts.path) else WebhookForm.JSON
    )


def read_form(text: str) -> WebhookForm:
    try:
        return WebhookForm(text.lower())
    except ValueError:
        raise ValueError("it must be discord, slack or json") from None


def body_of(post: Post, table: LeagueTable, link: str | None, form: WebhookForm) -> dict[str, Any]:
    """The JSON to send. Long lists are cut until the text fits."""
    if post.kind in (PostKind.ENDED, PostKind.CANCELLED):
        # It would lead to the next night of a series, which may be in no league.
        link = None
    for rows in range(ROWS_POSTED, 0, -1):
        text = "\n".join(_lines(post, table, link, form, rows))
        # An emoji may count as two.
        if len(text.encode("utf-16-le")) <= 2 * _MOST_CHARACTERS[form]:
            break
    if form is WebhookForm.DISCORD:
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    if form is WebhookForm.SLACK:
        return {"text": text, "mrkdwn": False}
    night = {"id": post.game, "name": post.name, "starts_at": post.starts_at, "link": link}
    body = {"event": post.kind.value, "key": post.key, "league": table.league.name}
    return body | {"tournament": night, "text": text} | _figures(post, table)


def results_in(table: LeagueTable, game: int) -> tuple[Placing, ...]:
    return next((night.placings for night in table.counted if night.game == game), ())


def _lines(
    post: Post, table: LeagueTable, link: str | None, form: WebhookForm, rows: int
) -> list[str]:
    escaped = _ESCAPES[form]
    league = escaped(table.league.name)
    # With the server's own word first, no name can begin a list or a heading.
    night = f"League {league}: {escaped(post.name)}"
    start, to_enter = _start(post, form), [f"Register: {link}"] if link else []

    def ranked(ranks: list[tuple[int, str, int | None]]) -> list[str]:
        # Discord would renumber lines that begin "3.", and so undo a tie.
        lines = [
            f"{rank}: {escaped(name)}{'' if points is None else f' {write_points(points)}'}"
            for rank, name, points in ranks[:rows]
        ]
        return [*lines, f"and {len(ranks) - rows} more"] if len(ranks) > rows else lines

    match post.kind:
        case PostKind.OPEN:
            return [f"{night} is open. It starts {start}.", *to_enter]
        case PostKind.SOON:
            return [f"{night} starts soon, {start}.", *to_enter]
        case PostKind.MOVED:
            return [f"{night} has moved. It now starts {start}.", *to_enter]
        case PostKind.CANCELLED:
            return [f"{night} is cancelled, because {escaped(post.why or 'it was stopped')}."]
    return [
        f"{night} has ended.",
        *ranked([(each.place, each.name, each.points) for each in results_in(table, post.game)]),
        "",
        f"The table of {league}:",
        *ranked([(row.rank, row.name, row.points) for row in table.rows]),
    ]


def _start(post: Post, form: WebhookForm) -> str:
    if post.starts_at is None:
        return "when its organiser says"
    if form is WebhookForm.DISCORD:
        # Each reader sees this in their own time zone.
        return f"on <t:{int(post.starts_at)}:F>"
    zone = ZoneInfo(post.zone) if post.zone else None
    when = datetime.fromtimestamp(post.starts_at).astimezone(zone)
    return f"on {when:%A} {when.day} {when:%B at %H:%M %Z}"


def _figures(post: Post, table: LeagueTable) -> dict[str, Any]:
    if post.kind is not PostKind.ENDED:
        return {}
    results = [
        {"place": each.place, "name": each.name, "points": each.points and each.points / 100}
        for each in results_in(table, post.game)
    ]
    standings = [
        {"rank": row.rank, "name": row.name, "points": row.points / 100} for row in table.rows
    ]
    return {"results": results, "standings": standings}
