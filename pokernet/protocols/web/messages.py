"""The room's news as messages, apart from the play of a game and the lobby's lists."""

import msgspec
from msgspec.structs import asdict

from pokernet import __version__
from pokernet.protocols.web import wire
from pokernet.protocols.web.frames import frame
from pokernet.protocols.web.play import catch_up, clock, play
from pokernet.protocols.web.settings import values
from pokernet.protocols.wording import Worded, in_words
from pokernet.room import events as e
from pokernet.room.requests import LoginResult
from pokernet.room.views import Config, GameAtTable, Ledger, Player, Table, TableState
from pokernet.rules.values import Value

PROTOCOL_VERSION = 1


class Shared(Value, frozen=True):
    """What every hearer is sent, and whether the news moves them into or out of a table or game."""

    frames: bytes
    changes_place: bool


def shared(news: e.News) -> Shared:
    table, events = news.table, news.events
    if isinstance(news, e.PlayNews):
        frames = frame(play(news))
        if isinstance(events[0], e.GameStarted):
            return Shared(frame(wire.TableNews(_whole(news.table))) + frames, True)
        return Shared(frames, False)
    told = [_at_table(table, event) if table else _anywhere(event) for event in events]
    told += [
        each for event in events if isinstance(event, Worded) for each in _notices(event, table)
    ]
    changes_place = any(isinstance(event, e.Admitted | e.Removed | e.Reopened) for event in events)
    return Shared(b"".join(frame(message) for message in told if message), changes_place)


def hello(config: Config) -> wire.Hello:
    has_password, needs_link = config.server_password is not None, config.share_key is not None
    return wire.Hello(PROTOCOL_VERSION, __version__, config.login, has_password, needs_link)


def session(begun: LoginResult, chips_at: list[Table], *, is_aside: bool) -> wire.Session:
    you, is_at_table = person(begun.player), begun.player.table_id is not None
    tables = [table.id for table in chips_at]
    waits_at, is_admin = begun.player.waits_at, begun.player.is_admin
    return wire.Session(you, begun.token.hex(), is_at_table, tables, waits_at, is_admin, is_aside)


def admitted(table: Table, player: Player, event: e.Admitted) -> bytes:
    """All that someone who has just come, or come back, needs to draw the table."""
    told: list[wire.Message] = [wire.Admitted(_whole(table), event.spectator)]
    game = table.game
    if game is not None and table.state is TableState.RUNNING:
        if game.is_dealt or table.settings.is_cash:
            told += *_latest_deal(game), catch_up(game, player)
        told.append(wire.Holds(in_order(game.holds), clock(game.seconds_left)))
        if game.called_break is not None:
            told.append(wire.Break(called_break(game.called_break)))
        if (tally := game.tally) is not None:
            told.append(_petition(tally, voted=player in tally.voters))
    elif game is not None and game.is_dealt and game.seat_of(player) is not None:
        told += *_latest_deal(game), catch_up(game, player)
    return b"".join(map(frame, told))


def person(player: Player) -> wire.Person:
    avatar = player.avatar.md5.hex() if player.avatar else None
    level = None if player.is_human else player.level
    return wire.Person(player.id, player.name, player.kind, avatar, level)


def summary(table: Table) -> wire.Summary:
    """What the lobby shows of a table."""
    settings, stakes = table.settings, table.settings.stakes
    return wire.Summary(
        id=table.id,
        name=table.name,
        kind=settings.kind,
        variant=settings.variant,
        variant_title=settings.variant.title,
        state=table.state,
        seats=settings.seats,
        seated=len(table.members),
        chips=settings.chips,
        blinds=(stakes.small_blind, stakes.big_blind),
        buy_in_range=(stakes.min_buy_in, stakes.max_buy_in) if settings.is_cash else None,
        cents=settings.cents,
        turn_seconds=settings.turn_seconds,
        password=table.has_password,
        watchable=settings.spectators and table.is_occupied,
    )


def cash_status(status: e.CashStatus) -> wire.CashStatus:
    waiting = [wire.Named(player.id, player.name) for player in status.waiting]
    told = wire.CashStatus(
        status.stakes,
        status.chairs,
        waiting,
        status.is_ending,
        status.awaits_start,
        bomb_in=status.bomb_in,
    )
    if coming := status.next_game:
        told.next_game = wire.NextGame(title=coming.variant.title, **coming.as_dict())
    return told


