"""Links that work on other people's devices, and their QR codes."""

import re
import socket
from collections.abc import Callable
from typing import TypeAlias
from urllib.parse import urlencode, urlsplit

import segno

from pokernet.room.requests import Reason, Refusal

MAX_PAGE_CHARACTERS = 200

# Gives the page's address on this machine's network, if it has one just now.
FindUrl: TypeAlias = Callable[[], str | None]

_OWN_HOSTS = re.compile(r"(.+\.)?localhost|127\.[0-9.]+|0\.0\.0\.0|::1?")


def public_page(given: str | None, asker_at: str | None, find: FindUrl) -> str | None:
    """The operator's address, or else the asker's own or a found one that others can open."""
    if asker_at is not None and not _is_private(asker_at):
        return given or asker_at
    return given or find()


def link_to(page: str, **parts: object) -> str:
    """The parts go in the fragment, which browsers send to no server and so to no log."""
    return f"{page}#{urlencode(parts)}"


def server_link(page: str, key: str | None) -> str:
    """The page's address, with the key that a shared server asks for."""
    return link_to(page, key=key) if key else page


def qr_rows(link: str) -> list[str]:
    """The code's squares, with 1 for dark, and no margin."""
    # Trying all eight masks would take several times as long, and any of them can be read.
    code = segno.make_qr(link, error="M", mask=2)
    return ["".join(map(str, row)) for row in code.matrix]


def _is_private(page: str) -> bool:
    """Does this address mean something else, or nothing, on another machine?"""
    try:
        host = urlsplit(page).hostname
    except ValueError:
        host = None
    if host is None or len(page) > MAX_PAGE_CHARACTERS or not page.isascii():
        raise Refusal(
            Reason.BAD_INPUT, f"A page is a URL of at most {MAX_PAGE_CHARACTERS} ASCII characters"
        )
    # The daemon's log suggests the machine's bare name, which phones seldom find.
    return bool(_OWN_HOSTS.fullmatch(host)) or (
        "." not in host and host == socket.gethostname().lower()
    )
