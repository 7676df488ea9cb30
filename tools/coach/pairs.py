"""Pairs of quiet moves from games, of which a long search finds one plainly worse.

PYTHONPATH=py python3 -m tools.coach.pairs pairs.jsonl --pdn games.pdn
"""

from __future__ import annotations

import json
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from shashki.cli.arguments import add_variant
from shashki.engine import Engine
from shashki.engine.score import expected_result
from shashki.notation import read_pdn, write_fen
from shashki.rules import Game, Move, Position
from shashki.serialise import Serialisable
from tools.coach.careless import careless_game

if TYPE_CHECKING:
    from tools.coach.judge import Judge

#: How much of the expected result the worse move gives up.
_LEAST, _MOST = 0.09, 0.25
#: Nodes for every move, and for each move of a pair.
_GLANCE, _LOOK = 6_000, 120_000
#: A glance may be out by this much.
_SLACK = 0.02
_FEW = 5


@dataclass(frozen=True)
class MovePair(Serialisable):
    #: The game's place in its file, from 0.
    game: int
    fen: str
    better: str
    worse: str
    #: The judge's scores for them.
    scores: tuple[int, int]


def read_pairs(file: Path) -> list[MovePair]:
    lines = file.read_text().splitlines() if file.exists() else []
    return [MovePair.from_dict(json.loads(line)) for line in lines]


def _pair(judge: Judge, number: int, position: Position) -> MovePair | None:
    """The best move, and one by lot of those that are worse by enough."""

    def gap(best: int, other: int) -> float:
        return expected_result(best) - expected_result(other)

    def weigh(move: Move, nodes: int) -> int:
        return -judge.score(position.play(move), nodes)

    glance = {move: weigh(move, _GLANCE) for move in position.legal_moves}
    best = max(glance, key=glance.__getitem__)
    near = [m for m in glance if _LEAST - _SLACK <= gap(glance[best], glance[m]) <= _MOST + _SLACK]
    if not near:
        return None
    fen, score = write_fen(position), weigh(best, _LOOK)
    for move in Random(fen).sample(near, min(len(near), 2)):
        if _LEAST <= gap(score, other := weigh(move, _LOOK)) <= _MOST:
            return MovePair(number, fen, str(best), str(move), (score, other))
    return None


def _choices(games: Iterable[Game]) -> Iterator[list[Position]]:
    """For each game, its new positions in which there is a choice of moves that take nothing."""
    seen: set[Position] = set()
    for game in games:
        new = [position for position in dict.fromkeys(game.positions) if position not in seen]
        seen.update(new)
        yield list(filter(_is_quiet_choice, new))


def _is_quiet_choice(position: Position) -> bool:
    moves, pieces = position.legal_moves, (position.white | position.black).bit_count()
    return len(moves) > 1 and not moves[0].captured and pieces > _FEW


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="a run goes on after the last game in this file")
    parser.add_argument("--pdn", type=Path, help="without it, the games are between amateurs")
    parser.add_argument("--games", type=int, default=70)
    add_variant(parser)
    arguments = parser.parse_args()
    # Imported here, since reading pairs needs no Numba.
    from tools.coach.judge import Judge

    variant, done = (
        arguments.variant,
        max((p.game for p in read_pairs(arguments.pairs)), default=-1),
    )
    games = (careless_game(Engine(variant), seed, "amateur") for seed in count())
    if arguments.pdn:
        games = (record.game() for record in read_pdn(arguments.pdn.read_bytes(), variant))
    judge = Judge(variant)
    with arguments.pairs.open("a") as output:
        for number, positions in enumerate(islice(_choices(games), arguments.games)):
            pairs = filter(
                None, (_pair(judge, number, each) for each in positions if number > done)
            )
            output.writelines([f"{json.dumps(pair.to_dict())}\n" for pair in pairs])
            output.flush()


if __name__ == "__main__":
    main()
