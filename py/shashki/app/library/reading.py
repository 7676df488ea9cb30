"""The app's limits on one game, which are lower than the reader's own."""

from __future__ import annotations

from shashki.notation import PdnReader
from shashki.notation.limits import Limits
from shashki.rules import Variant

#: In characters.
LONGEST_GAME = 512 * 1024
#: With all its variations. Analysis shows the whole tree at once.
MOST_MOVES = 5_000


def read_games(data: bytes, variant: Variant) -> PdnReader:
    return PdnReader(data, variant, Limits(MOST_MOVES, LONGEST_GAME))
