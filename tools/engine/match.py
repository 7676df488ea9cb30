"""A match between two Hub engines: python -m tools.engine.match FIRST SECOND

Each engine is a command line. Every opening is played twice, once with each colour, and the rules
package is the referee.
"""

from __future__ import annotations

import shlex
import subprocess
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import perf_counter

from tqdm import tqdm

from shashki.cli.arguments import add_variant
from shashki.cli.hub_text import parse_line, parse_move, write_move, write_position
from shashki.engine import Engine
from shashki.notation import PdnGame, parse_fen, write_pdn
from shashki.rules import Game, Move, Position, Variant

Player = Callable[[Game], Move]


class HubPlayer:
    """An engine in a process of its own. `seconds` lists what each real choice took it."""

    def __init__(self, command: str, parameters: Iterable[str], level: str) -> None:
        self.name, self.seconds = command, list[float]()
        self._level = level
        self._game: Game | None = None
        self._process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._ask("hub", "wait")
        for parameter in parameters:
            name, _, value = parameter.partition("=")
            self._tell(f"set-param name={name} value={value}")
        self._ask("init", "ready")

    def __call__(self, game: Game) -> Move:
        if game is not self._game:
            self._game = game
            self._tell("new-game")
            self._ask("ping", "pong")
        moves = " ".join(write_move(move, game.variant) for move in game.moves)
        self._tell(f'pos pos={write_position(game.start)} moves="{moves}"\nlevel {self._level}')
        self._ask("ping", "pong")
        started = perf_counter()
        answer = self._ask("go think", "done")
        self.seconds.append(perf_counter() - started)
        return parse_move(answer.get("move", ""), game.position)

    def close(self) -> None:
        self._process.communicate("quit\n")

    def _tell(self, line: str) -> None:
        print(line, file=self._process.stdin, flush=True)

    def _ask(self, line: str, answer: str) -> dict[str, str]:
        self._tell(line)
        for reply in self._process.stdout or ():
            command, arguments = parse_line(reply)
            if command == answer:
                return arguments
            if command == "error":
                raise ValueError(f"{self.name}: {arguments.get('message')}")
        raise ValueError(f"{self.name} ended without answering '{line}'")


@dataclass
class Score:
    """The first player's points in each game. Neighbours share an opening; the margin is 95%."""

    points: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        """
        >>> print(Score([1, 0.5, 0.5, 0.5, 1, 0]))
        58.3% ± 16.3 (+2 =3 -1)
        """
        pairs = [fmean(self.points[at : at + 2]) for at in range(0, len(self.points), 2)]
        margin = f" ± {196 * stdev(pairs) / sqrt(len(pairs)):.1f}" if len(pairs) > 1 else ""
        wins, draws, losses = map(self.points.count, (1, 0.5, 0))
        return f"{fmean(self.points):.1%}{margin} (+{wins} ={draws} -{losses})"


def random_openings(variant: Variant, count: int, seed: int) -> list[Position]:
    """Positions a few random plies into the game in which no capture has come up."""
    random, found = Random(seed), dict[Position, None]()
    while len(found) < count:
        position = Position.start(variant)
        for _ in range(4 + len(found) // 100):
            position = position.play(random.choice(position.legal_moves))
            if position.legal_moves[0].captured:
                break
        else:
            found[position] = None
    return list(found)


def play_match(
    first: Player,
    second: Player,
    openings: Sequence[Position],
    games: int,
    record: Callable[[Game, bool], object] = lambda _game, _first_began: None,
    judge: Engine | None = None,
) -> Score:
    """Forced moves are played for the players. A `judge` ends a game once its tables settle it."""
    score = Score()
    schedule = cycle([(opening, begins) for opening in openings for begins in (True, False)])
    progress = tqdm(islice(schedule, games), total=games, unit="game", mininterval=5)
    for opening, first_begins in progress:
        game = Game(opening)
        verdict = None
        while not (game.outcome or (judge and (verdict := judge.verdict(game)))):
            moves = game.position.legal_moves
            player = first if (game.ply % 2 == 0) == first_begins else second
            game.push(player(game) if len(moves) > 1 else moves[0])
        winner = game.outcome and game.outcome.winner
        by_rules = 0 if winner is None else 1 if winner is game.position.turn else -1
        for_mover = verdict.result if verdict else by_rules
        first_to_move = (game.ply % 2 == 0) == first_begins
        score.points.append(0.5 + for_mover / (2 if first_to_move else -2))
        record(game, first_begins)
        progress.set_postfix_str(str(score), refresh=False)
    return score


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--level", default="move-time=0.1", help="the arguments of Hub's `level`")
    parser.add_argument("--openings", type=Path, help="a FEN a line (default: random ones)")
    parser.add_argument("--first-param", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--second-param", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--pdn", type=Path, help="add the games to this file")
    parser.add_argument("--adjudicate", action="store_true", help="end games by the tables")
    add_variant(parser)
    arguments = parser.parse_args()
    variant = arguments.variant
    if arguments.openings:
        openings = [parse_fen(line, variant) for line in arguments.openings.read_text().split()]
    else:
        openings = random_openings(variant, (arguments.games + 1) // 2, seed=0)
    shared = [f"variant={variant.name}", "book=false"]
    first = HubPlayer(arguments.first, shared + arguments.first_param, arguments.level)
    second = HubPlayer(arguments.second, shared + arguments.second_param, arguments.level)

    judge = Engine(variant) if arguments.adjudicate else None

    def record(game: Game, first_began: bool) -> None:
        if arguments.pdn:
            white, black = (first, second) if game.start.raw[3] == first_began else (second, first)
            tags = {"White": white.name, "Black": black.name}
            if judge and not game.outcome and (verdict := judge.verdict(game)):
                for_white = verdict.result * (1 if game.position.raw[3] else -1)
                tags["Result"] = ("0-1", "1/2-1/2", "1-0")[for_white + 1]
            with arguments.pdn.open("a", encoding="utf-8") as file:
                print(write_pdn(PdnGame.from_game(game, tags)), file=file)

    try:
        print(play_match(first, second, openings, arguments.games, record, judge))
    finally:
        for player in (first, second):
            player.close()
    for player in (first, second):
        print(
            f"{fmean(player.seconds):.3f} s a move, at most {max(player.seconds):.3f}:", player.name
        )


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        raise SystemExit(str(error)) from None
