"""A game as text: tags and a row of tokens, before any rule is applied."""

from __future__ import annotations

from dataclasses import dataclass, field

from shashki.notation.errors import NotationError, quoted
from shashki.notation.pdn_game import LeftOut
from shashki.notation.tokens import MENTION

#: Kind (a group of `tokens.TOKEN`, or "prose"), text, line.
Token = tuple[str, str, int]


@dataclass
class RawGame:
    """`error` is a fault in its form, where its tokens stop."""

    line: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    terminator: str = ""
    error: NotationError | None = None
    has_prose: bool = False
    left_out: list[LeftOut] = field(default_factory=list)
    #: Whether its position was a list of pieces, and one of square numbers.
    is_listed: bool = False
    is_numeric: bool = False
    #: "w" or "b": the side that its words say is to win or draw.
    aim: str = ""

    def leave_out(self, text: str, line: int, *, surely: bool = False) -> None:
        """Note words that are in no position and no line, if they hold a square or a move."""
        if (found := MENTION.search(text)) or surely:
            start = text.rfind(" ", 0, max(found.start() - 40, 0)) + 1 if found else 0
            self.left_out.append(LeftOut(line, "…" * bool(start) + quoted(text[start:], 120)))
