"""Format 3 keeps a hand as its events. Earlier ones kept PHH, so each is played one last time."""

import json
from collections import defaultdict, deque
from sqlite3 import Connection
from typing import Any, TypeAlias

from msgspec import structs

from pokernet.rules import phh
from pokernet.rules.after_hand import show_cards
from pokernet.rules.button import Positions
from pokernet.rules.cards import DECK, parse_cards
from pokernet.rules.events import CardsShown, HandEvent
from pokernet.rules.hand import BlindPost, Setup, deal
from pokernet.rules.hand_history import HandHistory
from pokernet.rules.moves import CALL, FOLD, IllegalMove, Move, raise_to
from pokernet.rules.participation import participations
from pokernet.rules.variants import Variant
from pokernet.storage.encoding import dump_history
from pokernet.storage.history import entries_column
from pokernet.storage.progress import in_batches, tell

_Fields: TypeAlias = dict[str, Any]

_VARIANTS = {"NT": Variant.NLHE, "PO": Variant.PLO, "FT": Variant.FLHE}
_COLUMNS = "game, number, table_number, began, shuffle, entries, forced_bets, history"


def convert(database: Connection) -> None:
    for rows in in_batches(database, "unconverted_hands", _COLUMNS, "Converting hands"):
        hands, dealt = [], []
        for hand, game, *kept, entries, forced, text in rows:
            try:
                history = _played_again(json.loads(text), forced)
                if not forced:
                    # Format 1 had a digit for each player's seat, and no count of their parts.
                    seats, setup = list(map(int, entries)), history.setup
                    parts = participations(setup, history.events, history.result)
                    for seat, part in zip(seats, parts, strict=True):
                        dealt.append((game, seat, hand, setup.big_blind, *structs.astuple(part)))
                    entries = entries_column(seats)
            except (AttributeError, IllegalMove, LookupError, TypeError, ValueError):
                _set_aside(database, hand, game, kept[0])
            else:
                hands.append((hand, game, *kept, entries, dump_history(history)))
        # First, so that the new rows take the pages of the old.
        database.executemany("DELETE FROM unconverted_hands WHERE id = ?", [h[:1] for h in hands])
        database.executemany("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?)", hands)
        database.executemany("INSERT INTO dealt VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", dealt)


def _set_aside(database: Connection, hand: int, game: int, number: int) -> None:
    """One damaged hand should not keep a server from starting."""
    database.execute("DELETE FROM dealt WHERE game = ? AND hand = ?", (game, hand))
    database.execute("UPDATE facts SET last_pruned_hand = max(last_pruned_hand, ?)", (hand,))
    tell(f"Hand {number} of game {game} is damaged, so it stays in the table unconverted_hands")


def _played_again(fields: _Fields, forced: str) -> HandHistory:
    seats = {f"p{number}": seat - 1 for number, seat in enumerate(fields["seats"], 1)}
    holes, board = {}, ""
    moves: defaultdict[int, deque[Move]] = defaultdict(deque)
    for action in fields["actions"]:
        match action.split():
            case [player, "f" | "cc" as verb]:
                moves[seats[player]].append(FOLD if verb == "f" else CALL)
            case [player, "cbr", total]:
                moves[seats[player]].append(raise_to(int(total)))
            case ["d", "dh", player, cards]:
                holes[seats[player]] = cards
            case ["d", "db", cards]:
                board += cards

    def by_seat(name: str, empty: object) -> tuple[Any, ...]:
        values = dict(zip(seats.values(), fields[name], strict=True))
        return tuple([values.get(seat, empty) for seat in range(fields["seat_count"])])

    button, small, big, small_blind, big_blind, antes, posts = (
        json.loads(forced) if forced else _first_forced_bets(fields)
    )
    setup = Setup(
        by_seat("starting_stacks", 0),
        Positions(button, small, big),
        small_blind,
        big_blind,
        # Any cards will do for a board that was never dealt.
        parse_cards("".join([holes[seat] for seat in sorted(holes)]) + board) + DECK[:5],
        tuple(antes),
        dead_antes=not fields["ante_trimming_status"],
        variant=_VARIANTS[fields["variant"]],
        posts=tuple([BlindPost(*post) for post in posts]),
        # Format 1 had no limit on raises.
        capped=False,
    )
    hand, posted = deal(setup)
    events: list[HandEvent | CardsShown] = [*posted]
    while (result := hand.result) is None:
        if (seat := hand.to_act) is None:
            hand, more = hand.advance()
        else:
            # A last call that made up a short big blind is written as a post, and has no action.
            hand, more = hand.act(seat, moves[seat].popleft() if moves[seat] else CALL)
        events += more
    for player in fields.get(phh.SHOWN_AFTER, ()):
        events += show_cards(setup, result, seats[player])
    history = HandHistory.of(setup, by_seat("players", ""), events)
    if not phh.fields(history).items() >= fields.items():
        raise ValueError("it does not come out as it did")
    return history


def _first_forced_bets(fields: _Fields) -> list[Any]:
    """As format 2 listed them. Format 1 had no antes or posts, and doubled the small blind."""
    seats, big_blind = [seat - 1 for seat in fields["seats"]], fields["min_bet"]
    big = fields["blinds_or_straddles"][:: -1 if len(seats) == 2 else 1].index(big_blind)
    # A dead small blind is in an empty seat.
    is_dead = big == 0 and len(seats) > 2
    small = (seats[0] - 1) % fields["seat_count"] if is_dead else seats[big - 1]
    return [seats[-1], small, seats[big], big_blind // 2, big_blind, [], []]
