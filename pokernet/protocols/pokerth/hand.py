"""The events of a game as messages, and a client's action as a move."""

from collections.abc import Callable, Iterator
from itertools import compress, count
from typing import Any

from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.cards import cards_value
from pokernet.protocols.pokerth.codes import GameState, PlayerAction
from pokernet.protocols.pokerth.dialect import Dialect
from pokernet.protocols.pokerth.drawing import DEAD_MONEY
from pokernet.protocols.pokerth.talk import bot_chat
from pokernet.protocols.wording import after_hand_in_words
from pokernet.room import events as e
from pokernet.room.requests import Reason, Refusal
from pokernet.room.views import TableView
from pokernet.rules.cards import format_cards
from pokernet.rules.moves import CALL, CHECK, FOLD, Action, Move, raise_to

_STATES = {street: GameState[street.name] for street in e.Street}
_ACTIONS = {action: PlayerAction[action.name] for action in Action}
_UNSIZED_MOVES = {PlayerAction.FOLD: FOLD, PlayerAction.CHECK: CHECK, PlayerAction.CALL: CALL}
_BLINDS = {e.Forced.SMALL_BLIND: GameState.SMALL_BLIND, e.Forced.BIG_BLIND: GameState.BIG_BLIND}
_DEALS: dict[e.Street, Callable[..., m.Message]] = {
    e.Street.FLOP: m.DealFlop,
    e.Street.TURN: m.DealTurn,
    e.Street.RIVER: m.DealRiver,
}


def move_from(request: m.MyAction, turn: e.TurnOpened) -> Move:
    if request.state is not _STATES[turn.street]:
        raise Refusal(Reason.STALE_TURN, "That move was for another street")
    if move := _UNSIZED_MOVES.get(request.action):
        return move
    options = turn.options
    match request.action:
        case PlayerAction.ALL_IN:
            return options.all_in
        case PlayerAction.BET | PlayerAction.RAISE:
            # The client offers a raise even where the rules allow only a call.
            return raise_to(options.bet + request.relative_bet) if options.can_raise else CALL
    raise Refusal(Reason.ILLEGAL_MOVE, "That is not a move")


def play_messages(
    event: object, game: int, hand: e.HandStarted, dialect: Dialect
) -> Iterator[m.Message]:
    """What everyone who follows a game is told of one of its public events."""
    match event:
        case _ if type(event) in BETTING:
            yield BETTING[type(event)](event, game, hand)
        case e.Posted(seat) if hand.stacks[seat]:
            yield _posted(event, game, hand)
        case e.HandsTabled(hands):
            tabled = (m.PlayerAllIn(hand.entrant(seat).id, *cards) for seat, cards in sorted(hands))
            yield m.AllInShowCards(game, tuple(tabled))
        case e.HandEnded() if event.showdown:
            results = (
                _result(hand, _shown_down(event, made))
                for made in sorted(event.shown, key=lambda made: made.seat)
            )
            yield m.EndOfHandShowCards(game, tuple(results))
        case e.HandEnded():
            # With a dead small blind and no caller there is no pot, only a blind to take back.
            (seat,) = event.awards[0].winners if event.awards else compress(count(), event.returned)
            won, stack = _gross(event, seat), event.stacks[seat]
            yield m.EndOfHandHideCards(game, hand.entrant(seat).id, won, stack)
        case e.CardsShown() if m.AfterHandShowCards in dialect.carries:
            yield m.AfterHandShowCards(_result(hand, event))
        case e.CardsShown() | e.OneCardShown() | e.BountyPaid() | e.RabbitSeen():
            names = [each.name if each else "" for each in hand.entrants]
            yield from bot_chat(after_hand_in_words(event, names))


def _action_done(move: e.Acted, game: int, hand: e.HandStarted) -> m.ActionDone:
    is_all_in = move.chips and not move.stack
    return m.ActionDone(
        game,
        hand.entrant(move.seat).id,
        _STATES[move.street],
        PlayerAction.ALL_IN if is_all_in else _ACTIONS[move.action],
        move.bet,
        move.stack,
        move.current_bet,
        move.min_raise,
    )


