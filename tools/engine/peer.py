"""A py-draughts engine on the Hub protocol: python -m tools.engine.peer SimpleEngine"""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any

from shashki.cli.hub_text import parse_line, parse_move, parse_position, write_move
from shashki.rules import RUSSIAN, VARIANTS, Color, Move, Position

_BOARDS = {
    "russian": "RussianBoard",
    "brazilian": "BrazilianBoard",
    "international": "StandardBoard",
}
_ANSWERS = {"hub": "wait", "init": "ready", "ping": "pong"}


def _best_move(draughts: Any, engine: Any, position: Position) -> Move:
    number = position.variant.board.numbered.index
    white, black = (
        ",".join(
            f"{'K' if piece.is_king else ''}{number(square) + 1}"
            for square, piece in position.pieces().items()
            if piece.color is color
        )
        for color in Color
    )
    board = getattr(draughts, _BOARDS[position.variant.name])
    move = engine.get_best_move(board.from_fen(f"{position.turn.name[0]}:W{white}:B{black}"))
    squares = [move.square_list[0], move.square_list[-1], *move.captured_list]
    return parse_move("x".join(str(int(square) + 1) for square in squares), position, from_a1=False)


def main() -> None:
    draughts = import_module("draughts")
    import_module("loguru").logger.remove()
    variant, position, seconds, engine = RUSSIAN, Position.start(), 0.1, None
    for line in sys.stdin:
        command, arguments = parse_line(line)
        if command in _ANSWERS:
            print(_ANSWERS[command], flush=True)
        elif command == "set-param" and arguments["name"] == "variant":
            variant = VARIANTS[arguments["value"]]
        elif command == "new-game":
            engine = None
        elif command == "pos":
            position = parse_position(arguments["pos"], variant)
            for text in arguments.get("moves", "").split():
                position = position.play(parse_move(text, position))
        elif command == "level":
            seconds = float(arguments["move-time"])
        elif command == "go":
            engine = engine or getattr(draughts, sys.argv[1])(depth_limit=60, time_limit=seconds)
            print(
                f"done move={write_move(_best_move(draughts, engine, position), variant)}",
                flush=True,
            )
        elif command == "quit":
            return


if __name__ == "__main__":
    main()
