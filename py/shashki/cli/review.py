"""`shashki review`: the coach's review of each game in a file."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from functools import cache

from shashki.cli.arguments import add_variant, whole_number
from shashki.cli.pdn_file import add_pdn_file, games_of
from shashki.cli.review_text import comment, report
from shashki.coach import Assessment, Coach, annotate, review
from shashki.coach.coach import RATING_NODES
from shashki.engine import Engine, finish
from shashki.notation import write_pdn
from shashki.rules import Variant

_MOST_NODES = 1_000_000_000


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
    add_variant(parser)


def run(arguments: Namespace) -> int:
    failed = False
    for number, record in enumerate(games_of(arguments), 1):
        if record.error:
            failed = True
            continue
        reviewed = finish(review(_coach(record.variant), record.game(), nodes=arguments.nodes))
        if arguments.json:
            lines = [json.dumps(_facts(number, move)) for move in reviewed.moves]
        elif arguments.pdn:
            lines = [write_pdn(annotate(record, reviewed, comment))]
        else:
            lines = list(report(number, record, reviewed))
        print("".join(f"{line}\n" for line in lines), end="", flush=True)
    return int(failed)


@cache
def _coach(variant: Variant) -> Coach:
    return Coach(Engine(variant))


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
    }
