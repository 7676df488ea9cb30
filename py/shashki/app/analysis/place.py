"""Where analysis was left: which study, which of its positions, and whether the engine was on."""

from __future__ import annotations

from typing import NamedTuple

from shashki.rules import Node
from shashki.store.formats import decode, encode

VERSION = 1
PLACE = "analysis/place"


class Place(NamedTuple):
    study: str = ""
    #: For each ply from the start, which of the moves there was taken.
    path: tuple[int, ...] = ()
    engine: bool = True

    def encode(self) -> str:
        return encode(VERSION, self._asdict())

    @classmethod
    def decode(cls, text: str) -> Place:
        fields = decode(text, VERSION)
        path = tuple(fields.each("path", int))
        return cls(fields.get("study", str), path, fields.get("engine", bool))


def path_to(node: Node) -> tuple[int, ...]:
    return tuple(each.parent.children.index(each) for each in node.path() if each.parent)


def node_at(root: Node, path: tuple[int, ...]) -> Node:
    """As far along the path as the tree goes."""
    node = root
    for index in path:
        if not 0 <= index < len(node.children):
            break
        node = node.children[index]
    return node
