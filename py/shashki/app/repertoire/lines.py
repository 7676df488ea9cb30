"""Adding lines to the repertoire, and looking up their moves."""

from __future__ import annotations

from collections.abc import Iterable

from shashki.rules import Color, Game, Move, Position
from shashki.store.core.collection import Collection
from shashki.store.core.ids import now
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.repertoire import RepertoireLine


def line_of(game: Game, side: Color) -> RepertoireLine | None:
    """The game up to that side's last move, due at once. None if it has made no move."""
    plies = game.ply - (game.position.turn is side)
    return RepertoireLine(side, GameMoves.of(game.until(plies)), due=now()) if plies > 0 else None


def add_line(lines: Collection[RepertoireLine], line: RepertoireLine) -> bool:
    """It replaces any line that it continues. False if it is here already."""
    own = {name: each for name, each in lines.values.items() if each.side is line.side}
    if any(each.moves.continues(line.moves) for each in own.values()):
        return False
    lines.update(line.key, line)
    for name, each in own.items():
        if line.moves.continues(each.moves):
            lines.update(name, None)
    return True


def moves_by_position(lines: Iterable[RepertoireLine], side: Color) -> dict[Position, list[Move]]:
    """Both players' moves in one side's lines, whatever the order that leads to a position."""
    known: dict[Position, list[Move]] = {}
    for line in lines:
        try:
            game = line.moves.game if line.side is side else Game()
        except ValueError:
            continue  # It is set aside when it is next drilled or listed.
        for position, move in zip(game.positions, game.moves, strict=False):
            if move not in known.setdefault(position, []):
                known[position].append(move)
    return known


def own_moves(lines: Iterable[RepertoireLine], position: Position) -> list[Move]:
    return moves_by_position(lines, position.turn).get(position, [])


def due_lines(lines: Collection[RepertoireLine]) -> list[str]:
    """The longest due first."""
    due = [name for name, line in lines.values.items() if line.card.is_due(now())]
    return sorted(due, key=lambda name: lines.values[name].due)
