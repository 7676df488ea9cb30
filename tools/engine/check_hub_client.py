"""Play whole games with pydraughts as the Hub client: python -m tools.engine.check_hub_client

The client's own board judges every move, so a move that it reads differently raises an error.
pydraughts and py-draughts share an import name, so this needs an environment of its own.
"""

from __future__ import annotations

import sys
from importlib import import_module
from itertools import cycle
from random import Random

from shashki.engine import Level

_LIMITS: tuple[dict[str, float], ...] = (
    {"movetime": 0.02},
    {"depth": 3},
    {"time": 1, "inc": 0.1},
    {"nodes": 500},
)
_MOST_PLIES = 120


def main() -> None:
    draughts, hub = import_module("draughts"), import_module("draughts.engine")
    random, limits = Random(1), cycle(_LIMITS)
    command = [sys.executable, "-m", "shashki", "hub"]
    for level in Level:
        for side in (draughts.WHITE, draughts.BLACK):
            engine, board = hub.HubEngine(list(command)), draughts.Board("russian")
            engine.configure({"variant": "russian", "level": level.value})
            engine.init()
            while not board.is_over() and len(board.move_stack) < _MOST_PLIES:
                if board.turn == side:
                    board.push(engine.play(board, hub.Limit(**next(limits)), False).move)
                else:
                    board.push(random.choice(board.legal_moves()))
            engine.quit()
            engine.p.communicate()
            result = "won" if board.winner() == side else "did not win"
            print(f"{level.value} {result} against random moves in {len(board.move_stack)} plies")


if __name__ == "__main__":
    main()
