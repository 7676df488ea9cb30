"""`shashki moves`: one line of legal moves for each line of FEN."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from io import BufferedReader
from typing import BinaryIO, cast

from shashki.cli.arguments import add_encoding, add_variant
from shashki.notation import NotationError, parse_fen, write_fen
from shashki.notation.decoding import Lines
from shashki.rules import Variant


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="add the position after each move")
    add_variant(parser)
    add_encoding(parser)


def run(arguments: Namespace) -> int:
    # Unbuffered, so that a line is answered before the next is sent.
    source = cast("BinaryIO", cast("BufferedReader", sys.stdin.buffer).raw)
    for line in filter(str.strip, Lines(source, arguments.encoding)):
        if arguments.json:
            print(json.dumps(_answer(line, arguments.variant), ensure_ascii=False), flush=True)
        else:
            print(*parse_fen(line, arguments.variant).legal_moves, flush=True)
    return 0


def _answer(fen: str, variant: Variant) -> dict[str, object]:
    try:
        position = parse_fen(fen, variant)
    except NotationError as error:
        return {"error": str(error)}
    after = {move: write_fen(position.play(move)) for move in position.legal_moves}
    return {"moves": [{"move": str(move), "fen": fen} for move, fen in after.items()]}
