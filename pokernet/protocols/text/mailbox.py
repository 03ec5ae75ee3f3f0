"""A player's queue of chat, which also carries whatever else the room has to tell them."""

from collections import Counter, deque
from collections.abc import Hashable
from datetime import UTC, datetime
from functools import partial

from pokernet.protocols.text.forms import FRAMED, LINES, TextForm
from pokernet.protocols.text.replies import OK, ok
from pokernet.protocols.text.state import summary
from pokernet.protocols.wording import Worded, after_hand_in_words, in_words
from pokernet.room import events as e
from pokernet.room.views import Environment, Player, Table
from pokernet.rules.cards import format_cards

# The room lets no player's name begin with #.
SERVER = "#server"

WORTH_TELLING = frozenset(
    {e.Said, e.Announcement, e.Invited, e.InvitationDeclined, e.Removed}
    | {e.PetitionOpened, e.PetitionEnded, e.HandEnded, e.Placed}
    | {e.CardsShown, e.OneCardShown, e.BountyPaid, e.RabbitSeen}
)

_TYPES = {e.Scope.LOBBY: "GLOBAL", e.Scope.TABLE: "LOBBY", e.Scope.WHISPER: "WHISPER"}
_REMOVALS = {
    e.Departure.KICKED: "You were kicked from lobby {}",
    e.Departure.OUT: "You are out, so you have left lobby {}",
    e.Departure.TABLE_CLOSED: "Lobby {} has closed",
}
_PETITION_ENDS = {
    e.PetitionEnd.ENOUGH_VOTES: "passed",
    e.PetitionEnd.TOO_FEW_VOTERS: "failed",
    e.PetitionEnd.PLAYER_LEFT: "ended, as they have left",
    e.PetitionEnd.TIMEOUT: "ran out of time",
}


class Mailbox:
    """
    A text player's unread messages.

    When it is full, the source with the most messages loses its oldest, so that a flood
    pushes out only its own. All global chat is one source, and so are the table's
    messages, the server's, and each address's whispers and invitations.
    """

    def __init__(self, env: Environment, form: TextForm, owner: Player) -> None:
        self._wall_time = env.wall_time
        self._form = form
        self._owner = owner
        self._messages: deque[tuple[Hashable, bytes]] = deque()
        self._counts: Counter[Hashable] = Counter()
        self._most = env.config.limits.queued_chat

    def __len__(self) -> int:
        return len(self._messages)

    def take(self) -> bytes:
        return self._remove(0) if self._messages else OK

    def hear(self, event: object, news: e.News) -> None:
        table, name = news.table, self._form.name
        match event:
            case e.Said():
                source = event.sender.address if event.scope is e.Scope.WHISPER else event.scope
                self._add(source, news.rendered(_CHAT[self._form])[event])
            case e.Announcement():
                self._post("GLOBAL", None, event.text)
            case e.Invited() if table and event.guest is self._owner:
                answers = f"JOIN_LOBBY ID={table.id} or DECLINE ID={table.id}"
                invitation = f"{name(event.by)} invites you to play: {answers}"
                self._post("WHISPER", table, invitation, source=event.by.address)
            case e.Removed() if table and event.why not in (e.Departure.ASKED, e.Departure.MOVED):
                self._post("WHISPER", table, explain_removal(event, table) + ".")
            case _ if isinstance(event, Worded):
                for line in in_words(event, table):
                    self._post("LOBBY" if table else "WHISPER", table, line)
            case _ if isinstance(news, e.PlayNews) and (text := self._about_play(event, news.hand)):
                self._post("LOBBY", table, text)
            case _ if table and (text := self._about_table(event)):
                self._post("LOBBY", table, text)

    def _about_table(self, event: object) -> str | None:
        name = self._form.name
        match event:
            case e.Invited():
                return f"{name(event.by)} has invited {name(event.guest)}."
            case e.InvitationDeclined():
                return f"{name(event.guest)} has declined the invitation."
            case e.PetitionOpened(tally, seconds):
                return (
                    f"{name(tally.proposer)} has called a vote to kick {name(tally.target)}, "
                    f"which takes {tally.needed} votes. "
                    f"Send VOTE KICK=true or VOTE KICK=false within {seconds} seconds."
                )
            case e.PetitionEnded(tally, end):
                count = f"{tally.in_favour} for, {tally.against} against"
                return f"The vote to kick {name(tally.target)} {_PETITION_ENDS[end]}: {count}."
        return None

    def _about_play(self, event: object, hand: e.HandStarted) -> str | None:
        form = self._form
        match event:
            case e.CardsShown() | e.OneCardShown() | e.BountyPaid() | e.RabbitSeen():
                return after_hand_in_words(event, form.names(hand.entrants))
            # Line mode has these two in the game state.
            case e.HandEnded() if form.is_framed:
                return _report(event, form.names(hand.entrants))
            case e.Placed(_, entrant, place, is_shared=True) if form.is_framed:
                return f"{form.name(entrant)} ties for place {place}."
            case e.Placed(_, entrant, place) if form.is_framed:
                fate = "wins the game" if place == 1 else f"is out, in place {place}"
                return f"{form.name(entrant)} {fate}."
        return None

    def _post(self, kind: str, table: Table | None, text: str, source: Hashable = SERVER) -> None:
        target = self._form.name(self._owner) if kind == "WHISPER" else "null"
        source = e.Scope.TABLE if kind == "LOBBY" else source
        self._add(source, _message(kind, table, SERVER, target, self._wall_time(), text))

    def _add(self, source: Hashable, message: bytes) -> None:
        self._messages.append((source, message))
        self._counts[source] += 1
        if len(self._messages) > self._most:
            most = max(self._counts.values())
            sources = (each for each, _ in self._messages)
            self._remove(next(at for at, each in enumerate(sources) if self._counts[each] == most))

    def _remove(self, position: int) -> bytes:
        source, message = self._messages[position]
        del self._messages[position]
        self._counts[source] -= 1
        if not self._counts[source]:
            del self._counts[source]
        return message


def explain_removal(removal: e.Removed, table: Table) -> str:
    return _REMOVALS.get(removal.why, "You are no longer in lobby {}").format(table.id)


def _report(result: e.HandEnded, names: list[str]) -> str:
    board = [f"Board {format_cards(result.board)}"] if result.board else []
    shown = [f"{names[hand.seat]} showed {format_cards(hand.cards)}" for hand in result.shown]
    return ". ".join([summary(result, names), *board, *shown]) + "."


def _chat(form: TextForm, news: e.News) -> dict[e.Said, bytes]:
    return {
        said: _message(
            _TYPES[said.scope],
            news.table,
            form.name(said.sender),
            form.name(said.target) if said.target else "null",
            said.when,
            said.text,
        )
        for said in news.events
        if isinstance(said, e.Said)
    }


_CHAT = {form: partial(_chat, form) for form in (LINES, FRAMED)}


def _message(
    kind: str, table: Table | None, sender: str, target: str, when: float, text: str
) -> bytes:
    return ok(
        ("TYPE", kind),
        ("GAME", table.id if table else -1),
        ("USER", sender),
        ("TARGET", target),
        ("TIME", f"{datetime.fromtimestamp(when, UTC):%H:%M}"),
        ("TEXT", text),
    )
