"""Check that the computer resigns only lost games: python -m tools.engine.check_resigning

Neighbouring rungs play until one resigns. The compiled search then looks deeply at that position.
Unless it proves the loss, it plays the game out for both sides, and the resignation stands only if
the side that resigned goes on to lose.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, pairwise

from tqdm import tqdm

from shashki.cli.arguments import add_variant
from shashki.engine import Engine, Level, finish
from shashki.engine.engine import DATA
from shashki.engine.score import PROVEN
from shashki.ladder import LADDER
from shashki.notation import write_fen
from shashki.rules import Game, Position, Variant
from tools.coach.judge import Judge
from tools.engine.check_ladder import rung_player
from tools.engine.compare_weights import compiled_player
from tools.engine.match import Player

_MOST_WRONG = 0.01


def resignations(variant: Variant, counts: Counter[str]) -> Iterator[Game]:
    """Games from the usual start, each up to its resignation. `counts` tallies all games played."""
    engine = Engine(variant)
    # The decision is the same at every strength, so the dearer rungs are left out.
    rungs = [each for each in LADDER.items() if each[1] < Level.STRONG.strength][2:]
    pairs = list(pairwise((rung_player(variant, *each), each[1]) for each in rungs))
    for number in count():
        pair, game = pairs[number // 2 % len(pairs)], Game(Position.start(variant))
        while not game.outcome:
            player, strength = pair[(game.ply + number) % 2]
            if finish(engine.resigns(game, strength)):
                counts["resigned"] += 1
                yield game
                break
            game.push(player(game))
        else:
            # The side to move has lost, unless it is a draw.
            could_resign = pair[(game.ply + number) % 2][1] >= Level.NOVICE.strength
            counts["lost without resigning"] += bool(game.outcome.winner) and could_resign


def is_lost(game: Game, player: Player, tables: Engine) -> bool:
    """Whether the side to move loses when `player` plays both sides."""
    side, game = game.position.turn, game.until(game.ply)
    while not game.outcome:
        if verdict := tables.verdict(game):
            return verdict.result == (-1 if game.position.turn is side else 1)
        game.push(player(game))
    return game.outcome.winner is side.other


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--resignations", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="of the deep search")
    parser.add_argument("--play-nodes", type=int, default=100_000, help="a move, in playing out")
    add_variant(parser)
    arguments = parser.parse_args()
    variant, wanted, counts = arguments.variant, arguments.resignations, Counter[str]()
    if variant.no_move_wins:
        raise SystemExit("nobody resigns in giveaway")
    judge, tables = Judge(variant), Engine(variant)
    player = compiled_player(variant, DATA, arguments.play_nodes)
    for game in tqdm(islice(resignations(variant, counts), wanted), total=wanted, mininterval=5):
        if judge.score(game.position, arguments.nodes) < -PROVEN:
            counts["proven lost"] += 1
        elif is_lost(game, player, tables):
            counts["lost when played out"] += 1
        else:
            counts["not lost"] += 1
            print("not lost:", write_fen(game.position), flush=True)
    for name in (
        "resigned",
        "proven lost",
        "lost when played out",
        "not lost",
        "lost without resigning",
    ):
        print(f"{name}: {counts[name]}")
    if counts["not lost"] > _MOST_WRONG * wanted:
        raise SystemExit(f"more than {_MOST_WRONG:.0%} were not lost")


if __name__ == "__main__":
    main()
