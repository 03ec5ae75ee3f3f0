"""
A game's events as messages.

Each carries the figures that result from it, so that the page needs no rules. A
turn's options follow from what everyone can see, so the whole table gets one text.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from pokernet.protocols.web import wire
from pokernet.protocols.web import wire_events as w
from pokernet.room import events as e
from pokernet.room.views import Chances, Entrant, GameAtTable, Player, TableView
from pokernet.rules import lows
from pokernet.rules.cards import DECK, Cards, format_cards
from pokernet.rules.events import final_stacks

_CARD_NAMES = [format_cards([card]) for card in DECK]


def play(news: e.PlayNews) -> wire.Play:
    hand, last, game = news.hand, news.events[-1], news.table.game
    seconds_left = game.seconds_left if game else None
    # A turn has just opened, so all that its clock shows beyond the usual is time bank.
    bank = (seconds_left or 0) - news.table.settings.turn_seconds
    events = [
        _open_turn(event, seconds_left, bank)
        if event is last and isinstance(event, e.TurnOpened)
        else _translate(hand, event, seconds_left)
        for event in news.events
    ]
    return wire.Play(events, news.salts_of(news.events))


def catch_up(game: GameAtTable, viewer: Player) -> wire.Play:
    """The hand so far, as this viewer would have heard it had they been there."""
    seen = game.view(viewer)
    hand = seen.started.replace(next_blinds=game.next_blinds)
    places = [seat.place if seat else None for seat in seen.seats]
    banks = [seat.time_bank if seat else 0 for seat in seen.seats]
    events = [_game(hand, places), _translate(hand, hand)]
    events += [
        _open_turn(event, game.seconds_left, banks[event.seat])
        if isinstance(event, e.TurnOpened) and event is seen.open_turn
        else _translate(hand, event, game.seconds_left)
        for event in seen.log[1:]
    ]
    if _seats_have_changed(seen):
        events.append(_translate(hand, e.SeatsChanged(game.occupants)))
    events += [
        _translate(hand, e.PresenceChanged(number, seat.presence, seat.sitting_out))
        for number, seat in enumerate(seen.seats)
        if seat
    ]
    if game.scores:
        events.append(_translate(hand, e.ScoresChanged(game.scores)))
    if seen.is_over:
        events.append(w.Over(places))
    return wire.Play(events, game.salts_for(viewer), catch_up=True)


def retold(hand: e.HandStarted, events: Sequence[e.GameEvent]) -> list[wire.PlayEvent]:
    """A finished hand, in the words that live play had for it."""
    return [_translate(hand, event) for event in (e.GameStarted(), hand, *events)]


def chances(known: Chances) -> wire.Chances:
    hands = [wire.Chance(seat, round(100 * equity, 4)) for seat, equity in known.equities]
    return wire.Chances([card_names(board) for board in known.boards], hands)


def clock(seconds_left: float | None) -> float | None:
    return None if seconds_left is None else round(seconds_left, 1)


def _seats_have_changed(seen: TableView) -> bool:
    """Whether the table has people or chips that the hand's own events do not account for."""
    stacks = final_stacks(seen.log) if seen.result else seen.started.stacks
    return any(
        (seat and seat.entrant) != entrant
        or (seat is not None and (seen.result or not seat.dealt_in) and seat.stack != stack)
        for seat, entrant, stack in zip(seen.seats, seen.started.entrants, stacks, strict=True)
    )


