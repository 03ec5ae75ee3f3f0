"""The table as one viewer may see it. Nothing else lets a hole card out of a hand."""

from pokernet.room.play.events import GameEvent, HandStarted, HoleCardsDealt, TurnOpened
from pokernet.room.play.hand_in_play import HandInPlay
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.question import QuestionAsked
from pokernet.room.play.seats import Entrant, Occupant, Occupants, Presence
from pokernet.room.play.snapshot import HandSnapshot, NamedResult
from pokernet.rules.betting import replaced
from pokernet.rules.button import Positions
from pokernet.rules.cards import Cards
from pokernet.rules.events import Acted, BetReturned, BoardDealt, HandEnded, OneCardShown, Street
from pokernet.rules.hand import deal
from pokernet.rules.moves import Action, Options
from pokernet.rules.values import Value
from pokernet.rules.variants import Variant


class Lineup(Value, frozen=True):
    """
    A table as its contest has it.

    While it ``has_hand_out``, its stacks are from before that hand. ``winner`` is a seat, and is
    set a pause before the game ``is_over``.
    """

    occupants: Occupants
    has_hand_out: bool
    winner: int | None
    is_over: bool


class SeatView(Value, frozen=True):
    """One player as a viewer sees them. ``cards`` has only those that may be seen."""

    entrant: Entrant
    stack: int
    bet: int
    dealt_in: bool
    in_hand: bool
    presence: Presence
    sitting_out: bool
    time_bank: float
    place: int | None
    cards: Cards


class TableView(Value, frozen=True):
    """
    The table as one viewer sees it, with its latest hand.

    ``seats`` has None for an empty chair. ``viewer`` is a seat, or None for a spectator, and
    ``options`` is None unless the viewer is to act. ``pot`` includes this street's
    bets. ``log`` is the hand's events as the viewer heard them, from ``started`` on;
    once it has a ``result``, its turns are left out. ``previous`` is the hand before.
    ``raise_sizes`` is the least and most that the viewer could raise by, in turn or not.
    An open ``question`` has the seats that are yet to answer.
    """

    started: HandStarted
    viewer: int | None
    seats: tuple[SeatView | None, ...]
    street: Street
    boards: tuple[Cards, ...]
    pot: int
    current_bet: int
    min_raise: int
    open_turn: TurnOpened | None
    turn: int
    log: tuple[GameEvent, ...]
    result: HandEnded | None
    previous: NamedResult | None
    winner: int | None
    is_over: bool
    raise_sizes: tuple[int, int] = (0, 0)
    question: QuestionAsked | None = None

    @property
    def hand(self) -> int:
        return self.started.number

    @property
    def board(self) -> Cards:
        return self.boards[0]

    @property
    def positions(self) -> Positions:
        return self.started.positions

    @property
    def small_blind(self) -> int:
        return self.started.small_blind

    @property
    def big_blind(self) -> int:
        return self.started.big_blind

    @property
    def to_act(self) -> int | None:
        return self.open_turn.seat if self.open_turn else None

    @property
    def options(self) -> Options | None:
        turn = self.open_turn
        return turn.options if turn and turn.seat == self.viewer else None

    @property
    def own(self) -> SeatView | None:
        return None if self.viewer is None else self.seats[self.viewer]


class _Chips(Value, frozen=True):
    """Where a hand's chips and cards stand at one moment."""

    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    in_hand: tuple[bool, ...]
    street: Street
    boards: tuple[Cards, ...]
    current_bet: int
    min_raise: int


def private_events(snapshot: HandSnapshot, entry: int | None) -> tuple[HoleCardsDealt, ...]:
    """What the player with this entry alone is told when a hand starts."""
    for seat, entrant in enumerate(snapshot.entrants):
        if entrant is not None and entrant.entry == entry and snapshot.setup.stacks[seat]:
            return (HoleCardsDealt(seat, snapshot.setup.hole_cards(seat)),)
    return ()


def view(latest: HandInPlay | PaidHand, lineup: Lineup, viewer: int | None) -> TableView:
    """The table as the player in this seat, or a spectator, may see it."""
    if isinstance(latest, HandInPlay):
        hand, betting = latest.hand, latest.hand.betting
        chips = _Chips(
            betting.stacks,
            betting.bets,
            betting.in_hand,
            hand.street,
            hand.boards,
            betting.current_bet,
            betting.min_raise,
        )
        face_up = set(hand.contenders) if hand.tabled else set()
        seen = _view(latest, chips, face_up, lineup, viewer)
        sizes = (0, 0) if viewer is None else betting.raise_sizes(viewer)
        return seen.replace(open_turn=latest.open_turn, raise_sizes=sizes, question=latest.question)
    result, setup = latest.result, latest.snapshot.setup
    moves = [event for event in latest.log if isinstance(event, Acted)]
    folded = {move.seat for move in moves if move.action is Action.FOLD}
    streets = [event.street for event in latest.log if isinstance(event, BoardDealt)]
    stacks = latest.stacks
    if not lineup.has_hand_out:
        stacks = tuple([occupant.stack if occupant else 0 for occupant in lineup.occupants])
    chips = _Chips(
        stacks=stacks,
        bets=(0,) * len(stacks),
        in_hand=tuple([bool(had) and seat not in folded for seat, had in enumerate(setup.stacks)]),
        street=max(streets, default=Street.PREFLOP),
        boards=result.boards,
        current_bet=0,
        min_raise=moves[-1].min_raise if moves else setup.min_bet(Street.PREFLOP),
    )
    return _view(latest, chips, latest.face_up, lineup, viewer).replace(pot=0, result=result)


