"""A game as PDN holds it: tags, a tree of moves and a result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from shashki.notation.errors import NotationError
from shashki.notation.tags import Result, read_result
from shashki.rules import Color, Draws, Game, Node, Variant


@dataclass(frozen=True, order=True)
class LeftOut:
    """Text with a square, a move or a side to move that is not in the position or in a line."""

    line: int
    text: str


@dataclass(eq=False)
class PdnGame:
    """With an `error`, the tree holds what could be read, up to the last legal position."""

    root: Node
    #: As the file has them. Writing takes GameType, FEN, Draws and Result from the other fields.
    tags: dict[str, str] = field(default_factory=dict)
    result: Result = "*"
    draws: Draws = Draws.OFFICIAL
    error: NotationError | None = None
    #: The number of the first move, for a game that is taken up in the middle.
    first_move: int = 1
    #: Whether it names no variant, and was read in another than the caller's.
    variant_guessed: bool = False
    #: Whether neither the text nor its moves say whose move it is at the start.
    turn_assumed: bool = False
    left_out: tuple[LeftOut, ...] = ()

    @classmethod
    def from_game(cls, game: Game, tags: Mapping[str, str] | None = None) -> PdnGame:
        """The record of a game. A Result tag, as after a resignation, outranks the rules'."""
        node = root = Node(game.start)
        for move, position in zip(game.moves, game.positions[1:], strict=True):
            node.children.append(Node(position, move, node))
            node = node.children[0]
        tags = dict(tags or {})
        result = read_result(tags.get("Result", ""))
        if result == "*" and (outcome := game.outcome) and outcome.ply == game.ply:
            won: Result = "1-0" if outcome.winner is Color.WHITE else "0-1"
            result = won if outcome.winner else "1/2-1/2"
        return cls(root, tags, result, game.draws)

    @property
    def variant(self) -> Variant:
        return self.root.position.variant

    @property
    def end(self) -> Node:
        """The last node of the main line."""
        return [self.root, *self.root.main_line()][-1]

    def game(self) -> Game:
        """The main line, read on past any draw."""
        return self.end.game(self.draws)

    def move_number(self, before: Node) -> int:
        """The number of the move that is played from a node."""
        return self.first_move + (before.ply + (self.root.position.turn is Color.BLACK)) // 2
