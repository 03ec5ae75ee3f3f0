"""What the room adds to a table's state: levels, breaks, messages and the cash game."""

from math import ceil

from pokernet.protocols.text.forms import TextForm
from pokernet.protocols.text.replies import Item, lines
from pokernet.protocols.text.state import table_state
from pokernet.room.events import CashStatus, Choices, NextBlinds
from pokernet.room.views import GameAtTable, Player, RunTwice, TableView


def game_state(
    game: GameAtTable, player: Player, form: TextForm, unread: int, more: str = ""
) -> bytes:
    # Casono stops polling for good at the first result it sees.
    is_live_only = form.is_framed and not game.is_over
    seen = game.undecided_view(player) if is_live_only else game.view(player)
    return table_state(
        seen,
        game.scores,
        form.name,
        is_framed=form.is_framed,
        seconds_left=game.seconds_left,
        notes=_notes(game, seen, unread),
        more=more,
    )


def cash_fields(cash: CashStatus, seat: int | None, choices: Choices | None) -> str:
    """What is to come at a cash table, and for the caller. Nothing is said of nothing."""
    items: list[Item] = [("BOMB_POT_IN", cash.bomb_in)]
    if coming := cash.next_game:
        items += [
            ("NEXT_VARIANT", coming.variant.name),
            ("NEXT_VARIANT_IN", coming.hands),
            ("PICKER", coming.picker),
        ]
    if seat is not None and (chair := cash.chairs[seat]) and choices:
        standing = None if choices.run_twice is RunTwice.ASK else choices.run_twice.name
        items += [
            ("BLINDS_OWED", chair.owes or None),
            ("WILL_POST", chair.will_post or None),
            ("ADDING", chair.adding or None),
            ("YOU_STRADDLE", choices.straddle or None),
            ("YOU_RUN_TWICE", standing),
        ]
    return lines([item for item in items if item[1] is not None])


def _notes(game: GameAtTable, seen: TableView, unread: int) -> str:
    text = ""
    if not seen.is_over and (coming := game.next_blinds):
        text += _next_blinds(coming)
    if called := game.called_break:
        text += f"  BREAK_MINUTES={called.minutes}\n"
        if called.seconds_left is not None:
            text += f"  BREAK_SECONDS_LEFT={ceil(called.seconds_left)}\n"
    if game.holds:
        text += lines(sorted(("PAUSED", hold.name) for hold in game.holds))
    return f"{text}  MESSAGES={unread}\n" if unread else text


def _next_blinds(coming: NextBlinds) -> str:
    text = f"  NEXT_SMALL_BLIND={coming.small_blind}\n  NEXT_BIG_BLIND={coming.big_blind}\n"
    if coming.hands is not None:
        text += f"  LEVEL_HANDS_LEFT={coming.hands}\n"
    if coming.seconds is not None:
        text += f"  LEVEL_SECONDS_LEFT={ceil(coming.seconds)}\n"
    return text
