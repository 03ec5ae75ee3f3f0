"""The cash game: players buy chips, come and go as they please, and nobody wins."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Self

from pokernet.room.basics.house_rules import Choices
from pokernet.room.basics.notices import Notice, What, notices_of_change
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests import inputs
from pokernet.room.contests.cash_state import (
    MOST_BOUGHT,
    AddChips,
    Adjust,
    BuyIn,
    CallBombPot,
    CashState,
    Choose,
    EndAfterHand,
    PickGame,
    StartDealing,
)
from pokernet.room.contests.contest import Contest, Deal, Order
from pokernet.room.contests.entries import Absence, Deed, Remark, Seating
from pokernet.room.contests.persons import last_stay, namesake_of, played_lately
from pokernet.room.contests.programme import Programme, setup_of
from pokernet.room.contests.stays import BuyInRange, Stay, empty_seat
from pokernet.room.play.seats import Entrant
from pokernet.rules.missed_blinds import Owed, Round, first_round

TABLE = 1
AWAY_MINUTES = 15
MOST_STAYS = 2000

# Every number of players divides this, so each is as likely to get the first button.
_LOTS = 2520


class CashGame(Contest[CashState, Stay]):
    """A cash game at one table. Its ledger is its entries, present and former."""

    state_type = CashState
    entry_type = Stay
    is_open_ended = True

    @classmethod
    def open(
        cls,
        number: int,
        settings: Settings,
        entrants: Sequence[Entrant],
        dice: Random,
        largest_small_blind: int | None = None,
    ) -> Self:
        assert not entrants, "players enter a cash game by buying in"
        seats = settings.seats
        seating = Seating(number=TABLE, chairs=(None,) * seats, stacks=(0,) * seats)
        state = CashState(dice.randrange(_LOTS), awaits_start=not settings.auto_start)
        return cls(number, settings, state, {}, {TABLE: seating})

    @property
    def seating(self) -> Seating:
        return self.seatings[TABLE]

    @property
    def programme(self) -> Programme:
        return self.state.programme

    @property
    def result(self) -> None:
        return None

    @property
    def is_ending(self) -> bool:
        return self.state.is_ending

    @property
    def seconds_until_due(self) -> float | None:
        away = [s for s in self.entries.values() if s.absence and not self._is_in_hand(s)]
        return min((60 * AWAY_MINUTES - stay.seconds_away for stay in away), default=None)

    def next_at(self, table: int) -> Deal | Order:
        if self.seating.is_settling:
            return Order.RESEAT
        if self.is_ending or self.state.awaits_start or (coming := self._next_round()) is None:
            return Order.WAIT
        chairs = self.seating.chairs
        straddlers = [chairs.index(n) for n, stay in self.entries.items() if stay.choices.straddle]
        setup = setup_of(coming, self.settings, self.seating.stacks, straddlers)
        programme = self.programme.after_deal(self.settings, coming, chairs)
        return Deal(self.seating.hands + 1, setup, programme.game_due(self.settings))

    def buy_in_range(self, who: Entrant, now: float) -> BuyInRange:
        """Someone who comes back within the hour must bring back what they took away."""
        played = played_lately(self, last_stay(self, who), now)
        return BuyInRange.at(self.settings.stakes, played.left_with if played else 0)

    def check_may_take_over(self, who: Entrant, entry: Stay) -> None:
        if entry.is_removed or not entry.is_at_table:
            raise Refusal(Reason.NO_SUCH_PLAYER, f"{entry.entrant.name} is being cashed out")
        super().check_may_take_over(who, entry)
        if who.uuid not in entry.earlier_logins:
            self._check_takes_stays()

    def owed_by(self, stay: Stay) -> Owed:
        """What they must post or wait out, once any hand in play is paid."""
        if self.seating.positions is None and not self.seating.is_dealt:
            return Owed.NOTHING
        return dict(self.state.owed).get(stay.number, stay.owes)

    def choices_of(self, entry: int) -> Choices:
        return self.entry(entry).choices

    def _is_former(self, entry: Stay) -> bool:
        return entry.ended is not None

    def _take(self, given: inputs.Input) -> None:
        match given:
            case BuyIn():
                self._buy_in(given)
            case AddChips(number, chips):
                self._ask_for_chips(self.entries[number], chips)
            case inputs.ChangeSettings(settings):
                self._change_settings(settings)
            case Choose(number, choices):
                self._put_entry(replace(self.entries[number], choices=choices))
            case CallBombPot():
                self._put_programme(self.programme.with_bomb_called(self.settings))
            case PickGame(number, game):
                self._put_programme(self.programme.with_pick(self.settings, number, game))
                name = self.entries[number].entrant.name
                self._tell(TABLE, Notice(What.PICKED, name, variant=game))
            case Adjust(number, chips, by):
                self._ask_to_adjust(self.entries[number], chips, by)
            case inputs.TakeOver(who):
                super()._take(given)
                self._put_entry(replace(self.entries[who.entry], seconds_away=0))
            case StartDealing():
                self.state = replace(self.state, awaits_start=False)
            case EndAfterHand():
                self.state = replace(self.state, is_ending=True)
            case inputs.Expel(number) if self._is_contesting(self.entries[number]):
                # Otherwise a host could fold a better hand by removing its player.
                self._put_entry(replace(self.entries[number], is_removed=True))
                self._announce(self.entries[number], What.WILL_BE_REMOVED)
            case inputs.SitIn():
                self._sit_in(given)
            case inputs.SitOut(number) if self.entries[number].absence is Absence.SITTING_OUT:
                raise Refusal(Reason.NOT_ALLOWED, "You are already sitting out")
            case inputs.TimePassed(seconds):
                for stay in [stay for stay in self.entries.values() if stay.absence]:
                    self._put_entry(replace(stay, seconds_away=stay.seconds_away + seconds))
            case inputs.HandDealt():
                self._note_deal()
                super()._take(given)
            case inputs.HandPaid():
                self._take_result(given)
            case inputs.SevenDeucePaid(_, gains):
                self._put_seating(self.seating.with_gains(gains))
            case inputs.Reseat():
                self._put_seating(self.seating.replace(is_settling=False))
                self._after_hand(was_paid=True)
            case inputs.HandVoided():
                super()._take(given)
                self._after_hand(was_paid=False)
            case inputs.Cancelled():
                super()._take(given)
                for stay in list(self.entries.values()):
                    self._cash_out(stay)
            case _:
                super()._take(given)
        self._cash_out_leavers()

    # Hands

    def _next_round(self) -> Round | None:
        stays = [None if chair is None else self.entries[chair] for chair in self.seating.chairs]
        pairs = zip(stays, self.seating.stacks, strict=True)
        sitters = [stay.as_sitter(stack) if stay else None for stay, stack in pairs]
        if (last := self.seating.positions) is None:
            return first_round(sitters, self.state.lot)
        return self.programme.next_round(self.settings, sitters, last)

    def _is_in_hand(self, stay: Stay) -> bool:
        return stay.number in self.state.dealt_in

    def _is_contesting(self, stay: Stay) -> bool:
        return self._is_in_hand(stay) and stay.is_at_table

    def _note_deal(self) -> None:
        coming, chairs = self._next_round(), self.seating.chairs
        assert coming is not None
        seated = [(seat, chair) for seat, chair in enumerate(chairs) if chair is not None]
        self.state = replace(
            self.state,
            dealt_in=tuple([chair for seat, chair in seated if coming.dealt_in[seat]]),
            owed=tuple([(chair, coming.owed[seat]) for seat, chair in seated]),
        )
        for stay in [stay for stay in self.entries.values() if stay.added]:
            self._put_entry(replace(stay, added=0))
        for stay in [each for each in self.entries.values() if each.is_undealt]:
            self._put_entry(replace(stay, is_undealt=not self._is_in_hand(stay)))
        self._put_programme(self.programme.after_deal(self.settings, coming, chairs))

    def _take_result(self, paid: inputs.HandPaid) -> None:
        if self.programme.is_bomb_out:
            paid = paid.replace(positions=self.seating.positions)
        super()._take(paid)
        if not paid.is_settling:
            self._after_hand(was_paid=True)

    def _after_hand(self, *, was_paid: bool) -> None:
        dealt_in, owed = self.state.dealt_in, self.state.owed
        self.state = replace(self.state, dealt_in=(), owed=())
        for number, owes in owed if was_paid else ():
            if (stay := self.entries.get(number)) and stay.owes is not owes:
                will_post = stay.will_post and owes is not Owed.NOTHING
                self._put_entry(replace(stay, owes=owes, will_post=will_post))
        for stay in [stay for stay in self.entries.values() if stay.adjusting]:
            self._adjust(stay)
        for stay in [stay for stay in self.entries.values() if stay.is_removed]:
            self._set_absence(stay.number, Absence.EXPELLED)
        for stay in [stay for stay in self.entries.values() if stay.is_at_table]:
            if stay.adding:
                self._top_up(stay, stay.adding)
            if stay.number in dealt_in and not self.stack_of(stay):
                self._bust(self.entries[stay.number])
        if game := self.programme.game_due(self.settings):
            self._tell(TABLE, Notice(What.NEW_GAME, variant=game))
            self._put_programme(
                self.programme.replace(orbit=None), replace(self.settings, variant=game)
            )

    def _change_settings(self, settings: Settings) -> None:
        if not (notices := notices_of_change(self.settings, settings)):
            raise Refusal(Reason.NOT_ALLOWED, "The table already has those settings")
        for notice in notices:
            self._tell(TABLE, notice)
        self._put_programme(self.programme.after_change(self.settings, settings), settings)

    def _put_programme(self, programme: Programme, settings: Settings | None = None) -> None:
        was, settings = self.programme, settings or self.settings
        for notice in programme.news_since(was, self.settings, settings, self.entry):
            self._tell(TABLE, notice)
        if settings is not self.settings:
            super()._take(inputs.ChangeSettings(settings))
        if programme != was:
            self.state = replace(self.state, programme=programme)

    def _bust(self, stay: Stay) -> None:
        if stay.entrant.computer:
            self._top_up(stay, BuyInRange.at(self.settings.stakes).usual)
        if not self.stack_of(stay):
            self._set_absence(stay.number, Absence.SITTING_OUT)
            self._announce(stay, What.OUT_OF_CHIPS)

    # Coming and going

    def _buy_in(self, order: BuyIn) -> None:
        who = order.entrant
        self._check_takes_stays()
        last = last_stay(self, who)
        chips = self.buy_in_range(who, self._now).choose(order.chips, self.settings.unit)
        seat = empty_seat(self.seating, order.seat, self.settings)
        self.state.check_may_sell(chips, self.settings.unit)
        # Otherwise leaving and coming back would be a way round the small blind.
        is_back = played_lately(self, last, self._now) is not None
        as_newcomer = Owed.BIG if self.settings.posting else Owed.NOTHING
        stay = Stay(
            entrant=who,
            person=last.person if last else who.entry,
            namesake=namesake_of(self, who),
            table=TABLE,
            time_bank=self.settings.time_bank,
            began=self._now,
            bought=chips,
            owes=Owed.BOTH if is_back else as_newcomer,
            will_post=who.computer,
            is_undealt=True,
        )
        self._put_entry(stay)
        self._put_seating(self.seating.with_chair(seat, stay.number, chips))
        self.state = replace(self.state, bought=self.state.bought + chips)
        self._announce(stay, What.SAT_DOWN, chips)

    def _check_takes_stays(self) -> None:
        if self.is_ending:
            raise Refusal(Reason.NOT_ALLOWED, "This game ends after the hand")
        if self.next_entry >= MOST_STAYS:
            raise Refusal(Reason.NOT_ALLOWED, f"This game has had its {MOST_STAYS} buy-ins")

    def _sit_in(self, given: inputs.SitIn) -> None:
        stay = self.entries[given.entry]
        if not self.stack_of(stay):
            if given.is_asked:
                raise Refusal(Reason.NOT_ALLOWED, "You have no chips: add some to play on")
            return
        owes_blinds = self.owed_by(stay) is not Owed.NOTHING
        will_post = (given.post if given.is_asked else stay.will_post) and owes_blinds
        if given.is_asked:
            stay.check_sitting_in_changes(will_post=will_post, owes_blinds=owes_blinds)
        self._put_entry(replace(stay, will_post=will_post))
        super()._take(given)

    def _set_absence(self, number: int, absence: Absence | None) -> None:
        stay = self.entries[number]
        if absence is None:
            self._put_entry(replace(stay, seconds_away=0))
        elif stay.will_post:
            # What they owe may have grown by the time that they are back.
            self._put_entry(replace(stay, will_post=False))
        super()._set_absence(number, absence)

    def _cash_out_leavers(self) -> None:
        for stay in [stay for stay in self.entries.values() if stay.absence]:
            is_overdue = stay.seconds_away >= 60 * AWAY_MINUTES
            if (is_overdue or not stay.is_at_table) and not self._is_in_hand(stay):
                what = What.AWAY_TOO_LONG if stay.is_at_table else What.CASHED_OUT
                self._announce(stay, what, self.stack_of(stay), AWAY_MINUTES)
                self._cash_out(stay)

    def _cash_out(self, stay: Stay) -> None:
        chips = self.stack_of(stay)
        self._put_seating(self.seating.with_chair(self.seating.chairs.index(stay.number), None, 0))
        out = stay.cashed_out + chips
        self._put_entry(replace(stay, table=None, ended=self._now, cashed_out=out, adding=0))

    # Chips

    def _ask_for_chips(self, stay: Stay, chips: int) -> None:
        stay.check_may_add(chips, self.top_up_range(stay), self.settings.stakes)
        self.state.check_may_sell(chips, self.settings.unit)
        if self._is_in_hand(stay):
            self._put_entry(replace(stay, adding=chips))
            return
        if not self.stack_of(stay):
            self._set_absence(stay.number, None)
        self._top_up(self.entries[stay.number], chips)

    def top_up_range(self, stay: Stay) -> tuple[int, int]:
        """The least and the most that they may ask for. In a hand, they may yet lose it all."""
        stakes, stack = self.settings.stakes, self.stack_of(stay)
        if self._is_in_hand(stay):
            return 1, stakes.max_buy_in
        return 1 if stack else stakes.min_buy_in, stakes.max_buy_in - stack

    def _top_up(self, stay: Stay, asked: int) -> None:
        stack, state, stakes = self.stack_of(stay), self.state, self.settings.stakes
        chips = max(0, min(asked, stakes.max_buy_in - stack, MOST_BOUGHT - state.bought))
        if not stack and asked < (least := stakes.min_buy_in):
            self._put_entry(replace(stay, adding=0))
            self._announce(stay, What.UNDER_MINIMUM, least)
            return
        self._put_entry(replace(stay, bought=stay.bought + chips, adding=0, added=chips))
        self._set_stack(stay, stack + chips)
        self.state = replace(state, bought=state.bought + chips)
        self._announce(stay, What.ADDED if chips else What.AT_MAXIMUM, chips)

    def _ask_to_adjust(self, stay: Stay, chips: int, by: str) -> None:
        stay.check_may_adjust(chips, self.stack_of(stay), self.settings.unit)
        self.state.check_may_sell(chips, self.settings.unit)
        self._put_entry(
            stay := replace(stay, adjusting=Remark(Deed.ADJUSTED, by, chips, self._now))
        )
        if self._is_in_hand(stay):
            self._tell(
                TABLE, Notice(What.WILL_ADJUST, stay.entrant.name, other=by, is_routine=True)
            )
            return
        self._adjust(stay)
        if not self.stack_of(stay):
            self._bust(self.entries[stay.number])

    def _adjust(self, stay: Stay) -> None:
        """After a hand, there may be less to take than was asked."""
        assert stay.adjusting is not None
        stack, bought, by = self.stack_of(stay), self.state.bought, stay.adjusting.by
        chips = max(-stack, min(stay.adjusting.chips, MOST_BOUGHT - bought))
        remark = Remark(Deed.ADJUSTED, by, chips, self._now)
        self._put_entry(replace(stay.adjusted(remark) if chips else stay, adjusting=None))
        self._set_stack(stay, stack + chips)
        self.state = replace(self.state, bought=bought + max(0, chips))
        what = What.ADJUSTED_UP if stay.adjusting.chips > 0 else What.ADJUSTED_DOWN
        self._tell(TABLE, Notice(what, stay.entrant.name, abs(chips), other=by))

    def _announce(
        self, stay: Stay, what: What, chips: int | None = None, number: int | None = None
    ) -> None:
        self._tell(TABLE, Notice(what, stay.entrant.name, chips, number, is_routine=True))