def _players_turn(turn: e.TurnOpened, game: int, hand: e.HandStarted) -> m.PlayersTurn:
    return m.PlayersTurn(game, hand.entrant(turn.seat).id, _STATES[turn.street])


def _board_dealt(dealt: e.BoardDealt, game: int, hand: e.HandStarted) -> m.Message:
    if not dealt.board:
        return _DEALS[dealt.street](game, *dealt.cards)
    # Others at the table have agreed to run it twice, and the client has one board.
    (line,) = bot_chat(f"The second {dealt.street.name.lower()} is {format_cards(dealt.cards)}.")
    return line


# The events of a round of betting, each with the function that makes its one message.
BETTING: dict[type, Callable[[Any, int, e.HandStarted], m.Message]] = {
    e.Acted: _action_done,
    e.TurnOpened: _players_turn,
    e.BoardDealt: _board_dealt,
}


def replayed(view: TableView) -> Iterator[e.GameEvent]:
    """
    The hand so far, with no turn that the viewer could mistake for an open one of their own.

    A client moves on to a street only when it hears of a turn there, so each street keeps one.
    """
    turns = [event for event in view.log if isinstance(event, e.TurnOpened)]
    street = e.Street.PREFLOP
    for event in view.log:
        if isinstance(event, e.Acted) and event.street is not street:
            street = event.street
            on_street = [turn for turn in turns if turn.street is street]
            yield min(on_street, key=lambda turn: turn.seat == view.viewer)
        if not isinstance(event, e.TurnOpened):
            yield event
    if view.to_act is not None:
        yield turns[-1]


def turn_again(game_id: int, view: TableView) -> list[m.Message]:
    """Undo whatever the viewer's client assumed of a move, and give it its buttons back."""
    assert view.own is not None
    seat, state = view.own, _STATES[view.street]
    standing = seat.bet, seat.stack, view.current_bet, view.min_raise
    return [
        m.ActionDone(game_id, seat.entrant.id, state, PlayerAction.NONE, *standing),
        m.PlayersTurn(game_id, seat.entrant.id, state),
    ]


def _posted(posted: e.Posted, game: int, hand: e.HandStarted) -> m.ActionDone:
    """The protocol has only blinds. Other live chips go as a bet, and dead as a lower stack."""
    seat, big = posted.seat, hand.big_blind
    bet = 0 if posted.kind in DEAD_MONEY else posted.chips
    highest = big
    if posted.kind in (e.Forced.LIVE_POST, e.Forced.STRADDLE):
        highest = big if hand.straddler is None else 2 * big
        blinds = {hand.positions.small_blind: hand.small_blind, hand.positions.big_blind: big}
        bet += blinds.get(seat, 0)
    state = _BLINDS.get(posted.kind, GameState.PREFLOP)
    action = PlayerAction.NONE if posted.stack else PlayerAction.ALL_IN
    return m.ActionDone(game, hand.entrant(seat).id, state, action, bet, posted.stack, highest, big)


def _gross(ending: e.HandEnded, seat: int) -> int:
    """The protocol has no refund, so an uncalled bet counts as won."""
    return ending.won[seat] + ending.returned[seat]


def _shown_down(ending: e.HandEnded, made: e.ShownHand) -> e.CardsShown:
    seat = made.seat
    return e.CardsShown(
        seat, made.cards, made, ending.board, _gross(ending, seat), ending.stacks[seat]
    )


def _result(hand: e.HandStarted, shown: e.CardsShown) -> m.PlayerResult:
    cards, made = shown.cards, shown.hand
    # The client reads five positions even if there was no board.
    positions = map((cards + shown.board).index, made.best_five) if made else range(5)
    return m.PlayerResult(
        player_id=hand.entrant(shown.seat).id,
        card1=cards[0],
        card2=cards[1],
        best_hand=tuple(positions),
        cards_value=cards_value(made.strength) if made else 0,
        money_won=shown.received,
        money=shown.stack,
    )
