"""What can be wrong with a FEN, a move or a PDN file: an English message, and the facts in it."""

from __future__ import annotations

from typing import Literal

from shashki.rules import Color, IllegalMoveError

Cause = Literal[
    "not-a-fen",
    "one-side",
    "unknown-word",
    "wrong-count",
    "no-such-square",
    "square-twice",
    "man-on-crowning-row",
    "too-many-pieces",
    "empty-board",
    "not-a-move",
    "ambiguous-move",
    "game-over",
    "no-piece",
    "must-capture",
    "must-take-most",
    "unfinished-capture",
    "nothing-to-capture",
    "no-such-move",
    "unknown-game-type",
    "damaged-tag",
    "unclosed-comment",
    "unclosed-variation",
    "stray-bracket",
    "nested-too-deep",
    "game-too-long",
    "file-too-large",
    "not-text",
    "no-chardet",
    "unreadable-file",
    "no-games",
]


def quoted(text: str, longest: int = 40) -> str:
    """Somebody else's text, cut and cleaned so that it fits in a one-line message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:longest]).strip()
    return shown + "…" * (len(text) > longest)


class NotationError(ValueError):
    """Text that cannot be read. The attributes let a caller say so in any language."""

    #: Where in a PDN file, each counted from 1. None where it does not apply.
    game: int | None = None
    line: int | None = None
    move_number: int | None = None
    turn: Color | None = None

    def __init__(
        self,
        cause: Cause,
        message: str,
        text: str = "",
        *,
        candidates: tuple[str, ...] = (),
        count: int = 0,
    ) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message
        #: The move, square, side or tag at fault, as it was written; or what a limit counts.
        self.text = quoted(text)
        #: The legal moves that may have been meant.
        self.candidates = candidates
        #: The limit that was passed, or how many pieces must be taken.
        self.count = count

    def __str__(self) -> str:
        side = f" ({self.turn.value.capitalize()})" if self.turn else ""
        places = (
            self.game and f"game {self.game}",
            self.line and f"line {self.line}",
            self.move_number and f"move {self.move_number}{side}",
        )
        where = ", ".join(place for place in places if place)
        return f"{where}: {self.message}" if where else self.message


class UnreadableFenError(NotationError):
    """The text does not have the form of a FEN."""


class ImpossibleFenError(NotationError):
    """The FEN describes a position that no game could hold."""


class UnreadableMoveError(NotationError, IllegalMoveError):
    """The text does not have the form of a move on this board."""


class ImpossibleMoveError(NotationError, IllegalMoveError):
    """The text matches no legal move."""


class AmbiguousMoveError(NotationError, IllegalMoveError):
    """The text matches several legal moves."""


class UnknownGameTypeError(NotationError):
    """The game is of a kind that is not played here."""


class PdnSyntaxError(NotationError):
    """A tag, a comment or a variation is malformed."""


class LimitError(NotationError):
    """A file or a game is past a stated limit."""


class NotPdnError(NotationError):
    """The file is not text, or holds no game."""