def before_any_hand(lineup: Lineup, blinds: tuple[int, int], variant: Variant) -> HandStarted:
    """What stands for the latest hand at a table that has had none: number 0, with nobody in it."""
    chairs = lineup.occupants
    return HandStarted(
        0,
        tuple([each.entrant if each else None for each in chairs]),
        Positions(0, 0, 0),
        *blinds,
        (0,) * len(chairs),
        tuple([each.presence if each else Presence.AWAY for each in chairs]),
        variant=variant,
    )


def undealt_view(started: HandStarted, lineup: Lineup, viewer: int | None) -> TableView:
    """A table that has had no hand."""
    return TableView(
        started=started,
        viewer=viewer,
        seats=tuple([_not_dealt_in(each) if each else None for each in lineup.occupants]),
        street=Street.PREFLOP,
        boards=((),),
        pot=0,
        current_bet=0,
        min_raise=started.big_blind,
        open_turn=None,
        turn=0,
        log=(),
        result=None,
        previous=None,
        winner=lineup.winner,
        is_over=lineup.is_over,
    )


def _not_dealt_in(who: Occupant) -> SeatView:
    standing = who.presence, who.sitting_out, who.time_bank, who.place
    return SeatView(who.entrant, who.stack, 0, False, False, *standing, ())


def undecided_view(latest: HandInPlay | PaidHand, lineup: Lineup, viewer: int | None) -> TableView:
    """The hand as it last stood undecided, for a client that takes any result for the end."""
    if isinstance(latest, HandInPlay) and len(latest.hand.contenders) > 1:
        return view(latest, lineup, viewer)
    occupants = [
        occupant.replace(place=None) if occupant and stack else occupant
        for occupant, stack in zip(lineup.occupants, latest.snapshot.setup.stacks, strict=True)
    ]
    lineup = lineup.replace(occupants=tuple(occupants), winner=None)
    return _view(latest, _last_undecided(latest), set(), lineup, viewer)


def _last_undecided(latest: HandInPlay | PaidHand) -> _Chips:
    """Follow the log up to the fold or the payout that decided the hand."""
    first = deal(latest.snapshot.setup)[0].betting
    stacks, bets, in_hand = first.stacks, first.bets, first.in_hand
    chips = _Chips(stacks, bets, in_hand, Street.PREFLOP, ((),), first.current_bet, first.min_raise)
    for event in latest.log:
        match event:
            case Acted(action=Action.FOLD) if sum(chips.in_hand) == 2:
                break
            case Acted(seat, _, action, _, bet, stack, current_bet, min_raise):
                chips = chips.replace(
                    stacks=replaced(chips.stacks, seat, stack),
                    bets=replaced(chips.bets, seat, bet),
                    in_hand=replaced(chips.in_hand, seat, action is not Action.FOLD),
                    current_bet=current_bet,
                    min_raise=min_raise,
                )
            case BetReturned(seat, returned):
                chips = chips.replace(
                    stacks=replaced(chips.stacks, seat, chips.stacks[seat] + returned),
                    bets=replaced(chips.bets, seat, chips.bets[seat] - returned),
                )
            case BoardDealt(street, cards, board=0):
                chips = chips.replace(
                    bets=(0,) * len(bets),
                    street=street,
                    boards=(chips.boards[0] + cards,),
                    current_bet=0,
                )
    return chips


def _view(
    latest: HandInPlay | PaidHand,
    chips: _Chips,
    face_up: set[int],
    lineup: Lineup,
    viewer: int | None,
) -> TableView:
    snapshot, started = latest.snapshot, latest.snapshot.started
    setup = snapshot.setup

    singles: list[Cards] = [()] * len(lineup.occupants)
    for event in latest.log if isinstance(latest, PaidHand) else ():
        if type(event) is OneCardShown:
            singles[event.seat] += (event.card,)

    def seat_view(seat: int, occupant: Occupant) -> SeatView:
        entrant, dealt_to = occupant.entrant, snapshot.entrants[seat]
        # The cards and bets of a chair's last occupant are nothing to do with its next.
        if dealt_to is None or dealt_to.entry != entrant.entry or not setup.stacks[seat]:
            return _not_dealt_in(occupant)
        return SeatView(
            entrant,
            chips.stacks[seat],
            chips.bets[seat],
            True,
            chips.in_hand[seat],
            occupant.presence,
            occupant.sitting_out,
            occupant.time_bank,
            occupant.place,
            setup.hole_cards(seat) if seat == viewer or seat in face_up else singles[seat],
        )

    seats = tuple(
        [seat_view(seat, each) if each else None for seat, each in enumerate(lineup.occupants)]
    )
    own = None if viewer is None else seats[viewer]
    private = (
        () if viewer is None or not (own and own.cards) else (HoleCardsDealt(viewer, own.cards),)
    )
    return TableView(
        started=started,
        viewer=viewer,
        seats=seats,
        street=chips.street,
        boards=chips.boards,
        pot=sum(setup.stacks) - sum(chips.stacks),
        current_bet=chips.current_bet,
        min_raise=chips.min_raise,
        open_turn=None,
        turn=latest.turns,
        log=(started, *private, *latest.log),
        result=None,
        previous=snapshot.previous,
        winner=lineup.winner,
        is_over=lineup.is_over,
    )
