"""What an admin does with the results of games. They are places and prizes, and have no cards."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import astuple

from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.outside.store import IStore
from pokernet.room.records.games import ALL_TIME, PLACE_COLUMNS, Standing, WonGame
from pokernet.room.records.people import Account
from pokernet.spreadsheets import csv_text

WON_GAMES_LISTED = 50


@dataclass(frozen=True)
class ResultActions:
    _store: IStore
    _by: Account | None
    _log: Callable[..., None]

    async def games(self, before: int | None = None) -> list[WonGame]:
        """The latest games that have a winner, newest first."""
        return await self._store.won_games(before, WON_GAMES_LISTED)

    async def set_void(self, game: int, is_void: bool) -> None:
        check_can_save()
        await self._store.set_void(self._by, game, is_void)
        self._log("voided game {game}" if is_void else "made game {game} count again", game=game)

    async def standings_csv(self) -> str:
        ranked = await self._store.standings(-1, ALL_TIME)
        self._log("downloaded the standings")
        return csv_text(Standing.__struct_fields__, map(astuple, ranked))

    async def places_csv(self, game: int) -> str:
        if not (places := await self._store.finishers(game)):
            raise Refusal(Reason.BAD_INPUT, f"There are no results of game {game}")
        self._log("downloaded the results of game {game}", game=game)
        return csv_text(PLACE_COLUMNS, places)
