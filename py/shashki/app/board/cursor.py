"""Looking back through a game while it goes on."""

from __future__ import annotations

from shashki.rules import Game


class Cursor:
    """The ply on show. It follows the game, unless the player has stepped back."""

    def __init__(self) -> None:
        self._ply: int | None = None

    def ply(self, game: Game) -> int:
        return game.ply if self._ply is None else min(self._ply, game.ply)

    def is_back(self, game: Game) -> bool:
        return self.ply(game) < game.ply

    def go(self, game: Game, ply: int) -> None:
        self._ply = None if ply >= game.ply else max(0, ply)

    def follow(self) -> None:
        self._ply = None
