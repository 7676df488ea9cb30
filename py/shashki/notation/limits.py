"""How much the PDN reader takes. Each limit is far above real use, and bounds time or memory."""

from typing import NamedTuple

MAX_MEGABYTES = 128
#: Of a game with its tags and comments, and so of a comment or a line of text too.
MAX_CHARACTERS = 2_000_000
#: From the start to the end of the main line, or of any variation.
MAX_PLIES = 2_000
#: In a game's whole tree. 512 KB of written PDN, which a stored game may hold, has fewer.
MAX_MOVES = 100_000
#: Moves, move numbers, brackets and notes.
MAX_TOKENS = 500_000
MAX_NESTING = 100


class GameLimits(NamedTuple):
    moves: int = MAX_MOVES
    characters: int = MAX_CHARACTERS
