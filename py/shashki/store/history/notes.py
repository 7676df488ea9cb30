"""A game's notes as fields: each position's words, mark, drawings and variations stand apart."""

from __future__ import annotations

from hashlib import sha256
from typing import Any, NamedTuple

from shashki.links.codec import encode
from shashki.notation.commands import (
    drawings_of,
    joined_words,
    with_drawings,
    with_words,
    words_of,
)
from shashki.notation.tokens import MARKS
from shashki.rules import Move, Node, Position
from shashki.store.history.sharing import FieldValues
from shashki.store.records.games.notes import numbered, tree_of
from shashki.store.records.games.record import GameRecord
from shashki.store.records.games.replaced import digest

#: A move, and which of the variations that begin with it is meant, from 1.
_Step = tuple[Move | None, int]
_TEXTS = ("words", "lead-in")


class Note(NamedTuple):
    """It carries its path, so that it can bring back a variation that another device deleted."""

    path: tuple[_Step, ...]
    kind: str
    value: Any


def note_fields(saved: GameRecord) -> dict[str, Note]:
    if not saved.notes:
        return {}
    fields, own_line = {}, tuple((move, 1) for move in saved.game.moves)
    waiting: list[tuple[Node, tuple[_Step, ...], bytes]] = [(tree_of(saved), (), b"")]
    while waiting:
        node, path, place = waiting.pop()
        children = numbered(node.children)
        parts = _annotations(node) | {
            "order": len(children) > 1 and tuple(children),
            "end": not children and path != own_line,
        }
        for name, value in parts.items():
            if value:
                key = encode(sha256(place + name.encode()).digest()[:6])
                fields[key] = Note(path, name.partition(" ")[0], value)
        for step, child in children.items():
            label = f"{step[0]} {step[1]}".encode()
            waiting.append((child, (*path, step), sha256(place + label).digest()))
    return fields


def _annotations(node: Node) -> dict[str, object]:
    drawings = drawings_of(node.comment, node.position.variant.board)
    return {
        "words": words_of(node.comment),
        "lead-in": node.lead_in,
        "commands": with_drawings(with_words(node.comment, ""), []),
        "marks": tuple(glyph for glyph in node.nags if glyph in MARKS),
        "glyphs": tuple(glyph for glyph in node.nags if glyph not in MARKS),
        **{f"drawing {each.squares}": each for each in drawings},
    }


def digest_of(note: Note, start: Position) -> str:
    """As a game notes it among what has been replaced."""
    position, move = start, None
    for move, _repeat in note.path:
        assert move
        position = position.play(move)
    if note.kind == "end":
        return digest(position, "move", move)
    return digest(position, note.kind, note.value)


def add_notes(root: Node, fields: FieldValues) -> None:
    """Where two devices wrote words at one place, both stay. Of anything else the later does."""
    by_node: dict[Node, dict[str, list[Any]]] = {}
    for notes in fields.values():
        if isinstance(last := notes[-1], Note):
            parts = by_node.setdefault(_reach(root, last.path), {}).setdefault(last.kind, [])
            parts += [each.value for each in (notes if last.kind in _TEXTS else [last])]
    for node, found in by_node.items():
        comment = " ".join([*found.get("commands", ()), joined_words(*found.get("words", ()))])
        node.comment = with_drawings(comment, sorted(found.get("drawing", ())))
        node.lead_in = joined_words(*found.get("lead-in", ()))
        node.nags = [
            each for kind in ("marks", "glyphs") for g in found.get(kind, ()) for each in g
        ]
        for order in found.get("order", ()):
            children = numbered(node.children)
            node.children = [
                children[step] for step in dict.fromkeys((*order, *children)) if step in children
            ]


def _reach(root: Node, path: tuple[_Step, ...]) -> Node:
    node = root
    for move, repeat in path:
        assert move
        while len(alike := [child for child in node.children if child.move == move]) < repeat:
            node.children.append(Node(node.position.play(move), move, node))
        node = alike[repeat - 1]
    return node
