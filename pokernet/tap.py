"""Turns options into the service tree."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from twisted.application.service import MultiService
from twisted.internet.endpoints import quoteStringArgument
from twisted.internet.interfaces import IProtocolFactory
from twisted.logger import Logger

import pokernet.daemon.unix_only  # noqa: F401 (first, since on Windows it stops with advice)
from pokernet import __version__
from pokernet.admin.api import AdminAPI
from pokernet.admin.http import QuietSite
from pokernet.admin.location import socket_path
from pokernet.admin.metrics import Metrics, PrometheusMeter
from pokernet.awake_time import AwakeTime
from pokernet.daemon.accepting import AcceptPolicy
from pokernet.daemon.descriptors import raise_limit
from pokernet.daemon.listeners import Listeners
from pokernet.daemon.memory import GarbageCollector, collections_paused
from pokernet.daemon.options import Options, give_up
from pokernet.daemon.sharing import Publisher, TellLink, Tunnel, log_link, share_key
from pokernet.daemon.sockets import ListenError
from pokernet.daemon.systemd import Notifier
from pokernet.daemon.threads import Workers
from pokernet.daemon.webhook import Webhook, web_client
from pokernet.protocols.pokerth.factory import Asn1Factory, BareAsn1Factory, ProtobufFactory
from pokernet.protocols.text.factory import TextFactory
from pokernet.protocols.web.factory import WebFactory
from pokernet.protocols.web.proxies import Proxies
from pokernet.room.outside.environment import Environment, Meter
from pokernet.service import PokerService
from pokernet.storage.database import StorageError, open_store
from pokernet.twisted_internals import rest_between_polls, use_awake_time

__all__ = ["Daemon", "Options", "makeService"]

_MakeFactory: TypeAlias = Callable[[PokerService], IProtocolFactory]
_FACTORIES: dict[str, _MakeFactory] = {
    "text": TextFactory,
    "pokerth": ProtobufFactory,
    "asn1": Asn1Factory,
    "asn1-bare": BareAsn1Factory,
}

_log = Logger(namespace="pokernet")


class Daemon(MultiService):
    """The service tree, and the parts of it that ``pokernet serve`` speaks of."""

    def __init__(self, reactor: Any, poker: PokerService, listeners: Listeners) -> None:
        MultiService.__init__(self)
        self.reactor = reactor
        self.poker = poker
        self.listeners = listeners


def makeService(options: Options, tell_link: TellLink = log_link) -> Daemon:
    from twisted.internet import reactor

    try:
        return _assemble(reactor, options, tell_link)
    except (StorageError, ListenError, OSError) as error:
        give_up(error)
    except KeyboardInterrupt:
        # The reactor does not have the signal yet, and an upgrade may take minutes.
        give_up("interrupted while starting")


def _assemble(reactor: Any, options: Options, tell_link: TellLink) -> Daemon:
    connections = raise_limit(reactor)
    meter = PrometheusMeter() if options["metrics"] else Meter()
    use_awake_time(reactor, AwakeTime(meter.reactor_lagged))
    workers = Workers(reactor)
    with collections_paused():
        store, stored = open_store(options["data"], reactor, meter)
    # A move is told only after a commit, and costs far less when it is served with others.
    rest_between_polls(reactor, store.seconds_until_commit)
    config = options.room_config()
    if options["share"]:
        key = share_key(options["data"], renew=options["new-link"])
        config = replace(config, share_key=key, is_link_new=bool(options["new-link"]))
    poker = PokerService(Environment(reactor, store, workers.call, config, meter), stored)
    proxies = Proxies(options["trust-proxy"])
    policy = AcceptPolicy(poker.env, proxies)
    listeners = Listeners(reactor, policy.tls)
    collector = GarbageCollector(reactor, poker.population)
    services = [collector, workers, poker, listeners]

    # First, so that once any port answers the operator's commands work too.
    admin = AdminAPI(poker, listeners.addresses)
    admin_socket = f"unix:{quoteStringArgument(socket_path(options['data']))}:mode=600"
    listeners.add("admin", [admin_socket], QuietSite(admin.app.resource(), reactor))

    web: _MakeFactory = partial(WebFactory, proxies=proxies, find_url=listeners.network_url)
    admits = policy.admits_neighbour if options["lan"] else policy.admits_player
    for name, make_factory in {"web": web, **_FACTORIES}.items():
        if options[name]:
            listeners.add(name, options[name], make_factory(poker), admits)
    if options["share"]:
        opened = Publisher(poker, store, tell_link).opened
        services.append(Tunnel(reactor, options["share"], listeners.page_port(), opened))
    if options["webhook"]:
        http = web_client(reactor)
        services.append(Webhook(poker, store, options["webhook"], http, listeners.network_url))

    reactor.callWhenRunning(store.save_page_url, options["url"] or listeners.network_url())

    if isinstance(meter, PrometheusMeter):
        services.append(metrics := Metrics(poker, meter))
        site = QuietSite(metrics.app.resource(), reactor)
        listeners.add("metrics", options["metrics"], site, policy.admits_monitor)

    _log.info(
        "pokernet {version}, with data in {data} and descriptors for {connections} connections",
        version=__version__,
        data=str(options["data"]),
        connections=connections,
    )
    root = Daemon(reactor, poker, listeners)
    for service in (*services, Notifier(reactor, os.environ)):
        service.setServiceParent(root)
    return root
