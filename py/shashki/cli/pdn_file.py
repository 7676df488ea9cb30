"""The file of games that a command reads, and what the reader has to say of it."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from shashki.cli.arguments import add_encoding
from shashki.notation import PdnGame, read_pdn


def add_pdn_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a PDN file, or - for standard input")
    add_encoding(parser)


def games_of(arguments: Namespace) -> Iterator[PdnGame]:
    """Each game, after a line on standard error for its fault and for all that was left out."""
    name = arguments.file
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        for number, game in enumerate(
            read_pdn(file, arguments.variant, encoding=arguments.encoding), 1
        ):
            for note in [str(game.error)] if game.error else _notes(number, game):
                print(f"shashki: {note}", file=sys.stderr)
            yield game


def _notes(number: int, game: PdnGame) -> Iterator[str]:
    for each in game.left_out:
        what = "not decoded (try --encoding)" if "\ufffd" in each.text else "left out"
        yield f"game {number}, line {each.line}: {what}: {each.text}"
    if game.turn_assumed:
        yield f"game {number} names no side to move, and was read with White to move"
