"""What differs between the protocol's two forms, apart from framing: chiefly, names."""

import re
from functools import lru_cache

from anyascii import anyascii

from pokernet.room.requests import Abilities
from pokernet.room.views import Directory, Entrant, Entrants, Player, with_level
from pokernet.rules.variants import Variant

_PLAIN = re.compile("[A-Za-z0-9_-]+")
_NOT_PLAIN = re.compile("[^A-Za-z0-9_-]+")
_ALIAS = re.compile("[A-Za-z0-9_-]+:([0-9]{1,10})")
_LONGEST_SPELLING = 24


class TextForm:
    """Line mode, which shows names as they are."""

    is_framed = False
    abilities = Abilities(may_be_bot=True)

    def name(self, player: Player | Entrant) -> str:
        return player.name

    def names(self, entrants: Entrants) -> list[str]:
        return [self.name(entrant) if entrant else "" for entrant in entrants]

    def recorded_name(self, name: str, directory: Directory) -> str:
        """How to show a name from the records, whose owner may be long gone."""
        return name

    def real_name(self, shown: str, directory: Directory) -> str:
        return shown


class FramedForm(TextForm):
    """
    Framed mode. Casono needs bare ASCII names, and takes ``-ERR`` anywhere for an error.

    A name that will not do is spelled in ASCII and given a colon and the player's
    id. No name with a colon is shown as it is, so aliases never collide with names.
    A computer's name has its level after the colon.
    """

    is_framed = True
    abilities = Abilities(
        keeps_token=False, follows_changes=False, most_seats=4, variants=frozenset({Variant.NLHE})
    )

    def name(self, player: Player | Entrant) -> str:
        if not player.is_human:
            return with_level(player.name, player.level)
        return self.alias(player.name, player.id)

    def alias(self, name: str, player_id: int) -> str:
        spelled = _spell(name)
        return spelled if spelled == name else f"{spelled}:{player_id}"

    def recorded_name(self, name: str, directory: Directory) -> str:
        holder = directory.holder_of(name)
        return self.name(holder) if holder else _spell(name)

    def real_name(self, shown: str, directory: Directory) -> str:
        alias = _ALIAS.fullmatch(shown)
        player = directory.by_id(int(alias[1])) if alias else None
        return player.name if player and self.name(player).lower() == shown.lower() else shown


@lru_cache(maxsize=1024)
def _spell(name: str) -> str:
    if not _PLAIN.fullmatch(name):
        name = _NOT_PLAIN.sub("_", anyascii(name)).strip("_")[:_LONGEST_SPELLING] or "player"
    return name.replace("-ERR", "_ERR")


LINES, FRAMED = TextForm(), FramedForm()
