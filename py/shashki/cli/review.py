"""`shashki review`: the coach's review of each game in a file."""

from __future__ import annotations

import json
import os
from argparse import ArgumentParser, Namespace
from contextlib import closing

from shashki.cli.arguments import add_variant, whole_number
from shashki.cli.pdn_file import add_pdn_file, games_of
from shashki.cli.review_pool import ReviewPool
from shashki.cli.review_text import comment, report
from shashki.coach import Assessment, annotate
from shashki.coach.coach import RATING_NODES
from shashki.notation import write_pdn

_MOST_NODES, _MOST_PROCESSES = 1_000_000_000, 61
#: One game has too little to share among more, and each takes its own memory.
_USUAL_PROCESSES = 8


def configure(parser: ArgumentParser) -> None:
    add_pdn_file(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one line a move")
    form.add_argument("--pdn", action="store_true", help="print the games as annotated PDN")
    parser.add_argument(
        "--nodes",
        type=whole_number(1, _MOST_NODES),
        default=RATING_NODES,
        metavar="N",
        help=f"positions to search for each move (default: {RATING_NODES})",
    )
    parser.add_argument(
        "--processes",
        type=whole_number(1, _MOST_PROCESSES),
        default=min(os.cpu_count() or 1, _USUAL_PROCESSES),
        metavar="N",
        help=f"any number gives the same review (default: one a core, up to {_USUAL_PROCESSES})",
    )
    add_variant(parser)


def run(arguments: Namespace) -> int:
    with closing(ReviewPool(arguments.processes)) as pool:
        return _print_reviews(arguments, pool)


def _print_reviews(arguments: Namespace, pool: ReviewPool) -> int:
    failed = False
    for number, record in enumerate(games_of(arguments), 1):
        if record.error:
            failed = True
            continue
        reviewed = pool.review(record.game(), arguments.nodes)
        if arguments.json:
            lines = [json.dumps(_facts(number, move)) for move in reviewed.moves]
        elif arguments.pdn:
            lines = [write_pdn(annotate(record, reviewed, comment))]
        else:
            lines = list(report(number, record, reviewed))
        print("".join(f"{line}\n" for line in lines), end="", flush=True)
    return int(failed)


def _facts(number: int, move: Assessment) -> dict[str, object]:
    return {
        "game": number,
        "ply": move.ply,
        "move": move.move,
        "rating": move.rating,
        "best": move.best_move,
        "motifs": move.motifs,
        "reason": move.reason,
        "loss": round(move.loss, 3),
        "refutation": move.refutation.moves if move.refutation else [],
        "praise": move.praise,
        "line": move.why.moves if move.rating.is_marked else [],
        "squares": move.why.squares,
    }
