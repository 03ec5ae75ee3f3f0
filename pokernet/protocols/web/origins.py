"""Which pages may open the WebSocket. Browsers let any page try."""

import re
from urllib.parse import urlsplit

from twisted.web.server import Request

from pokernet.protocols.transports import ip_of
from pokernet.protocols.web.proxies import is_forwarded

_ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<host>(?P<name>\[.*\]|[^:]*)(:[0-9]+)?)")
# Addresses, and names that nobody can register in the public DNS.
_UNREGISTRABLE = re.compile(
    r"\[.*\]|[0-9.]+|[^.]+|.+\.(localhost|localdomain|local|lan|home|home\.arpa|internal|test"
    r"|corp|intranet|private)\.?"
)


def objection_to(request: Request, own_url: str | None, *, is_https: bool) -> str | None:
    """Why a handshake must be refused, if it must. Programs send no Origin, and need none."""
    claimed = request.getHeader(b"Origin")
    if claimed is None:
        return None
    if own_url is not None and own_url.split("/")[:3] == claimed.decode("latin-1").split("/"):
        return None
    origin = _ORIGIN.fullmatch(claimed.decode("latin-1").lower())
    host = (request.getHeader(b"Host") or b"").decode("latin-1").lower()
    if origin is None or origin["host"] != host:
        return "Origin does not match Host. A proxy must pass on the Host header, with its port"
    if origin["scheme"] == "http" and is_https:
        return "The socket is encrypted, and the page is not"
    is_own_name = own_url is not None and origin["name"] == urlsplit(own_url).hostname
    if origin["scheme"] == "http" and not is_own_name and _may_be_rebound(request, origin["name"]):
        return "Open the page by an address or a local name, or give this name as --url"
    return None


def _may_be_rebound(request: Request, name: str) -> bool:
    """
    Might a stranger's page have pointed its own name at this machine, from inside its network?

    Such a page cannot use https, nor add the headers that a proxy adds.
    """
    peer = ip_of(request.getClientAddress())
    return (
        peer is not None
        and not peer.is_global
        and not _UNREGISTRABLE.fullmatch(name)
        and not is_forwarded(request)
    )
