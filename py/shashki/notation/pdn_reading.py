"""Reading a file of games, one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

from shashki.notation.decoding import Lines
from shashki.notation.errors import NotPdnError
from shashki.notation.limits import MAX_MOVES, GameLimits
from shashki.notation.pdn_game import PdnGame
from shashki.notation.raw_game import RawGame
from shashki.notation.replay import read_game
from shashki.notation.splitting import split_games
from shashki.rules import RUSSIAN, Variant


class PdnReader(Iterator[PdnGame]):
    """The games of a file, each read when it is asked for."""

    def __init__(self, lines: Lines, variant: Variant, limits: GameLimits) -> None:
        self._lines, self._records = lines, split_games(lines, limits)
        self._ahead: list[RawGame] = []
        self._variant = variant
        #: How many games have been read, those with an error among them.
        self.count = 0

    @property
    def progress(self) -> float:
        """The share of the file that has been read, from 0 to 1. It stays 0 for a pipe."""
        return self._lines.progress

    def advance(self) -> bool:
        """Read on for a moment, and say whether the next game or the end has been reached."""
        if not self._ahead:
            for record in self._records:
                self._ahead = [record] if record else []
                return bool(record)
        return True

    def next_record(self) -> RawGame | None:
        """The next game as text, or None at the end."""
        while not self.advance():
            pass
        if not (self._ahead or self.count):
            raise NotPdnError("no-games", "no game was found: there are no tags and no moves")
        self.count += len(self._ahead)
        return self._ahead.pop() if self._ahead else None

    def skip(self) -> bool:
        """Pass over a game without playing it out, and say whether there was one."""
        return self.next_record() is not None

    def __next__(self) -> PdnGame:
        if not (record := self.next_record()):
            raise StopIteration
        game = read_game(record, self._variant)
        if game.error:
            game.error.game = self.count
        return game


def read_pdn(
    source: bytes | str | BinaryIO,
    variant: Variant = RUSSIAN,
    *,
    max_moves: int = MAX_MOVES,
    encoding: str | None = None,
) -> PdnReader:
    """Read games one by one. `variant` is preferred for a game that does not name its own.

    A fault in one game is that game's `error`. A fault in the whole file is raised: `LimitError`,
    or, while iterating, `NotPdnError`. A game of more than `max_moves`, with all its variations,
    is too long. Without an `encoding`, that of bytes is detected.

    >>> first, second = read_pdn("1. cd4 ba5 2-0  1. 32-28 19-23 2. 33-29 *")
    >>> first.variant, first.result, first.game().moves
    (RUSSIAN, '1-0', (<Move c3-d4>, <Move b6-a5>))
    >>> print(second.error)
    game 2, line 1, move 2 (White): 33-29 is illegal: White must capture (legal: 28x19)
    """
    return PdnReader(Lines(source, encoding), variant, GameLimits(max_moves))
