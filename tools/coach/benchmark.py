"""How often the coach's ratings agree with a search 30 times longer.

Run from the root of the checkout:

    PYTHONPATH=py python3 -m tools.coach.benchmark judged.jsonl --seed 2

The judge's verdicts are added to the file one by one, so a run can be taken up again, and the
coach can be scored anew without judging anew.
"""

from __future__ import annotations

import argparse
import json
from itertools import islice
from pathlib import Path

from shashki.coach import Coach
from shashki.coach.coach import RATING_NODES
from shashki.engine import Engine, finish
from tools.coach.cases import DEEP_SHOT, Case, judge, sample

#: A sound move gives up less than this of the expected result.
_SOUND = 0.03
#: In hundredths of a man. A man that is given for more compensation than this is not lost.
_HALF_A_MAN = 50
#: A game is lost when its expected result falls from the first of these to the second.
_ALIVE, _LOST = 0.35, 0.1


def is_sound(case: Case) -> bool:
    return case.best.expected - case.played.expected < _SOUND


def is_losing(case: Case) -> bool:
    """Whether the move loses a man or the game, and is not sound for all that."""
    best, played = case.best, case.played
    man = played.pieces < min(0, best.pieces) and best.score - played.score >= _HALF_A_MAN
    game = best.expected >= _ALIVE and played.expected <= _LOST
    return (man or game) and not is_sound(case)


def read_cases(file: Path) -> list[Case]:
    lines = file.read_text().splitlines() if file.exists() else []
    return [Case.from_dict(json.loads(line)) for line in lines]


def _judge_more(file: Path, seed: int, total: int, nodes: int) -> None:
    engine, done = Engine(), len(read_cases(file))
    if done < total:
        with file.open("a") as output:
            for game in islice(sample(seed), done, total):
                print(json.dumps(judge(engine, game, nodes).to_dict()), file=output, flush=True)


def _score(cases: list[Case], nodes: int) -> None:
    coach = Coach(Engine())

    def called_error(case: Case) -> bool:
        coach.reset()
        return finish(coach.rate(*case.setting(), nodes=nodes)).rating.is_error

    losing = {case: called_error(case) for case in cases if is_losing(case)}
    groups = {
        "losing": list(losing.values()),
        "losing to a deep shot": [
            called for case, called in losing.items() if (case.shot_depth or 0) >= DEEP_SHOT
        ],
        "sound": [called_error(case) for case in cases if is_sound(case)],
    }
    print(f"{len(cases)} moves. Called a mistake or a blunder, at {nodes} nodes:")
    for name, calls in groups.items():
        print(f"  {name}: {sum(calls)} of {len(calls)} ({sum(calls) / max(len(calls), 1):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the coach against a longer search.")
    parser.add_argument("file", type=Path, help="where the judged moves are kept")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--moves", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=RATING_NODES, help="the coach's search")
    parser.add_argument("--factor", type=int, default=30, help="how much longer the judge looks")
    arguments = parser.parse_args()
    _judge_more(arguments.file, arguments.seed, arguments.moves, arguments.nodes * arguments.factor)
    _score(read_cases(arguments.file), arguments.nodes)


if __name__ == "__main__":
    main()
