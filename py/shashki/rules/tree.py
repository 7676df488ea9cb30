"""A game with its variations and comments."""

from __future__ import annotations

from collections.abc import Iterator

from shashki.rules.draws import Draws
from shashki.rules.game import Game
from shashki.rules.move import Move
from shashki.rules.position import Position


class Node:
    """A position in a tree of variations. The first child continues the line.

    >>> root = Node(Position.start())
    >>> first, second = (root.add(move) for move in root.position.legal_moves[:2])
    >>> second.promote()
    >>> [node.move for node in root.main_line()]
    [<Move c3-b4>]
    """

    def __init__(
        self, position: Position, move: Move | None = None, parent: Node | None = None
    ) -> None:
        self.position = position
        #: The move that led here; None at the root.
        self.move = move
        self.parent = parent
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Node] = []
        #: Text after the move; at the root, before the first move.
        self.comment = ""
        #: Text before the move, where it opens a variation or follows one.
        self.lead_in = ""
        #: Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
        self.nags: list[int] = []

    def add(self, move: Move) -> Node:
        """The child reached by a legal move, made if it is not there yet."""
        for child in self.children:
            if child.move == move:
                return child
        child = Node(self.position.play(move), move, self)
        self.children.append(child)
        return child

    def main_line(self) -> Iterator[Node]:
        """The nodes after this one, following first children."""
        node = self
        while node.children:
            node = node.children[0]
            yield node

    def path(self) -> list[Node]:
        """The nodes from the root to this one, both included."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def game(self, draws: Draws = Draws.OFFICIAL) -> Game:
        """The game that leads to this node, read on past any draw."""
        nodes = self.path()
        moves = [node.move for node in nodes if node.move]
        return Game(nodes[0].position, moves, draws=draws, play_on=True)

    def promote(self) -> None:
        """Make the line through this node the main line."""
        for node in self.path():
            if node.parent:
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)

    def remove(self) -> None:
        """Cut this node, and all that follows it, from the tree."""
        if self.parent:
            self.parent.children.remove(self)