def ledger(accounts: Ledger) -> wire.Ledger:
    return msgspec.convert(accounts.as_dict(), wire.Ledger)


def called_break(called: e.Break | None) -> wire.CalledBreak | None:
    return wire.CalledBreak(called.minutes, clock(called.seconds_left)) if called else None


def in_order(holds: frozenset[e.Hold]) -> list[e.Hold]:
    return sorted(holds, key=lambda hold: hold.value)


def _whole(table: Table) -> wire.Table:
    return wire.Table(
        **asdict(summary(table)),
        admin=table.host.id if table.host else None,
        tournament=table.tournament,
        anyone_starts=table.spec.anyone_starts,
        settings=values(table.settings),
        game=table.game.number if table.game else None,
        members=[person(player) for player in table.members],
        spectators=[person(player) for player in table.spectators],
    )


def _deal(deal: e.DealCommitted) -> wire.Deal:
    """The proof of a deal. See docs/fair-deal.md."""
    players = [wire.Named(each.id, each.name) if each else None for each in deal.players]
    proof, coming = (deal.commitment, deal.hashes, deal.values, deal.late), None
    if due := deal.next:
        coming = wire.NextDeal(due.commitment, due.promises, due.variant, due.variant.hole_cards)
    return wire.Deal(deal.game, deal.table, deal.hand, players, *proof, coming)


def _latest_deal(game: GameAtTable) -> list[wire.Deal]:
    """The message that goes before a catch-up, if the hand has a proof."""
    return [_deal(committed)] if (committed := game.commitment()) else []


def _petition(
    tally: e.Tally, voted: bool | None = None, end: e.PetitionEnd | None = None
) -> wire.Petition:
    people = person(tally.proposer), person(tally.target)
    votes = tally.in_favour, tally.against, tally.needed
    return wire.Petition(tally.petition, *people, *votes, voted, end)


def _notices(event: Worded, table: Table | None) -> list[wire.Notice]:
    kind, is_routine = None, isinstance(event, e.LedgerClosed | e.Choices)
    if isinstance(event, e.Notice):
        kind, is_routine = event.what, event.is_routine
    return [wire.Notice(line, is_routine, kind) for line in in_words(event, table, advice=False)]


def _at_table(table: Table, event: object) -> wire.Message | None:
    match event:
        case e.DealCommitted():
            return _deal(event)
        case e.Joined(player):
            return wire.TableNews(_whole(table), joined=person(player))
        case e.Left(player, _, departure):
            return wire.TableNews(_whole(table), left=person(player), why=departure)
        case (
            e.HostChanged() | e.SettingsChanged() | e.Starting() | e.Reopened() | e.AvatarChanged()
        ):
            return wire.TableNews(_whole(table))
        case e.HoldsChanged(holds, seconds_left):
            return wire.Holds(in_order(holds), clock(seconds_left))
        case e.BreakChanged(called):
            return wire.Break(called_break(called))
        case e.AsksChanged(asks):
            return wire.Asks(asks)
        case e.CashStatus():
            return cash_status(event)
        case e.Choices(straddle, run_twice):
            return wire.Choices(straddle, run_twice)
        case e.LinkRenewed():
            return wire.LinkRenewed()
        case e.PetitionOpened(tally) | e.PetitionUpdated(tally):
            return _petition(tally)
        case e.PetitionEnded(tally, end):
            return _petition(tally, end=end)
        case e.Invited(guest, by):
            return wire.Invited(summary(table), person(guest), person(by))
        case e.InvitationDeclined(guest):
            return wire.Declined(person(guest))
    return _anywhere(event)


def _anywhere(event: object) -> wire.Message | None:
    match event:
        case e.Said(scope, sender, text, _, target):
            to = person(target) if target else None
            return wire.Chat(scope, person(sender), text, to, event.reaction)
        case e.Listed(table, place, chips, is_held, is_passed):
            about = summary(table) if table else None
            return wire.Waiting(about, place, chips, is_held, is_passed)
        case e.LedgerClosed(accounts):
            return wire.FinalLedger(ledger(accounts))
        case e.Announcement(text, urgent):
            return wire.Announcement(text, urgent)
    return None
