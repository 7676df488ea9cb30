"""A match between two trainings: python -m tools.engine.compare_weights FIRST SECOND

Each is a folder with a variant's weights and policy. Both sides use the compiled search with equal
nodes, so the result does not depend on the machine.
"""

from __future__ import annotations

from argparse import ArgumentParser
from pathlib import Path

from shashki.cli.arguments import add_variant
from shashki.engine import Engine
from shashki.rules import Game, Move, Position, Variant
from tools.engine.match import Player, play_match, random_openings
from tools.engine.training.board import Record, from_movers_side, play
from tools.engine.training.player import think
from tools.engine.training.shipped import shipped_player


def chosen_move(player: Record, board: Record, position: Position) -> Move:
    """The move that the player's last search, of this position, found best."""
    after = play(board, *from_movers_side(board, position), 0, player["choice"])
    return next(
        m for m in position.legal_moves if from_movers_side(board, position.play(m)) == after
    )


def compiled_player(variant: Variant, folder: Path, nodes: int) -> Player:
    player, board, network = shipped_player(variant, folder)

    def choose(game: Game) -> Move:
        think(player, board, network, *from_movers_side(board, game.position), nodes)
        return chosen_move(player, board, game.position)

    return choose


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs=2)
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--nodes", type=int, default=5_000)
    add_variant(parser)
    arguments = parser.parse_args()
    variant, games = arguments.variant, arguments.games
    first, second = (compiled_player(variant, each, arguments.nodes) for each in arguments.folders)
    openings = random_openings(variant, (games + 1) // 2, seed=0)
    print(play_match(first, second, openings, games, judge=Engine(variant)))


if __name__ == "__main__":
    main()
