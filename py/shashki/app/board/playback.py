"""Plays a line out on the board, slowly enough to follow."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable

from shashki.notation import parse_move
from shashki.rules import Move, Position

_PAUSE_SECONDS, _SECONDS_A_CAPTURE = 0.9, 0.3


class Playback:
    """Starts by itself. Show `position` and `last` after each `changed`; `close` stops it."""

    def __init__(
        self, start: Position, line: Iterable[str], changed: Callable[[], None], wait: float = 0
    ) -> None:
        self.position = start
        self.last: Move | None = None
        self._line, self._changed = list(line), changed
        self._timer = asyncio.get_event_loop().call_later(_PAUSE_SECONDS + wait, self._step)

    @property
    def finished(self) -> bool:
        return not self._line

    def close(self) -> None:
        self._timer.cancel()

    def _step(self) -> None:
        if self._line:
            self.last = parse_move(self._line.pop(0), self.position)
            self.position = self.position.play(self.last)
            seconds = _PAUSE_SECONDS + _SECONDS_A_CAPTURE * len(self.last.captured)
            self._timer = asyncio.get_event_loop().call_later(seconds, self._step)
            self._changed()
