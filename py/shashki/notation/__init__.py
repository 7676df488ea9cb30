"""Reading and writing moves, FEN and PDN."""

from shashki.notation.fen import parse_fen, write_fen
from shashki.notation.moves import parse_move

__all__ = ["parse_fen", "parse_move", "write_fen"]
