"""Play each rung of the ladder against the one below it: python -m tools.engine.check_ladder

The first meets a random mover. Each plays in its style, and nobody resigns. Master gets nodes
instead of seconds, so that the result does not depend on the machine, and is played by the compiled
search, which takes minutes and not hours. From Strong up, the tables end a game that they settle.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable
from itertools import count
from random import Random

from shashki.cli.arguments import add_variant
from shashki.engine import Engine, Level, Limits, finish
from shashki.engine.engine import DATA
from shashki.engine.opponent import opponent_move
from shashki.engine.tactics import pieces_won
from shashki.ladder import LADDER
from shashki.rules import Game, Variant
from tools.engine.compare_weights import compiled_player
from tools.engine.match import Player, Score, play_match, random_openings

#: What Master searches in its two seconds in a desktop browser.
_MASTER_NODES = 140_000
_LEAST, _MOST = 0.62, 0.9
_SECOND_LOOK = Limits(nodes=3_000)
#: A piece given up at less cost than this is a sacrifice, or was lost anyway.
_HUNG = 80
#: At a score beyond this the game is decided, and a piece no longer matters.
_DECIDED = 200


def rung_player(variant: Variant, level: str, strength: float) -> Player:
    """A `level` that is no rung's name plays without a style."""
    engine, seeds = Engine(variant), count()
    return lambda game: finish(opponent_move(engine, game, level, strength, seed=next(seeds)))


def rung_score(
    variant: Variant,
    rung: int,
    games: int,
    record: Callable[[Game, bool], object] = lambda _game, _began: None,
) -> Score:
    random = Random(0)
    players: list[Player] = [lambda game: random.choice(game.position.legal_moves)]
    rungs = list(LADDER.items())[max(rung - 2, 0) : rung]
    players += [rung_player(variant, *each) for each in rungs]
    if rung == len(LADDER):
        players[-1] = compiled_player(variant, DATA, _MASTER_NODES)
    judge = Engine(variant) if rungs[-1][1] >= Level.STRONG.strength else None
    openings = random_openings(variant, (games + 1) // 2, seed=0)
    return play_match(players[-1], players[-2], openings, games, record, judge)


class HungPieces:
    """Counts the moves that lose a piece to a plain capture, in a game that is still open."""

    def __init__(self, variant: Variant) -> None:
        self._engine = Engine(variant)
        self.moves = self.hung = 0

    def add(self, game: Game, began: bool) -> None:
        for ply in range(not began, game.ply, 2):
            position, move = game.positions[ply], game.moves[ply]
            self.moves += 1
            won = pieces_won(position, move)
            if won < 0 and any(pieces_won(position, each) > won for each in position.legal_moves):
                best, played = (
                    finish(self._engine.search(game.until(ply), _SECOND_LOOK, only=only)).lines[0]
                    for only in (None, [move])
                )
                self.hung += abs(best.score) < _DECIDED and best.score - played.score >= _HUNG


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rungs", type=int, nargs="*", help="their numbers (default: all)")
    parser.add_argument("--games", type=int, default=200)
    add_variant(parser)
    arguments = parser.parse_args()
    outside = []
    for rung in arguments.rungs or range(1, len(LADDER) + 1):
        pieces = HungPieces(arguments.variant)
        score = rung_score(arguments.variant, rung, arguments.games, pieces.add)
        hung = f"hangs a piece in {pieces.hung} of {pieces.moves} moves"
        print(f"rung {rung}: {score}; {hung}", flush=True)
        if rung > 1 and not _LEAST <= sum(score.points) / arguments.games <= _MOST:
            outside.append(rung)
    if outside:
        raise SystemExit(f"outside {_LEAST:.0%} to {_MOST:.0%}: rungs {outside}")


if __name__ == "__main__":
    main()
