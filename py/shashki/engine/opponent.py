"""The move of one of the ladder's opponents, with its style and its favourite openings."""

from __future__ import annotations

from collections.abc import Generator
from functools import cache
from random import Random

from shashki.characters import CHARACTERS, Character
from shashki.engine.engine import Engine
from shashki.engine.levels import Level, liking_weight
from shashki.engine.styles import likings
from shashki.openings import OPENINGS
from shashki.rules import Game, Move, Position

#: The chance that it stays in a favourite opening, at each move.
_LOYALTY = 0.85


def opponent_move(
    engine: Engine,
    game: Game,
    level: str,
    strength: float,
    *,
    seed: int,
    clock: tuple[float, float] | None = None,
    seconds: float | None = None,
    book: bool = True,
) -> Generator[None, None, Move]:
    """`Engine.choose` for a name in `CHARACTERS`. Any other name plays plainly."""
    character = CHARACTERS.get(level)
    if character and book and (move := _opening_move(engine, game, character, strength, seed)):
        return move
    style = character.style if character else None
    return (
        yield from engine.choose(
            game, strength, seed=seed, clock=clock, seconds=seconds, book=book, style=style
        )
    )


def _opening_move(
    engine: Engine, game: Game, character: Character, strength: float, seed: int
) -> Move | None:
    """Master shows its character only among the moves of its book, so it loses no strength."""
    position = game.position
    random = Random(f"opening {seed} {position.raw}")
    favourites = _favourite_moves(character).get(position, []) * (random.random() < _LOYALTY)
    if strength < Level.MASTER.strength:
        return random.choice(favourites) if favourites else None
    if not engine.plays_from_book(position):
        return None
    shares = {each.move: each.share for each in engine.book_moves(position) if each.share}
    moves = [move for move in favourites if move in shares] or list(shares)
    liked = likings(character.style, game, moves)
    return random.choices(moves, [shares[move] * liking_weight(liked[move]) for move in moves])[0]


@cache
def _favourite_moves(character: Character) -> dict[Position, list[Move]]:
    known: dict[Position, list[Move]] = {}
    for game in (each.game() for each in OPENINGS if each.id in character.openings):
        for position, move in zip(game.positions, game.moves, strict=False):
            known.setdefault(position, []).append(move)
    return known
