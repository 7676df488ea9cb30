"""Moves from games of the lower levels, and a long search's verdict on each."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from shashki.coach.plain_data import Fact
from shashki.coach.play import Play
from shashki.engine import Engine, Level, Limits, Line, finish
from shashki.notation import parse_move
from shashki.rules import Game, Move, Position
from tools.coach.shots import shot_depth

DEEP_SHOT = 3
#: One case in this many is a move that allows a deep shot. The others are taken as they come.
_DEEP_EVERY = 4
_PLAIN_CASES_A_GAME = 3


@dataclass(frozen=True)
class Verdict(Fact):
    """The judge's view of one move, for the side that makes it."""

    line: tuple[str, ...]
    score: int
    expected: float
    #: Pieces taken less pieces given, over the whole line.
    pieces: int


@dataclass(frozen=True)
class Case(Fact):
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


def judge(engine: Engine, game: Game, nodes: int) -> Case:
    """Half the nodes find the best move. The rest set the played one beside it."""
    engine.reset()
    before, move = game.until(game.ply - 1), game.moves[-1]
    favourite = finish(engine.search(before, Limits(nodes=nodes // 2))).lines[0].moves[0]
    rivals = None if favourite == move else (favourite, move)
    lines = finish(engine.search(before, Limits(nodes=nodes // 2), lines=2, only=rivals)).lines
    if all(line.moves[0] != move for line in lines):
        lines += finish(engine.search(before, Limits(nodes=nodes // 2), only=[move])).lines

    def verdict(line: Line) -> Verdict:
        pieces = Play.of(before.position, line.moves).pieces_won
        return Verdict(tuple(map(str, line.moves)), line.score, line.expected, pieces)

    played = next(line for line in lines if line.moves[0] == move)
    moves = tuple(map(str, game.moves))
    return Case(moves, shot_depth(game.position), verdict(lines[0]), verdict(played))


def _play(engine: Engine, rng: random.Random) -> Game:
    levels = [rng.choice([Level.NOVICE, Level.AMATEUR]) for _ in range(2)]
    game, seed = Game(), rng.getrandbits(32)
    while not game.outcome:
        game.push(finish(engine.choose(game, levels[game.ply % 2].strength, seed=seed)))
    return game


def _choices(game: Game) -> Iterator[Game]:
    """The game up to each move that was a choice, made with the sides within a piece."""
    for ply, position in enumerate(game.positions[:-1]):
        lead = position.white.bit_count() - position.black.bit_count()
        if len(position.legal_moves) > 1 and abs(lead) <= 1:
            yield game.until(ply + 1)


def _allows_deep_shot(game: Game) -> bool:
    """Whether the last move, taking nothing, allows a deep shot that another move would not."""
    if game.moves[-1].captured or (shot_depth(game.position) or 0) < DEEP_SHOT:
        return False
    before = game.positions[-2]
    return any(shot_depth(before.play(move)) is None for move in before.legal_moves)
