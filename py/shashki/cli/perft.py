"""`shashki perft`: the number of move sequences of a given length."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from shashki.cli.arguments import add_variant, whole_number
from shashki.notation import parse_fen
from shashki.rules import Position, perft

_DEEPEST = 30


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("depth", metavar="DEPTH", type=whole_number(0, _DEEPEST), help="in plies")
    parser.add_argument("--fen", help="the position to count from (default: the start)")
    add_variant(parser)


def run(arguments: Namespace) -> int:
    fen, variant = arguments.fen, arguments.variant
    position = Position.start(variant) if fen is None else parse_fen(fen, variant)
    print(perft(position, arguments.depth))
    return 0
