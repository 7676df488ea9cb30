"""What the player has replaced in a game, so that an older copy of it does not bring that back."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Sequence

from shashki.notation import write_fen
from shashki.notation.commands import drawings_of, with_drawings, with_words, words_of
from shashki.notation.tokens import MARKS
from shashki.rules import Node, Position
from shashki.store.records.games.notes import tree_of
from shashki.store.records.games.record import GameRecord

MOST_REPLACED = 200
#: A part of a game: the position that it is at, if any, its kind, and its value.
GamePart = tuple[Position | None, str, object]


def digest(position: Position | None, kind: str, value: object) -> str:
    shown = list(value) if isinstance(value, tuple) else value
    text = f"{write_fen(position) if position else ''} {kind} {shown}"
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def parts_of(saved: GameRecord, root: Node) -> Iterator[GamePart]:
    yield None, "result", saved.result
    yield from ((None, f"tag {name}", text) for name, text in saved.tags.items())
    for node in _nodes(root):
        yield node.position, "move", str(node.move)
        if node.comment or node.lead_in or node.nags:
            notes = {
                "words": words_of(node.comment),
                "lead-in": node.lead_in,
                "marks": _marks(node),
            }
            drawings = drawings_of(node.comment, node.position.variant.board)
            yield from ((node.position, kind, value) for kind, value in notes.items() if value)
            yield from ((node.position, "drawing", each) for each in drawings)


def all_replaced(games: Sequence[GameRecord]) -> tuple[str, ...] | None:
    if all(each.replaced is None for each in games):
        return None
    return tuple(dict.fromkeys(d for each in games for d in each.replaced or ()))[-MOST_REPLACED:]


def outdated_among(games: Sequence[GameRecord]) -> set[str]:
    """The digests of what one of these copies has replaced, unless one has put it back since."""
    outdated = set(all_replaced(games) or ())
    for game in games:
        if game.replaced:
            held = {digest(*part) for part in parts_of(game, tree_of(game))}
            outdated -= held.intersection(game.replaced)
    return outdated


def pruned(root: Node, outdated: Collection[str]) -> Node:
    """The tree without those parts. A move stays for as long as a note or a move needs it."""
    for node in reversed(_nodes(root)) if outdated else ():
        position = node.position
        if digest(position, "words", words_of(node.comment)) in outdated:
            node.comment = with_words(node.comment, "")
        if digest(position, "lead-in", node.lead_in) in outdated:
            node.lead_in = ""
        if digest(position, "marks", _marks(node)) in outdated:
            node.nags = [glyph for glyph in node.nags if glyph not in MARKS]
        drawings = drawings_of(node.comment, position.variant.board)
        kept = [d for d in drawings if digest(position, "drawing", d) not in outdated]
        if kept != drawings:
            node.comment = with_drawings(node.comment, kept)
        is_bare = not (node.children or node.comment or node.lead_in or node.nags)
        if is_bare and digest(position, "move", node.move) in outdated:
            node.remove()
    return root


def _marks(node: Node) -> tuple[int, ...]:
    return tuple(glyph for glyph in node.nags if glyph in MARKS)


def _nodes(root: Node) -> list[Node]:
    """Each before its children."""
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return nodes
