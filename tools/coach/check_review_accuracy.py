"""How well reviews agree with a far longer search of each move.

    shashki review games.pdn --json > review.jsonl
    PYTHONPATH=py python3 -m tools.coach.check_review_accuracy games.pdn review.jsonl ...

It reads only the command's output, so reviews by other versions can be scored in the same run.
"""

from __future__ import annotations

import json
from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from shashki.coach import Rating
from shashki.coach.rating import BLUNDER, MISTAKE
from shashki.notation import read_pdn
from tools.coach.judge import Judge

_NODES = 400_000
_SOUND = 0.03
#: The judge knows no draw counts, and no five-piece tables.
_FEW = 5


def _losses(games: Path, count: int) -> dict[tuple[int, int], float]:
    """What each move that was a choice gives up, by its game and its ply."""
    judge, losses = Judge(), {}
    records = list(read_pdn(games.read_bytes()))[:count]
    for number, record in enumerate(tqdm(records, "games", disable=None), 1):
        for ply, (before, after) in enumerate(pairwise(record.game().positions), 1):
            if len(before.legal_moves) > 1 and (before.white | before.black).bit_count() > _FEW:
                best, played = judge.weigh(before, after, _NODES)
                losses[number, ply] = best.expected - played.expected
    return losses


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("reviews", type=Path, nargs="+")
    arguments = parser.parse_args()
    reviews = {
        file: {(m["game"], m["ply"]): m for m in map(json.loads, file.read_text().splitlines())}
        for file in arguments.reviews
    }
    losses = _losses(arguments.games, min(max(moves)[0] for moves in reviews.values()))
    groups = {
        "blunders": [key for key, loss in losses.items() if loss >= BLUNDER],
        "mistakes": [key for key, loss in losses.items() if MISTAKE <= loss < BLUNDER],
        "sound moves": [key for key, loss in losses.items() if loss < _SOUND],
    }
    for file, moves in reviews.items():
        error = fmean(abs(moves[key]["loss"] - loss) for key, loss in losses.items())
        print(f"{file}: a move's loss is out by {error:.4f} on average, over {len(losses)} moves")
        for name, keys in groups.items():
            called = sum(Rating(moves[key]["rating"]).is_error for key in keys)
            print(f"  the judge's {name} that it calls errors: {called} of {len(keys)}")


if __name__ == "__main__":
    main()
