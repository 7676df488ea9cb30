"""The notes on a played game. They are kept beside it, so analysing never changes the game."""

from __future__ import annotations

from shashki.app.library.study import NOTES, Study, fingerprint_of
from shashki.rules import Node
from shashki.store.export import as_pdn
from shashki.store.game import SavedGame


def notes_on(saved: SavedGame, names: tuple[str, str], earlier: Study | None) -> Study:
    """The earlier notes, with the game as their main line if it has gone on since; or new ones."""
    played = as_pdn(saved, *names)
    fingerprint = fingerprint_of(" ".join([played.result, *map(str, saved.game.moves)]))
    if not earlier or earlier.record.root.position != saved.game.start:
        stored = earlier.stored if earlier else None
        return Study(played, NOTES, saved.id, saved.player, fingerprint, stored=stored)
    if earlier.fingerprint != fingerprint:
        node = earlier.record.root
        for move in saved.game.moves:
            node = node.add(move)
        node.promote()
        _end_main_line_at(node)
        earlier.record.tags["Result"] = played.result
        earlier.record.result, earlier.fingerprint = played.result, fingerprint
    return earlier


def _end_main_line_at(node: Node) -> None:
    """What follows the game's last move becomes a variation that repeats that move."""
    if node.parent and node.children:
        twin = Node(node.position, node.move, node.parent)
        twin.children, node.children = node.children, []
        for child in twin.children:
            child.parent = twin
        node.parent.children.append(twin)
