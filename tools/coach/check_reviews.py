"""Check reviews of decisive games: python -m tools.coach.check_reviews FILE

Each review's graph must agree with its ratings, and show where the game was lost.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from pathlib import Path
from time import process_time

from tqdm import tqdm

from shashki.coach import Coach, Rating, Review, review
from shashki.coach.coach import RATING_NODES
from shashki.coach.review_plan import for_white
from shashki.engine import Engine, finish
from shashki.notation import read_pdn
from shashki.rules import Color

_LOSERS = {"1-0": Color.BLACK, "0-1": Color.WHITE}
_SOUND = (Rating.FORCED, Rating.BEST, Rating.GOOD)
_DROP, _LOSING = 0.1, 0.25


def unmarked_drops(reviewed: Review) -> list[int]:
    """The plies at which the graph falls for the mover although the move is called sound."""
    return [
        move.ply
        for move, before, after in zip(
            reviewed.moves, reviewed.graph[:-1], reviewed.graph[1:], strict=True
        )
        if move.rating in _SOUND
        and for_white(before, move.side) - for_white(after, move.side) >= _DROP
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, help="only the first so many decisive ones")
    parser.add_argument("--nodes", type=int, default=RATING_NODES)
    arguments, coach, found = parser.parse_args(), Coach(Engine()), Counter[str]()
    records = (each for each in read_pdn(arguments.file.read_bytes()) if each.result in _LOSERS)
    began = process_time()
    for record in tqdm(list(islice(records, arguments.games)), "games", disable=None):
        loser = _LOSERS[record.result]
        reviewed = finish(review(coach, record.game(), nodes=arguments.nodes))
        turns = [reviewed.moves[ply - 1] for ply in reviewed.turning_points]
        found["games"] += 1
        found["plies"] += len(reviewed.moves)
        found["unmarked drops"] += len(unmarked_drops(reviewed))
        found["games that end with the loser losing"] += (
            for_white(reviewed.graph[-1], loser) <= _LOSING
        )
        found["games with a turning point of the loser"] += any(m.side is loser for m in turns)
        found["games with a mistake of the loser"] += bool(reviewed.mistakes(loser))
        found.update(move.rating.value for move in reviewed.moves)
    for name, count in found.items():
        print(f"{name}: {count:,}")
    print(f"seconds for 60 plies: {60 * (process_time() - began) / max(found['plies'], 1):.1f}")
    if found["unmarked drops"]:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
