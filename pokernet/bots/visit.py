"""A bot's visit to a live server, over the text protocol."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from pokernet.bots.loading import Bot
from pokernet.bots.moves import legal_move
from pokernet.bots.state import Result
from pokernet.bots.text_line import Block, CannotPlay, Socket, TextLine
from pokernet.bots.text_state import options_in, result_in, state_in
from pokernet.rules.moves import Action

RECONNECT_SECONDS, PAUSE_SECONDS = 600, 1

_TOO_LATE = ("NOT_YOUR_TURN", "STALE_TURN", "GAME_NOT_STARTED", "NOT_IN_LOBBY")
_WILL_PASS = ("TOO_FAST", "STORAGE_FAILING")
_LINE_IS_CLOSING = ("SHUTTING_DOWN", "IDLE", "LOGIN_TIMEOUT")


@dataclass(frozen=True)
class VisitPlan:
    """Who to be, and where: in a lobby, in a tournament, or with neither against computers."""

    name: str
    lobby: int | None = None
    tournament: int | None = None
    password: str | None = None
    server_password: str | None = None
    lobby_password: str | None = None
    key: str | None = None
    buy_in: str | None = None


class _Lost(Exception):
    """The line has failed. This is no ``OSError``, as the bot's own code may raise those."""


class Visit:
    """
    One game of one bot, which outlasts a dropped line or a restart of the server.

    ``say`` is given each line of news, and ``tell`` each of the bot's hands as it ends.
    """

    def __init__(
        self,
        bot: Bot,
        plan: VisitPlan,
        connect: Callable[[], Socket],
        say: Callable[[str], object],
        tell: Callable[[Result], object],
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._bot, self._plan = bot, plan
        self._connect, self._say, self._tell, self._sleep = connect, say, tell, sleep
        self._token = self._resumed_lobby = ""
        self._hands = self._net = self._illegal = 0
        self._has_entered = self._is_cash = self._is_queued = self._was_away = False
        # The id of the account's last hand before this visit, and the number of the last told.
        self._earlier_id: int | None = None if plan.password else 0
        self._last_hand = 0
        self._fetched: set[int] = set()

    def play(self) -> None:
        """Play to the end, and log out. It raises ``CannotPlay``, or whatever the bot raises."""
        try:
            self._log_in()
        except _Lost as error:
            raise CannotPlay(error) from None
        try:
            while True:
                try:
                    self._say(self._play_on())
                    return
                except _Lost as error:
                    self._come_back(error)
        finally:
            # Otherwise its name and its chips would be kept waiting for it.
            if self._has_entered or not self._plan.password:
                with suppress(OSError, CannotPlay):
                    self._line.ask("LOGOUT")
            self._line.close()
            if self._has_entered:
                self._say(f"Hands {self._hands}, net {self._net:+}, illegal moves {self._illegal}")

    def _log_in(self) -> None:
        plan = self._plan
        try:
            self._line = TextLine(self._connect())
        except OSError as error:
            raise _Lost(error.strerror or error) from None
        passwords = {"PASSWORD": plan.password, "SERVER_PASSWORD": plan.server_password}
        keys = {"TOKEN": self._token} if self._token else {"USERNAME": plan.name, **passwords}
        try:
            reply = self._ask("LOGIN", **keys)
        except BaseException:
            self._line.close()
            raise
        self._token, self._resumed_lobby = reply.text("TOKEN"), reply.text("LOBBY_ID")
        self._say(f"Logged in as {reply.text('USERNAME')}")

    def _come_back(self, error: _Lost) -> None:
        self._line.close()
        self._was_away = True
        self._sleep(PAUSE_SECONDS)
        self._say(f"Reconnecting: {error}")
        deadline = time.monotonic() + RECONNECT_SECONDS
        while time.monotonic() < deadline:
            with suppress(_Lost):
                return self._log_in()
            self._sleep(PAUSE_SECONDS)
        raise CannotPlay(f"the server has been out of reach for {RECONNECT_SECONDS // 60} minutes")

    def _enter(self) -> None:
        plan = self._plan
        if self._earlier_id is None:
            self._earlier_id = max((past.number("PAST_ID") for past in self._page()), default=0)
        keys = {"PASSWORD": plan.lobby_password, "KEY": plan.key}
        if plan.tournament is not None:
            self._ask("JOIN_TOURNAMENT", "ALREADY_ENTERED", ID=plan.tournament, **keys)
            self._say(f"Entered in tournament {plan.tournament}")
            return
        lobby = self._ask("CREATE_LOBBY").number("LOBBY_ID") if plan.lobby is None else plan.lobby
        seated = ["LOBBY_FULL_OR_ALREADY_IN"] if self._resumed_lobby == str(lobby) else []
        reply = self._ask("JOIN_LOBBY", *seated, ID=lobby, BUY_IN=plan.buy_in, **keys)
        self._is_queued = "WAITING" in reply
        if plan.lobby is None:
            self._ask("START_GAME", BOTS="true")
        # Only one who waits for a seat at a private cash table can be refused this.
        status = self._ask("GET_LOBBY_STATUS", "NOT_INVITED", ID=lobby)
        self._is_cash = "CODE" in status or status.blocks["LOBBY"][0].text("FORMAT") == "CASH"
        is_in = not (self._is_queued or "PENDING" in reply)
        self._say(f"{'Seated' if is_in else 'Waiting for a seat'} in lobby {lobby}")

    def _play_on(self) -> str:
        """Play, and return how it ended."""
        while True:
            if not self._has_entered:
                self._enter()
                self._has_entered = True
            game = self._ask("WAIT_TURN", "GAME_NOT_STARTED", "NOT_IN_LOBBY")
            if self._was_away:
                self._catch_up()
            for past in game.blocks.get("PAST", []):
                if "PAST_SEAT" in past and past.number("PAST_HAND") not in self._fetched:
                    self._hand_ended(result_in(past))
            if game.text("CODE") == "NOT_IN_LOBBY":
                # A chair that is held for one who waits must be asked for.
                if not self._is_queued:
                    return game.text("MSG")
                self._has_entered = False
            elif "YOUR_PLACE" in game:
                return f"Finished in place {game.text('YOUR_PLACE')}"
            elif game.text("PHASE") == "FINISHED":
                return "The game is over"
            elif "YOUR_SEAT" in game:
                self._is_queued = False
                own = game.blocks["PLAYER"][game.number("YOUR_SEAT")]
                if game.text("ACTIVE_PLAYER") == game.text("YOUR_SEAT"):
                    self._move(game)
                elif "QUESTION" in game:
                    # Running it twice costs nothing on average, and the others need not wait.
                    self._ask("RUN_TWICE", *_TOO_LATE, AGREE="true", TURN=game.text("TURN"))
                elif self._is_cash and not own.number("CHIPS") and _is_settled(game, own):
                    return "Out of chips"

    def _move(self, game: Block) -> None:
        state = state_in(game)
        move, refusal = legal_move(self._bot.answer(state), options_in(game))
        if refusal:
            self._illegal += 1
            self._say(f"Hand {state.hand}: {refusal}")
        is_sized = move.action in (Action.BET, Action.RAISE)
        command = "RAISE" if is_sized else move.action.name
        amount = move.to - state.current_bet if is_sized else None
        if "CODE" in self._ask(command, *_TOO_LATE, AMOUNT=amount, TURN=game.text("TURN")):
            self._say(f"Hand {state.hand}: the move came too late")

    def _catch_up(self) -> None:
        """Tell of every hand since the last that was told. WAIT_TURN may have the latest too."""

        def is_untold(past: Block) -> bool:
            is_of_visit = past.number("PAST_ID") > (self._earlier_id or 0)
            return is_of_visit and past.number("PAST_HAND") > self._last_hand

        hands = page = self._page()
        while page and is_untold(page[0]):
            page = self._page(before=page[0].number("PAST_ID"))
            hands = page + hands
        missed = [result_in(past) for past in hands if is_untold(past)]
        self._fetched, self._was_away = {result.hand for result in missed}, False
        for result in missed:
            self._hand_ended(result)

    def _page(self, before: int | None = None) -> list[Block]:
        return self._ask("GET_PAST", BEFORE=before).blocks.get("PAST", [])

    def _hand_ended(self, result: Result) -> None:
        self._last_hand = result.hand
        self._hands += 1
        self._net += result.net
        self._tell(result)
        self._bot.tell(result)

    def _ask(self, command: str, *harmless: str, **keys: object) -> Block:
        """The reply to a request, which is an error only with one of the ``harmless`` codes."""
        while True:
            try:
                reply = self._line.ask(command, **keys)
            except OSError as error:
                raise _Lost(error.strerror or error) from None
            code = reply.text("CODE")
            if not code or code in harmless:
                return reply
            if code in _LINE_IS_CLOSING:
                raise _Lost(reply.text("MSG"))
            if code not in _WILL_PASS or not self._token:
                raise CannotPlay(reply.text("MSG"))
            self._say(reply.text("MSG"))
            self._sleep(PAUSE_SECONDS)


def _is_settled(game: Block, own: Block) -> bool:
    """Whether a player can win no more from the latest hand."""
    return "RESULT" in game.blocks or own.text("STATE") != "ACTIVE"
