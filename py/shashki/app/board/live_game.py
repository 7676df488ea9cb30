"""What a screen needs to know of a game that is being played, here or in a room."""

from __future__ import annotations

from typing import Protocol

from shashki.rules import Color, Move
from shashki.store.records.games.record import GameRecord


class LiveGame(Protocol):
    @property
    def saved(self) -> GameRecord: ...

    @property
    def may_move(self) -> bool: ...

    @property
    def may_premove(self) -> bool:
        """Whether to take a premove while the opponent is to move. False drops one that waits."""

    def play(self, move: Move) -> None: ...

    def seconds_left(self, side: Color) -> float | None: ...
