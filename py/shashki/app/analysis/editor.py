"""Setting up a position piece by piece."""

from __future__ import annotations

from shashki.notation import NotationError, parse_fen, write_fen
from shashki.rules import VARIANTS, Color, ImpossiblePositionError, Piece, Position, Variant


def _empty(variant: Variant, turn: Color) -> Position:
    return Position(variant, 0, 0, 0, turn)


class Editor:
    """The position may be empty, but is never otherwise impossible."""

    def __init__(self, position: Position) -> None:
        self.position = position
        #: What a tap puts down; None takes a piece off.
        self.tool: Piece | None = Piece.WHITE_MAN
        #: Why the last tap or the last FEN was refused.
        self.refusal: NotationError | None = None
        #: A FEN that has been typed, and is not on the board yet.
        self.draft: str | None = None
        self._history: list[Position] = []

    @property
    def ready(self) -> bool:
        return bool(self.position.white and self.position.black)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def touch(self, square: str) -> None:
        """Put the chosen piece on a square, or take it off if it is there already."""
        before, pieces = self.position, self.position.pieces()
        if pieces.pop(square, None) is not self.tool and self.tool:
            pieces[square] = self.tool
        try:
            self._set(Position.of(pieces, before.turn, before.variant))
        except ImpossiblePositionError as error:
            if pieces:
                self.refusal = NotationError(error.cause, str(error), error.subject)
            else:
                self.clear()

    def clear(self) -> None:
        self._set(_empty(self.position.variant, self.position.turn))

    def reset(self) -> None:
        self._set(Position.start(self.position.variant))

    def give_move(self, side: Color) -> None:
        old = self.position
        self._set(Position(old.variant, old.white, old.black, old.kings, side))

    def choose_variant(self, variant: Variant) -> None:
        """The pieces stay where the board is the same."""
        old = self.position
        if variant.board is old.variant.board:
            self._set(Position(variant, old.white, old.black, old.kings, old.turn))
        else:
            self._set(Position.start(variant))

    def read_draft(self) -> bool:
        """Put the typed FEN on the board, and say whether the board now shows what is meant."""
        try:
            if self.draft is not None:
                self._set(parse_fen(self.draft, self.position.variant))
        except NotationError as error:
            self.refusal = error
        return self.draft is None

    def undo(self) -> None:
        if self._history:
            self.position, self.refusal, self.draft = self._history.pop(), None, None

    def memo(self) -> str:
        draft = "" if self.draft is None else f" {self.draft}"
        return f"{self.position.variant.name} {write_fen(self.position)}{draft}"

    @classmethod
    def recall(cls, memo: str) -> Editor | None:
        name, fen, *draft = f"{memo} ".split(" ", 2)
        if name not in VARIANTS:
            return None
        editor = cls(_empty(VARIANTS[name], Color.BLACK if fen[:1] == "B" else Color.WHITE))
        editor.draft = fen
        editor.read_draft()
        editor = cls(editor.position)
        editor.draft = "".join(draft).strip() or None
        editor.read_draft()
        return editor

    def _set(self, position: Position) -> None:
        if position != self.position:
            self._history.append(self.position)
        self.position, self.refusal, self.draft = position, None, None
