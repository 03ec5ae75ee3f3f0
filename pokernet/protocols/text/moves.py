"""The commands that are moves, and what each means on a given turn."""

from pokernet.protocols.text.errors import TextRefusal
from pokernet.protocols.text.requests import Request
from pokernet.room.one_hand import Reason, Refusal
from pokernet.rules.moves import CALL, CHECK, FOLD, Move, Options, raise_to
from pokernet.typed.units import Unit

_WHERE = "[GAME_ID=n] [TURN=n]"
# Each one's usage and purpose.
MOVES = {
    "FOLD": (f"FOLD {_WHERE}", "Give up the hand."),
    "CHECK": (f"CHECK {_WHERE}", "Pass, when there is nothing to call."),
    "CALL": (f"CALL {_WHERE}", "Pay TO_CALL, or check if that is 0."),
    "BET": (f"BET AMOUNT=n {_WHERE}", "Put in AMOUNT chips."),
    "RAISE": (f"RAISE AMOUNT=n {_WHERE}", "Call, and add AMOUNT: from MIN_RAISE to MAX_RAISE."),
    "ALL_IN": (
        f"ALL_IN {_WHERE}",
        "Stake all your chips if the limit allows, or call if you cannot raise.",
    ),
}
_PLAIN = {"FOLD": FOLD, "CHECK": CHECK, "CALL": CALL}


def amount_in(name: str, request: Request, unit: Unit) -> int:
    """The chips that a move names, or 0 if it is of a kind that names none."""
    if name not in ("BET", "RAISE"):
        return 0
    amount = request.amount(unit, "AMOUNT")
    if amount is None:
        raise TextRefusal("MISSING_PARAMETER", f"AMOUNT is missing. Usage: {MOVES[name][0]}")
    return amount


def check_turn(request: Request, turn: int) -> None:
    """This comes first, as an amount that was meant for another turn cannot be judged."""
    if (quoted := request.number("TURN", turn)) != turn:
        raise Refusal(Reason.STALE_TURN, f"This is turn {turn}, not turn {quoted}")


def move_meant(name: str, amount: int, options: Options, *, is_framed: bool) -> Move:
    if name in _PLAIN:
        return _PLAIN[name]
    if name == "BET":
        return CALL if amount == options.to_call else _raise(options, options.bet, amount)
    if name == "RAISE":
        if is_framed and not options.can_raise:
            # Casono offers a raise here all the same, and shows no refusal.
            return CALL
        return _raise(options, options.current_bet, amount)
    if options.can_raise and options.max_to < options.all_in_to:
        raise _over_the_limit(f"the most is RAISE AMOUNT={options.max_to - options.current_bet}")
    return options.all_in


def _raise(options: Options, base: int, amount: int) -> Move:
    """The rules would give the limits as street totals, but AMOUNT counts from ``base``."""
    least, most = options.min_to - base, options.max_to - base
    if amount > max(most, 0):
        advice = (
            f"AMOUNT can be at most {most}" if options.can_raise else "you can only CALL or FOLD"
        )
        if options.max_to < options.all_in_to:
            raise _over_the_limit(advice)
        raise Refusal(Reason.BET_TOO_LARGE, f"Not enough chips: {advice}")
    if amount <= 0 or (options.can_raise and amount < least):
        advice = f"AMOUNT must be at least {least}" if options.can_raise else "CALL or FOLD"
        raise Refusal(Reason.BET_TOO_SMALL, f"Too little: {advice}")
    return raise_to(base + amount)


def _over_the_limit(advice: str) -> Refusal:
    """The usual code for too large a bet would say that the player lacks the chips."""
    return TextRefusal("INVALID_AMOUNT", f"Over the limit: {advice}", Reason.BET_TOO_LARGE)
