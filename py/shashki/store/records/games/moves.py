"""A game as plain data: its start and its moves. All else follows by replay."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from shashki.notation import parse_fen, parse_move, write_fen
from shashki.rules import Draws, Game, Variant


@dataclass(frozen=True)
class GameMoves:
    variant: Variant
    draws: Draws
    fen: str
    #: Each move's full route.
    texts: tuple[str, ...]

    @classmethod
    def of(cls, game: Game) -> GameMoves:
        moves = cls(game.variant, game.draws, write_fen(game.start), tuple(map(str, game.moves)))
        vars(moves)["game"] = game
        return moves

    @cached_property
    def game(self) -> Game:
        """Shared, so change only a copy from `until`. Raises `NotationError`."""
        game = Game(parse_fen(self.fen, self.variant), draws=self.draws, play_on=True)
        for text in self.texts:
            game.push(parse_move(text, game.position))
        return game

    def continues(self, other: GameMoves) -> bool:
        """Whether these are all the other's moves, and perhaps more."""
        begins = self.texts[: len(other.texts)] == other.texts
        return begins and (self.variant, self.fen) == (other.variant, other.fen)
