"""Finding a position in a tree of variations."""

from __future__ import annotations

from collections.abc import Iterable

from shashki.rules import Node


def path_to(node: Node) -> tuple[int, ...]:
    """For each ply from the start, which of the moves there is taken."""
    return tuple(each.parent.children.index(each) for each in node.path() if each.parent)


def node_at(root: Node, path: Iterable[int]) -> Node:
    """As far along the path as the tree goes."""
    node = root
    for index in path:
        if not 0 <= index < len(node.children):
            break
        node = node.children[index]
    return node


def moves_to(node: Node) -> list[str]:
    return [str(each.move) for each in node.path()[1:]]


def node_after(start: Node, moves: Iterable[str]) -> Node:
    """As far along the moves as the tree goes, through any variation that repeats one."""
    nodes = [start]
    for text in moves:
        following = [child for node in nodes for child in node.children if str(child.move) == text]
        if not following:
            break
        nodes = following
    return nodes[0]
