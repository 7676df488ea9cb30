"""How each opponent of the ladder likes to play: its style and its favourite openings."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Style(Enum):
    """What a player goes for among moves that it finds about equally good."""

    ONE_PIECE = "one-piece"
    BACK_ROW = "back-row"
    RIGHT_WING = "right-wing"
    EDGES = "edges"
    TOGETHER = "together"
    EXCHANGES = "exchanges"
    TRAPS = "traps"
    THREATS = "threats"
    CENTRE = "centre"
    NO_EXCHANGES = "no-exchanges"


class Character(NamedTuple):
    style: Style
    #: Their ids in `shashki.openings`.
    openings: tuple[str, ...]


#: By the names of `LADDER`. Matched has no character.
CHARACTERS = {
    "rung-1": Character(Style.ONE_PIECE, ("kol", "petrov")),
    "rung-2": Character(Style.BACK_ROW, ("reverse-kol", "reverse-bodyansky")),
    "rung-3": Character(Style.RIGHT_WING, ("kol", "reverse-kol")),
    "novice": Character(Style.EDGES, ("reverse-bodyansky", "petrov")),
    "rung-5": Character(Style.THREATS, ("city-game", "reverse-city-game")),
    "amateur": Character(Style.EXCHANGES, ("otygrysh", "kogan")),
    "rung-7": Character(Style.TRAPS, ("crossroads", "kaulen")),
    "strong": Character(Style.TOGETHER, ("kosyak", "leningrad-defence")),
    "rung-9": Character(Style.CENTRE, ("central-game", "medkov")),
    "master": Character(Style.NO_EXCHANGES, ("old-game", "reverse-kosyak")),
}
