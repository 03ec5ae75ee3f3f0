"""Where a client is from, as far as limits and bans are concerned."""

from ipaddress import IPv6Address, IPv6Network
from socket import AF_INET6, inet_pton

# One subscriber is given a whole /64, and can pick any address in it.
IPV6_SITE_BITS = 64
# Some are given a /48 for the asking, which is 65,536 sites.
IPV6_BLOCK_BITS = 48


def site_of(host: str) -> str:
    """An IPv4 address as it is; an IPv6 address as its /64."""
    if ":" not in host:
        return host
    address = IPv6Address(host)
    if address.ipv4_mapped is not None:
        return str(address.ipv4_mapped)
    return str(IPv6Network((int(address), IPV6_SITE_BITS), strict=False))


def block_of(site: str) -> str | bytes:
    """What the sites that one subscriber could hold have in common."""
    if ":" not in site:
        return site
    return inet_pton(AF_INET6, site.partition("/")[0])[: IPV6_BLOCK_BITS // 8]
