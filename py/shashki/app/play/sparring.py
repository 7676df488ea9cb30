"""The moves of a sparring partner: from the player's repertoire, or from somebody's games."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from shashki.app.repertoire.lines import moves_by_position
from shashki.notation import write_fen
from shashki.rules import Color, Move, Position
from shashki.store.catalogue.catalogue import catalogue_of
from shashki.store.catalogue.queries import explore, players_like, to_move_in
from shashki.store.catalogue.selection import GameFilter
from shashki.store.core.store import Store
from shashki.store.records.games.record import GameRecord
from shashki.store.records.repertoire import REPERTOIRE

#: A player's games are followed no further: beyond this they are no longer openings.
OPENING_PLIES = 30
_NAMES_OFFERED = 4


@dataclass(frozen=True)
class SparringTurn:
    """What the partner had ready at one of its turns."""

    #: None where it must think for itself.
    move: Move | None
    #: The repertoire's moves, if the player has just played another.
    missed: tuple[Move, ...] = ()


async def sparring_turn(store: Store, saved: GameRecord) -> SparringTurn:
    """The computer is to move. The same game and library always give the same move."""
    game, whose = saved.game, saved.play.sparring
    missed: tuple[Move, ...] = ()
    weights: Mapping[Move, int] = {}
    if whose == "":
        known = await _repertoire(store, game.position.turn.other)
        weights = dict.fromkeys(known.get(game.position, ()), 1)
        if game.ply and game.moves[-1] not in (own := known.get(game.positions[-2], ())):
            missed = tuple(own)
    elif whose and game.ply < OPENING_PLIES:
        weights = await _played_by(store, whose, game.position)
    if not weights:
        return SparringTurn(None, missed)
    moves = sorted(weights, key=str)
    random = Random(f"{saved.id}/{game.ply}")
    return SparringTurn(random.choices(moves, [weights[move] for move in moves])[0])


async def lines_to_follow(store: Store, whose: str, start: Position, player: Color) -> int:
    """How many lines of the repertoire, or games of that name, the partner could follow."""
    if not whose:
        await (lines := store[REPERTOIRE]).load()
        games = (line.moves for line in lines.values.values() if line.side is player)
        return sum((each.variant, each.fen) == (start.variant, write_fen(start)) for each in games)
    positions = map(start.play, start.legal_moves) if start.turn is player else [start]
    return sum([sum((await _played_by(store, whose, each)).values()) for each in positions])


async def names_like(store: Store, text: str) -> list[str]:
    await (catalogue := catalogue_of(store)).catch_up()
    return [name for name, _games in players_like(catalogue, text, _NAMES_OFFERED)]


async def _repertoire(store: Store, side: Color) -> dict[Position, list[Move]]:
    await (lines := store[REPERTOIRE]).load()
    return moves_by_position(lines.values.values(), side)


async def _played_by(store: Store, name: str, position: Position) -> dict[Move, int]:
    await (catalogue := catalogue_of(store)).catch_up()
    found = await explore(catalogue, position, to_move_in(GameFilter(player=name), position), 0)
    return {move: results.games for move, results in found.moves.items()}
