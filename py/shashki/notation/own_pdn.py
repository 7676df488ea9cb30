"""Reading back what `write_pdn` has written, as a stored game's notes are. Nothing is guessed."""

from __future__ import annotations

from shashki.notation.errors import LimitError
from shashki.notation.limits import MAX_CHARACTERS, MAX_MOVES, MAX_NESTING, MAX_PLIES
from shashki.notation.pdn_game import PdnGame
from shashki.notation.raw_game import RawGame
from shashki.notation.replay import read_game
from shashki.notation.tokens import TAG, TOKEN
from shashki.rules import RUSSIAN


def read_own_pdn(text: str) -> PdnGame:
    """Raises `LimitError`, since the text may come from a backup."""
    header, _, body = text.partition("\n\n")
    record, start, moves, plies = RawGame(tags=dict(TAG.compiled.findall(header))), 0, 0, [0]
    while token := TOKEN.match(body, start):
        kind, start = token.lastgroup or "", token.end()
        word = token[kind]
        if kind == "comment":
            word = body[start : body.index("}", start)]
            start += len(word) + 1
        elif kind == "open":
            plies.append(plies[-1] - 1)
        elif kind == "close":
            del plies[max(len(plies) - 1, 1) :]
        moves, plies[-1] = moves + (kind == "move"), plies[-1] + (kind == "move")
        if (
            start > MAX_CHARACTERS
            or moves > MAX_MOVES
            or plies[-1] > MAX_PLIES
            or plies[MAX_NESTING + 1 :]
        ):
            raise LimitError("game-too-long", "the notes are too long", "moves", count=MAX_MOVES)
        record.tokens.append((kind, word, 1))
    return read_game(record, RUSSIAN)