def _translate(
    hand: e.HandStarted, event: e.GameEvent, seconds_left: float | None = None
) -> wire.PlayEvent:
    match event:
        case e.Acted():
            return w.Acted(event.seat, event.action, event.chips, event.bet, event.stack)
        case e.TurnOpened():
            # One that has already been taken has no clock and no options.
            return w.Turn(event.seat, event.number, capped=event.options.is_capped)
        case e.BoardDealt(street, cards, pots, board):
            chips_in_pots = [pot.chips for pot in pots]
            return w.Board(street.name.lower(), card_names(cards), chips_in_pots, board)
        case e.Posted(seat, kind, chips, stack):
            return w.Posted(seat, kind, chips, stack)
        case e.HandStarted():
            return w.NewHand(
                number=event.number,
                button=event.positions.button,
                blinds=(event.small_blind, event.big_blind),
                hole_cards=event.variant.hole_cards,
                stacks=event.stacks,
                presence=event.presence,
                next_blinds=_next_blinds(event.next_blinds) if event.next_blinds else None,
                variant=event.variant,
                variant_title=event.variant.title,
                bomb_boards=event.bomb_boards,
                seven_deuce=event.seven_deuce,
                rabbit=event.rabbit,
            )
        case e.HoleCardsDealt(seat, cards):
            return w.Cards(seat, card_names(cards))
        case e.BetReturned(seat, chips):
            return w.Returned(seat, chips)
        case e.HandsTabled(hands, pots, runs):
            tabled = [w.Shown(seat, card_names(cards)) for seat, cards in hands]
            return w.Tabled(tabled, [pot.chips for pot in pots], runs)
        case e.HandEnded():
            shown = [w.Shown(one.seat, card_names(one.cards), **_makes(one)) for one in event.shown]
            awards = [w.Award(**award.as_dict()) for award in event.awards]
            return w.Result(shown, awards, event.won, event.stacks)
        case e.CardsShown(seat, cards, made):
            return w.CardsShown(seat, card_names(cards), **_makes(made))
        case e.OneCardShown(seat, card):
            return w.OneCardShown(seat, _CARD_NAMES[card])
        case e.BountyPaid(seat, paid, stacks):
            return w.Bounty(seat, paid, stacks)
        case e.RabbitSeen(boards):
            return w.Rabbit([card_names(cards) for cards in boards])
        case e.QuestionAsked():
            return w.Question(event.seats, event.number, clock(seconds_left))
        case e.Answered(seat, agrees):
            return w.Answered(seat, agrees)
        case e.QuestionClosed(is_agreed):
            return w.QuestionClosed(is_agreed)
        case e.TimedOut(seat):
            return w.TimedOut(seat)
        case e.PresenceChanged(seat, presence, sitting_out):
            return w.PresenceChanged(seat, presence, sitting_out)
        case e.ScoresChanged(scores):
            rates = [round(score.mbb_per_hand, 1) for score in scores]
            return w.Scores([score.net for score in scores], rates)
        case e.SeatsChanged(occupants):
            seats = [_seated(each.entrant) if each else None for each in occupants]
            return w.Seats(seats, [each.stack if each else 0 for each in occupants])
        case e.Placed(seat, _, place):
            return w.Placed(seat, place)
        case e.GameStarted():
            return _game(hand, [None] * len(hand.entrants))
        case e.GameEnded(_, places):
            return w.Over(places)


def _next_blinds(due: e.NextBlinds) -> w.NextBlinds:
    return w.NextBlinds((due.small_blind, due.big_blind), due.hands, clock(due.seconds))


def _game(hand: e.HandStarted, places: Sequence[int | None]) -> wire.PlayEvent:
    return w.NewGame([_seated(each) if each else None for each in hand.entrants], places)


def _seated(entrant: Entrant) -> w.Entrant:
    level = entrant.level if entrant.computer else None
    return w.Entrant(entrant.id, entrant.name, entrant.computer, level)


def _open_turn(opened: e.TurnOpened, seconds_left: float | None, bank: float) -> w.Turn:
    options = opened.options
    turn = w.Turn(opened.seat, opened.number, clock(seconds_left), options.to_call)
    turn.capped = options.is_capped
    if (bank := round(bank, 1)) > 0:
        turn.bank = bank
    if options.can_raise:
        sizes = options.min_to, options.pot_sized(0.5), options.pot_sized(1), options.max_to
        turn.sizes = w.Sizes("raise" if options.current_bet else "bet", *sizes)
    return turn


def _makes(hand: e.ShownHand | None) -> dict[str, Any]:
    """The fields that say what a shown hand makes."""
    if hand is None:
        return {}
    return asdict(_made(hand.made[0])) | {"second": hand.second and _made(hand.second)}


def _made(made: e.Made) -> w.Made:
    high = made.strength.describe(), card_names(made.best_five)
    return w.Made(*high, lows.describe(made.low) or None, card_names(made.low) or None)


def card_names(cards: Cards) -> list[str]:
    return [_CARD_NAMES[card] for card in cards]
