"""`shashki pdn`: a file's games, written again or reported on."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace

from shashki.cli.arguments import add_variant
from shashki.cli.pdn_file import add_pdn_file, games_of
from shashki.notation import PdnGame, write_fen, write_pdn


def configure(parser: ArgumentParser) -> None:
    add_pdn_file(parser)
    parser.add_argument("--json", action="store_true", help="report on each game in one line")
    add_variant(parser)


def run(arguments: Namespace) -> int:
    failed, separator = False, ""
    for number, game in enumerate(games_of(arguments), 1):
        failed |= bool(game.error)
        if game.variant_guessed:
            note = f"game {number} names no variant, and was read as {game.variant.name}"
            print(f"shashki: {note}", file=sys.stderr)
        if arguments.json:
            print(json.dumps(_report(game), ensure_ascii=False))
        elif not game.error:
            sys.stdout.write(separator + write_pdn(game))
            separator = "\n"
    return int(failed)


def _report(record: PdnGame) -> dict[str, object]:
    game = record.game()
    return {
        "tags": record.tags,
        "plies": game.ply,
        "fen": write_fen(game.position),
        "ended": game.outcome and {"ply": game.outcome.ply, "reason": game.outcome.reason.value},
        "error": record.error and str(record.error),
        "variant": game.variant.name,
        "result": record.result,
        "turn_assumed": record.turn_assumed,
        "left_out": [vars(each) for each in record.left_out],
    }
