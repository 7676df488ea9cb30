"""Time the PDN reader on 1,000 and on 10,000 games, against playing the same moves bare.

Run from the root of the checkout: `PYTHONPATH=py python3 -m tools.notation_speed`.
"""

from __future__ import annotations

import random
import time

from shashki.notation import PdnGame, read_pdn, write_pdn
from shashki.rules import Game

_DISTINCT_GAMES = 1000


def _random_game(rng: random.Random) -> Game:
    game = Game()
    while not game.outcome:
        game.push(rng.choice(game.position.legal_moves))
    return game


def main() -> None:
    rng = random.Random(1)
    games = [_random_game(rng) for _ in range(_DISTINCT_GAMES)]
    tags = {"Event": "Первенство клуба", "White": "Иванов", "Black": "Петров"}
    text = "".join(write_pdn(PdnGame.from_game(game, tags)) + "\n" for game in games)
    print(f"{sum(game.ply for game in games) / len(games):.0f} plies a game")
    for copies in (1, 10):
        started = time.process_time()
        count = sum(not game.error for game in read_pdn(text.encode("cp1251") * copies))
        reading = time.process_time() - started
        started = time.process_time()
        for game in games * copies:
            Game(game.start, game.moves)
        replaying = time.process_time() - started
        print(f"{count} games read in {reading:.2f} s, {reading / replaying:.2f}× a bare replay")


if __name__ == "__main__":
    main()
