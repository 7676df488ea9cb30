"""`shashki explore`: the moves that a file's games play in a position."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict
from functools import cache

from shashki.cli.arguments import add_variant
from shashki.cli.pdn_file import add_pdn_file, games_of
from shashki.notation import NotationError, parse_fen
from shashki.rules import VARIANTS, Move, Position, Variant
from shashki.store.catalogue.names import is_named
from shashki.store.catalogue.queries import Results, by_popularity


def configure(parser: ArgumentParser) -> None:
    add_pdn_file(parser)
    parser.add_argument("--fen", help="the position (default: the start)")
    parser.add_argument("--player", metavar="NAME", help="only games where NAME is to move there")
    parser.add_argument("--json", action="store_true", help="print each move as one line of JSON")
    add_variant(parser)


def run(arguments: Namespace) -> int:
    """The file's GameType overrides `--variant`, but games of two variants are never added up."""
    position_in = cache(lambda variant: _position(arguments.fen, variant))
    if not any(map(position_in, VARIANTS.values())):
        parse_fen(arguments.fen, arguments.variant)
    counts: dict[Variant, dict[Move, Results]] = {}
    failed = False
    for game in games_of(arguments):
        if game.error:
            failed = True
        elif position := position_in(game.variant):
            moves = counts.setdefault(game.variant, defaultdict(Results))
            name = game.tags.get(position.turn.value.capitalize(), "")
            if arguments.player is None or is_named(name, arguments.player):
                line = game.root.main_line()
                played = {n.move for n in line if n.parent and n.parent.position == position}
                for move in filter(None, played):
                    moves[move].add(game.result)
    if not counts and arguments.fen:
        parse_fen(arguments.fen, arguments.variant)
    variant = arguments.variant if arguments.variant in counts else next(iter(counts), None)
    for other in counts.keys() - {variant}:
        print(f"shashki: the {other.name} games need --variant {other.name}", file=sys.stderr)
    _print(by_popularity(counts[variant].items()) if variant else {}, as_json=arguments.json)
    return int(failed)


def _position(fen: str | None, variant: Variant) -> Position | None:
    with suppress(NotationError):
        return Position.start(variant) if fen is None else parse_fen(fen, variant)
    return None


def _print(moves: dict[Move, Results], *, as_json: bool) -> None:
    row = "{move:<14}{games:>8}{white:>8}{draws:>8}{black:>8}"
    if not as_json:
        heads = {name: name for name in ("move", "games", "white", "draws", "black")}
        print(row.format(**heads) if moves else "No game has a move in this position.")
    for move, results in moves.items():
        fields = {"move": str(move), **asdict(results)}
        print(json.dumps(fields) if as_json else row.format(**fields))
