"""Whether one version of a study holds all of another."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from shashki.rules import Move, Node


def covers(larger: Node, smaller: Node) -> bool:
    """Whether one tree has every move, mark and comment of another."""
    # Variations may repeat a move, so all the nodes that one line reaches are taken together.
    pairs = [([larger], [smaller])]
    while pairs:
        twins, nodes = pairs.pop()
        held = set(map(_Notes.on, twins))
        for wanted in set(map(_Notes.on, nodes)) - held:
            if not any(notes.cover(wanted) for notes in held):
                return False
        following = _children_by_move(twins)
        pairs += [(following[move], alike) for move, alike in _children_by_move(nodes).items()]
    return larger.position == smaller.position


def _children_by_move(nodes: list[Node]) -> defaultdict[Move | None, list[Node]]:
    children = defaultdict(list)
    for node in nodes:
        for child in node.children:
            children[child.move].append(child)
    return children


class _Notes(NamedTuple):
    comment: str
    lead_in: str
    nags: frozenset[int]

    @classmethod
    def on(cls, node: Node) -> _Notes:
        return cls(node.comment, node.lead_in, frozenset(node.nags))

    def cover(self, other: _Notes) -> bool:
        words = other.comment in ("", self.comment) and other.lead_in in ("", self.lead_in)
        return words and other.nags <= self.nags
