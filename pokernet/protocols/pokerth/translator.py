"""News that reads the same to everyone, as the bytes that one kind of listener sends."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth import talk
from pokernet.protocols.pokerth.dialect import Dialect
from pokernet.protocols.pokerth.hand import BETTING, play_messages
from pokernet.protocols.pokerth.listings import list_messages, player_info
from pokernet.room import events as e
from pokernet.room.views import Table

_LEFT_REASONS = {
    e.Departure.KICKED: c.LeftReason.KICKED,
    e.Departure.DISCONNECTED: c.LeftReason.ERROR,
    e.Departure.IDLE: c.LeftReason.ERROR,
    e.Departure.START_FAILED: c.LeftReason.ERROR,
}
_PETITION_ENDS = {
    e.PetitionEnd.ENOUGH_VOTES: c.PetitionEnd.ENOUGH_VOTES,
    e.PetitionEnd.TOO_FEW_VOTERS: c.PetitionEnd.TOO_FEW_PLAYERS,
    e.PetitionEnd.PLAYER_LEFT: c.PetitionEnd.PLAYER_LEFT,
    e.PetitionEnd.TIMEOUT: c.PetitionEnd.TIMEOUT,
}


class Translator:
    """One listener's encoder. Pass a method that takes news to ``rendered``, to encode once."""

    def __init__(self, dialect: Dialect, frame: Callable[[bytes], bytes]) -> None:
        self.dialect = dialect
        self._frame = frame
        # Bound once, as it is the key to every move's rendering for every client.
        self.betting = self._betting

    def frames(self, messages: Iterable[m.Message]) -> bytes:
        """A message that the dialect does not carry is left out."""
        dialect, frames = self.dialect, bytearray()
        for message in messages:
            if type(message) in dialect.carries:
                frames += self._frame(dialect.encode(message))
        return bytes(frames)

    def play(self, news: e.PlayNews) -> bytes:
        messages: list[m.Message] = []
        for event in news.events:
            messages += play_messages(event, news.table.id, news.hand, self.dialect)
        return self.frames(messages)

    def _betting(self, news: e.PlayNews) -> bytes:
        """As ``play``, for news of betting alone, which changes no drawing. Else empty."""
        messages = []
        for event in news.events:
            if (message_for := BETTING.get(type(event))) is None:
                return b""
            messages.append(message_for(event, news.table.id, news.hand))
        return self.frames(messages)

    def room(self, news: e.News) -> bytes:
        return b"".join([self.frames(self._messages(event, news.table)) for event in news.events])

    def _messages(self, event: object, table: Table | None) -> Iterable[m.Message]:
        match event:
            case e.Said():
                return talk.chat(event, table, private_chat=self.dialect.carries_private_chat)
            case e.AvatarChanged(player):
                # A client asks about each player only once, but takes a later answer too.
                return [player_info(player.id, player)]
            case e.Announcement(text, urgent):
                return talk.dialogs(text) if urgent else talk.broadcast(text)
        if table is None:
            return list_messages(event, self.dialect)
        return self._table_messages(event, table.id)

    def _table_messages(self, event: object, game: int) -> Iterator[m.Message]:
        has_notices = m.InviteNotify in self.dialect.carries
        match event:
            case e.Joined(player, spectator=True):
                yield m.GameSpectatorJoined(game, player.id)
            case e.Left(player, spectator=True, why=why):
                yield m.GameSpectatorLeft(game, player.id, left_reason(why))
            case e.HostChanged(host):
                yield m.GameAdminChanged(game, host.id)
            case e.StartOverdue(seconds_left):
                yield m.TimeoutWarning(c.TimeoutReason.INACTIVE_GAME, seconds_left)
            case e.Invited(guest, by) if has_notices:
                yield m.InviteNotify(game, guest.id, by.id)
            case e.Invited(guest, by):
                yield from talk.dialogs(f"{by.name} invites {guest.name} to game {game}.")
            case e.InvitationDeclined(guest, busy) if has_notices:
                yield m.RejectNotify(game, guest.id, c.DeclineReason(busy))
            case e.InvitationDeclined(guest, busy):
                answer = "is busy, and declines" if busy else "declines"
                yield from talk.dialogs(f"{guest.name} {answer} the invitation to game {game}.")
            case e.PetitionOpened(tally):
                yield petition_start(tally, game)
            case e.PetitionUpdated(tally):
                yield petition_update(tally, game)
            case e.PetitionEnded(tally, end):
                kicked, reason = end is e.PetitionEnd.ENOUGH_VOTES, _PETITION_ENDS[end]
                yield m.EndPetition(
                    game, tally.petition, tally.against, tally.in_favour, kicked, reason
                )


def left_reason(why: e.Departure) -> c.LeftReason:
    return _LEFT_REASONS.get(why, c.LeftReason.ON_REQUEST)


def petition_start(tally: e.Tally, game: int) -> m.StartPetition:
    seconds = ceil(tally.seconds_left)
    return m.StartPetition(
        game, tally.petition, tally.proposer.id, tally.target.id, seconds, tally.needed
    )


def petition_update(tally: e.Tally, game: int) -> m.PetitionUpdate:
    return m.PetitionUpdate(game, tally.petition, tally.against, tally.in_favour, tally.needed)
