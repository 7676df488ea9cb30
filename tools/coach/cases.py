"""Moves from games of the lower levels, and a long search's verdict on each."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from shashki.engine import Engine, Level, finish
from shashki.notation import parse_move
from shashki.rules import Game, Move, Position
from shashki.serialise import Serialisable
from tools.coach.shots import shot_depth

DEEP_SHOT = 3
#: One case in this many is a move that allows a deep shot. The others are taken as they come.
_DEEP_EVERY = 4
_PLAIN_CASES_A_GAME = 3
_FEW = 5


@dataclass(frozen=True)
class Verdict(Serialisable):
    """The judge's view of one move, for the side that makes it."""

    score: int
    expected: float
    #: Pieces taken less pieces given, over the next moves of best play.
    pieces: int


@dataclass(frozen=True)
class Case(Serialisable):
    #: From the start. The last is the move in question.
    moves: tuple[str, ...]
    #: In how many moves the opponent can now win a piece by force, if it can.
    shot_depth: int | None
    best: Verdict
    played: Verdict

    def setting(self) -> tuple[Game, Move]:
        game = Game()
        for text in self.moves:
            game.push(parse_move(text, game.position))
        return game, game.pop()


def sample(seed: int) -> Iterator[Game]:
    """Endless games, each cut after a move to judge. No position comes twice."""
    rng, engine = random.Random(seed), Engine()
    deep: list[Game] = []
    plain: list[Game] = []
    seen: set[Position] = set()
    for index in count():
        wanted = deep if index % _DEEP_EVERY == 0 else plain
        while not wanted:
            cuts = [cut for cut in _choices(_play(engine, rng)) if cut.position not in seen]
            if wanted is deep:
                chosen = [cut for cut in cuts if _allows_deep_shot(cut)][:1]
            else:
                chosen = rng.sample(cuts, min(len(cuts), _PLAIN_CASES_A_GAME))
            seen.update(cut.position for cut in chosen)
            wanted += chosen
        yield wanted.pop()


def _play(engine: Engine, rng: random.Random) -> Game:
    levels = [rng.choice([Level.NOVICE, Level.AMATEUR]) for _ in range(2)]
    game, seed = Game(), rng.getrandbits(32)
    while not game.outcome:
        game.push(finish(engine.choose(game, levels[game.ply % 2].strength, seed=seed)))
    return game


def _choices(game: Game) -> Iterator[Game]:
    """The game up to each move that was a choice, made with the sides within a piece.

    The last few pieces are left out: there the tables and the draw counts decide, not a search.
    """
    for ply, position in enumerate(game.positions[:-1]):
        white, black = position.white.bit_count(), position.black.bit_count()
        if len(position.legal_moves) > 1 and abs(white - black) <= 1 and white + black > _FEW:
            yield game.until(ply + 1)


def _allows_deep_shot(game: Game) -> bool:
    """Whether the last move, taking nothing, allows a deep shot that another move would not."""
    if game.moves[-1].captured or (shot_depth(game.position) or 0) < DEEP_SHOT:
        return False
    before = game.positions[-2]
    return any(shot_depth(before.play(move)) is None for move in before.legal_moves)
