"""`shashki review`: the coach's review of each game in a file."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import cache

from shashki.cli.arguments import add_pdn_file, add_variant, open_file, whole_number
from shashki.coach import (
    Assessment,
    Coach,
    Combination,
    Motif,
    Pieces,
    Praise,
    Review,
    annotate,
    opening_of,
    review,
)
from shashki.coach.coach import RATING_NODES
from shashki.engine import Engine, finish
from shashki.notation import PdnGame, read_pdn, write_pdn
from shashki.rules import Color, Variant

_MOST_NODES = 1_000_000_000
#: What the side that plays a line does, beyond its counts.
_DEEDS = {
    Motif.TURKISH_STRIKE: " with a Turkish strike",
    Motif.KING_TRAP: ", trapping a king",
    Motif.BREAKTHROUGH: "breaks through to crown",
    Motif.SHUT_IN: "leaves no move",
}
_FAILINGS = {
    Motif.WRONG_CAPTURE: "The wrong capture.",
    Motif.THROWN_WIN: "The ending was won.",
    Motif.THROWN_DRAW: "The ending was drawn.",
}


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
    with open_file(arguments.file) as file:
        for number, record in enumerate(read_pdn(file, arguments.variant), 1):
            if record.error:
                failed = True
                print(f"shashki: {record.error}", file=sys.stderr)
                continue
            reviewed = finish(review(_coach(record.variant), record.game(), nodes=arguments.nodes))
            if arguments.json:
                lines = [json.dumps(_facts(number, move)) for move in reviewed.moves]
            elif arguments.pdn:
                lines = [write_pdn(annotate(record, reviewed, _words))]
            else:
                lines = list(_report(number, record, reviewed))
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
        "loss": round(move.loss, 3),
        "refutation": move.refutation.moves if move.refutation else [],
        "praise": move.praise,
    }


def _report(number: int, record: PdnGame, reviewed: Review) -> Iterator[str]:
    players = " - ".join(record.tags.get(side) or "?" for side in ("White", "Black"))
    yield "".join(filter(str.isprintable, f"Game {number}: {players}, {record.result}"))
    if opening := opening_of(record.game()):
        yield f"Opening: {opening.russian_name}"
    for before, move in zip(record.end.path(), reviewed.moves, strict=False):
        label = f"{record.move_number(before)}{'.' if move.side is Color.WHITE else '...'}"
        turning = "Turning point." if move.ply in reviewed.turning_points else ""
        yield f"{label:>6} {move.move:<12} {move.rating:<10} {_words(move)} {turning}".rstrip()
    white, black = (
        "no choice to judge" if accuracy is None else f"{accuracy:.0f}%"
        for accuracy in (reviewed.white_accuracy, reviewed.black_accuracy)
    )
    yield f"Accuracy: White {white}, Black {black}\n"


def _words(move: Assessment) -> str:
    if move.praise is Praise.FOUND_SHOT:
        return f"A shot: {_line(move.best)}."
    if move.praise is Praise.ONLY_MOVE:
        return "The only good move."
    said = [_FAILINGS[motif] for motif in move.motifs if motif in _FAILINGS]
    if move.refutation and move.refutation.motifs:
        said.append(f"Now {_line(move.refutation)}.")
    if Motif.MISSED_SHOT in move.motifs or Motif.MISSED_GAIN in move.motifs:
        said.append(f"Missed: {_line(move.best)}.")
    elif said or move.refutation:
        said.append(f"Better was {move.best_move}.")
    return " ".join(said)


def _line(line: Combination) -> str:
    deeds = [f"gives {_count(line.given)}"] if line.given.total else []
    if line.taken.total:
        how = [_DEEDS[m] for m in line.motifs if m in (Motif.TURKISH_STRIKE, Motif.KING_TRAP)]
        deeds.append(f"takes {_count(line.taken)}{''.join(how[:1])}")
    deeds += [_DEEDS[m] for m in (Motif.BREAKTHROUGH, Motif.SHUT_IN) if m in line.motifs]
    return f"{line.side.value.capitalize()} {' and '.join(deeds)} ({' '.join(line.moves)})"


def _count(pieces: Pieces) -> str:
    kinds = ((pieces.men, "man", "men"), (pieces.kings, "king", "kings"))
    return " and ".join(f"{n} {one if n == 1 else many}" for n, one, many in kinds if n)
