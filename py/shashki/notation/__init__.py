"""Reading and writing moves, FEN and PDN."""

from importlib import import_module
from typing import TYPE_CHECKING

from shashki.notation.errors import (
    AmbiguousMoveError,
    Cause,
    ImpossibleFenError,
    ImpossibleMoveError,
    LimitError,
    NotationError,
    NotPdnError,
    PdnSyntaxError,
    UnknownGameTypeError,
    UnreadableFenError,
    UnreadableMoveError,
)
from shashki.notation.fen import parse_fen, write_fen
from shashki.notation.moves import parse_move
from shashki.notation.pdn_game import LeftOut, PdnGame
from shashki.notation.pdn_writing import write_pdn
from shashki.notation.tags import Result

if TYPE_CHECKING:
    from shashki.notation.pdn_reading import PdnReader, read_pdn
else:

    def __getattr__(name: str) -> object:
        """The reader of files is not in the site's first download, so the app names its module."""
        if name not in ("PdnReader", "read_pdn"):
            raise AttributeError(name)
        return getattr(import_module("shashki.notation.pdn_reading"), name)


__all__ = [
    "AmbiguousMoveError",
    "Cause",
    "ImpossibleFenError",
    "ImpossibleMoveError",
    "LeftOut",
    "LimitError",
    "NotPdnError",
    "NotationError",
    "PdnGame",
    "PdnReader",
    "PdnSyntaxError",
    "Result",
    "UnknownGameTypeError",
    "UnreadableFenError",
    "UnreadableMoveError",
    "parse_fen",
    "parse_move",
    "read_pdn",
    "write_fen",
    "write_pdn",
]
