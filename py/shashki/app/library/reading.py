"""The app's limits on one game, which are lower than the reader's own."""

from __future__ import annotations

from shashki.notation.decoding import Lines
from shashki.notation.limits import GameLimits
from shashki.notation.pdn_reading import PdnReader
from shashki.rules import Variant

#: In characters.
LONGEST_GAME = 512 * 1024
#: With all its variations. Analysis shows the whole tree at once.
MOST_MOVES = 5_000


def read_games(data: bytes | str, variant: Variant, encoding: str | None = None) -> PdnReader:
    return PdnReader(Lines(data, encoding), variant, GameLimits(MOST_MOVES, LONGEST_GAME))
