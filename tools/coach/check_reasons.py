"""Whether the coach's reasons tell a worse move from a better one, with the scores hidden.

PYTHONPATH=py python3 -m tools.coach.check_reasons pairs.jsonl

Each pair from `tools.coach.pairs` is assessed twice: as it is, and with its two scores swapped. A
reason that holds is given against the worse move, and seldom against the better one.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from shashki.cli.arguments import add_variant
from shashki.coach.assessment import Evidence, assess
from shashki.coach.coach import RATING_NODES
from shashki.coach.reasons import Comparison
from shashki.engine import Engine, Limits, Line, finish
from shashki.engine.lines import line_of
from shashki.notation import parse_fen, parse_move
from shashki.rules import Game
from tools.coach.pairs import MovePair, read_pairs

#: What a rating spends on its two moves side by side.
_NODES = RATING_NODES * 9 // 20
#: A proof is a score, so it is hidden too.
_UNPROVEN = 300


@dataclass
class ReasonCounts:
    """Each pair of counters is for the worse move, then for the better one."""

    pairs: int = 0
    given: tuple[Counter[str], ...] = field(default_factory=lambda: (Counter(), Counter()))
    #: The differences that are on the board, whether or not the evaluation minds them.
    seen: tuple[Counter[str], ...] = field(default_factory=lambda: (Counter(), Counter()))


def _lines(engine: Engine, game: Game, pair: MovePair, nodes: int) -> list[Line]:
    moves = [parse_move(text, game.position) for text in (pair.better, pair.worse)]
    report = finish(engine.fork().search(game, Limits(nodes=nodes), lines=2, only=moves))
    return sorted(report.lines, key=lambda line: moves.index(line.moves[0]))


def count_reasons(engine: Engine, pairs: Iterable[MovePair], nodes: int = _NODES) -> ReasonCounts:
    counts = ReasonCounts()
    for pair in pairs:
        counts.pairs += 1
        game = Game(parse_fen(pair.fen, engine.variant))
        lines = _lines(engine, game, pair, nodes)
        scores = [max(-_UNPROVEN, min(score, _UNPROVEN)) for score in pair.scores]
        for blamed, order in enumerate((lines, lines[::-1])):
            best, played = map(line_of, (line.moves for line in order), scores)
            if reason := assess(game, Evidence(best, played), engine.evaluate).reason:
                counts.given[blamed][reason] += 1
            lasting = Comparison(game.position, best.moves, played.moves, engine.evaluate).lasting()
            counts.seen[blamed].update({each[0].difference.flaw for each in lasting})
    return counts


def _cell(worse: int, better: int) -> str:
    return f"{worse} : {better}, {worse / (worse + better):.0%}" if worse + better else ""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument(
        "--odd", action="store_true", help="leave out the even games, used in tuning"
    )
    add_variant(parser)
    arguments = parser.parse_args()
    pairs = [pair for pair in read_pairs(arguments.pairs) if pair.game % 2 or not arguments.odd]
    counts = count_reasons(Engine(arguments.variant), tqdm(pairs, "pairs", disable=None))
    print("| reason | against the worse move : the better | on the board alone |\n|---|---|---|")
    for reason, _count in sum(counts.given, Counter[str]()).most_common():
        given, seen = (_cell(*(c[reason] for c in each)) for each in (counts.given, counts.seen))
        print(f"| `{reason}` | {given} | {seen} |")
    given, seen = (_cell(*(c.total() for c in each)) for each in (counts.given, counts.seen))
    print(f"| all | {given} | {seen} |")
    explained = counts.given[0].total()
    print(f"{explained} of {counts.pairs} pairs are explained: {explained / counts.pairs:.1%}")


if __name__ == "__main__":
    main()
