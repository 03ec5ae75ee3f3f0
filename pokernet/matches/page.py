"""A run's report as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import count
from math import ceil, floor, log10
from statistics import fmean
from xml.etree.ElementTree import Element, tostring

from pokernet.matches.ranking import BotStanding, Side
from pokernet.matches.report import UNITS, Report, describe, forfeit_notes

_LEFT, _RIGHT, _WIDTH = 64, 500, 530
_TOP, _BOTTOM, _HEIGHT = 14, 250, 300


def page(report: Report) -> bytes:
    anchors = {each.name: f"bot{number}" for number, each in enumerate(report.ranking, 1)}
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", "Bot match results"),
        _tag("style", files(__package__).joinpath("page.css").read_text("utf-8")),
    )
    body = _tag(
        "body",
        _tag("h1", "Bot match results"),
        _tag("p", f"{report.title} {UNITS}"),
        _tag("h2", "Ranking"),
        _tag("p", " ".join(report.notes)),
        _table(report.ranking_table(), anchors, name_column=1),
        _tag("h2", "Crosstable"),
        _tag(
            "p",
            "What each row won from each column, adjusted, in big blinds a hand. Blue is a clear "
            "win and orange a clear loss. F is the row's forfeit, and W the column's.",
        ),
        _crosstable(report, anchors),
        _tag("h2", "Each bot"),
        *(_section(report, each, anchors) for each in report.ranking),
        _tag("p", report.seed_note),
    )
    html = tostring(_tag("html", head, body, lang="en"), "unicode", method="html")
    return f"<!DOCTYPE html>\n{html}\n".encode()


def _tag(kind: str, *content: Element | str, **attributes: str | float) -> Element:
    """Text is escaped when the page is written. An attribute may end in an underscore."""
    element = Element(kind)
    for name, value in attributes.items():
        element.set(name.rstrip("_"), value if isinstance(value, str) else f"{value:.1f}")
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend([each for each in content if isinstance(each, Element)])
    return element


def _name(name: str, anchors: dict[str, str], prefix: str = "") -> Element:
    return _tag("th", prefix, _tag("a", name, href=f"#{anchors[name]}", title=name), scope="row")


def _table(rows: Sequence[Sequence[str]], anchors: dict[str, str], name_column: int) -> Element:
    headings = [_tag("th", heading, scope="col") for heading in rows[0]]
    headings[name_column].set("class", "names")
    body = [
        [_name(c, anchors) if i == name_column else _tag("td", c) for i, c in enumerate(row)]
        for row in rows[1:]
    ]
    return _scrolling(headings, body, "figures")


def _scrolling(
    headings: Iterable[Element], rows: Iterable[Iterable[Element]], kind: str
) -> Element:
    body = _tag("tbody", *(_tag("tr", *row) for row in rows))
    table = _tag("table", _tag("thead", _tag("tr", *headings)), body, class_=kind)
    return _tag("div", table, class_="scrolls")


def _crosstable(report: Report, anchors: dict[str, str]) -> Element:
    columns = [each for each in report.ranking if each.name in report.against] or report.ranking
    headings = [_tag("th", _tag("span", each.name), scope="col") for each in columns]
    rows = [
        [
            _name(each.name, anchors, f"{each.rank or ''} "),
            *(_cell(each, other) for other in columns),
        ]
        for each in report.ranking
        if each.name not in report.against
    ]
    return _scrolling([_tag("td"), *headings], rows, "cross")


def _cell(standing: BotStanding, other: BotStanding) -> Element:
    if standing is other:
        return _tag("td", class_="itself")
    side = standing.sides.get(other.name, Side())
    dealt, adjusted = describe(standing.name, side)
    cell = _tag("td", title=f"{standing.name} against {other.name}: {adjusted or dealt}")
    if side.score:
        blinds = side.score.adjusted.mbb_per_hand / 1000
        cell.text = f"{blinds:z.{1 if abs(blinds) < 9.95 else 0}f}"
        if side.score.adjusted.is_clear:
            cell.set("class", "won" if blinds > 0 else "lost")
    elif side.forfeit:
        cell.text = "F" if side.forfeit.bot == standing.name else "W"
    return cell


def _section(report: Report, standing: BotStanding, anchors: dict[str, str]) -> Element:
    rows = [[other.name, *describe(standing.name, s)] for other, s in report.opponents(standing)]
    content = _tag("div", id=anchors[standing.name], class_="bot")
    for sentence, details in forfeit_notes(standing):
        content.append(_tag("p", _tag("strong", sentence)))
        for label, quoted in details:
            content.extend([_tag("p", label), _tag("pre", quoted)])
    table = _table([["Opponent", "Rate", "Adjusted"], *rows], anchors, name_column=0)
    content.append(_tag("div", table, _plot(standing, report.terms.hands), class_="beside"))
    title = f"{standing.rank}. {standing.name}" if standing.rank else standing.name
    summary = _tag("summary", title, " (forfeited)" if standing.forfeits else "")
    return _tag("details", summary, content)


def _plot(standing: BotStanding, hands: int) -> Element:
    curves = [side.winnings for side in standing.sides.values() if side.winnings]
    curve = [(at[0][0], fmean(won for _, won in at)) for at in zip(*curves, strict=True)]
    if not curve:
        return _tag("p", "It played no pairing to the end.")
    ticks = _ticks(min(-1, *(won for _, won in curve)), max(1, *(won for _, won in curve)))

    def x(played: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * played / hands

    def y(won: float) -> float:
        return _TOP + (_BOTTOM - _TOP) * (ticks[-1] - won) / (ticks[-1] - ticks[0])

    caption = "Big blinds won as the cards fell, as a mean over its opponents"
    svg = _tag("svg", _tag("title", caption), viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img")
    for tick in ticks:
        kind = "grid" if tick else "axis"
        svg.append(_tag("line", x1=_LEFT, x2=_RIGHT, y1=y(tick), y2=y(tick), class_=kind))
        svg.append(_tag("text", f"{tick:,}", x=_LEFT - 8, y=y(tick), class_="left"))
    for tick in _ticks(0, hands):
        if tick <= hands:
            svg.append(_tag("text", f"{tick:,}", x=x(tick), y=_BOTTOM + 18, class_="below"))
    svg.append(_tag("text", "Hands", x=x(hands / 2), y=_BOTTOM + 40, class_="below"))
    svg.append(_tag("polyline", points=" ".join(f"{x(n):.1f},{y(won):.1f}" for n, won in curve)))
    return _tag("figure", _tag("figcaption", caption), svg)


def _ticks(least: float, most: float) -> range:
    """A few round whole numbers that span these."""
    rough = max(1, (most - least) / 6)
    steps = (digit * 10**power for power in count(floor(log10(rough))) for digit in (1, 2, 5))
    step = next(step for step in steps if step >= rough)
    return range(floor(least / step) * step, ceil(most / step) * step + 1, step)
