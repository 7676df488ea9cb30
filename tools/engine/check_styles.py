"""Measure each opponent's style: python -m tools.engine.check_styles

Each plays the plain engine of the same strength, and both sides of those games are measured.
Master's style acts only in its book, so its games end where the book does.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from shashki.characters import CHARACTERS, Style
from shashki.cli.arguments import add_variant
from shashki.engine import Engine, Level
from shashki.engine.styles import (
    files_from_edge,
    files_from_left,
    moves_again,
    neighbours,
    rows_advanced,
)
from shashki.engine.tactics import starts_exchange, threatens, traps_set
from shashki.ladder import LADDER
from shashki.rules import Game, Move, Position, Variant
from tools.engine.check_ladder import rung_player
from tools.engine.match import Score, play_match, random_openings

#: A style shows while there are men to choose from, so later moves are not measured.
_PLIES = 40
#: Given the game so far and the move then played.
_Measure = Callable[[Game, Move], float]


def _men(position: Position) -> tuple[str, ...]:
    return position.variant.board.names(position.raw[0] & ~position.kings)


def _men_where(holds: Callable[[Position, str], bool]) -> _Measure:
    return lambda game, _move: sum(holds(game.position, each) for each in _men(game.position))


def _is_central(position: Position, square: str) -> bool:
    board = position.variant.board
    return all(abs(2 * each + 1 - board.size) <= 3 for each in board.coordinates[square])


def _on_the_right(game: Game, _move: Move) -> float:
    position, men = game.position, _men(game.position)
    right = sum(2 * files_from_left(position, each) >= game.variant.board.size for each in men)
    return 100 * right / len(men) if men else 50


def _neighbours_each(game: Game, _move: Move) -> float:
    own = game.position.raw[0]
    return neighbours(game.position, own) / own.bit_count()


def _percent(holds: Callable[[Position, Move], object]) -> _Measure:
    return lambda game, move: 100 * bool(holds(game.position, move))


_EXCHANGES = "% of moves that start an exchange", _percent(starts_exchange)
_MEASURES: dict[Style, tuple[str, _Measure]] = {
    Style.ONE_PIECE: ("% of moves by the piece last moved", lambda g, m: 100 * moves_again(g, m)),
    Style.BACK_ROW: ("men on the back row", _men_where(lambda p, at: not rows_advanced(p, at))),
    Style.RIGHT_WING: ("% of its men on its right half", _on_the_right),
    Style.EDGES: ("men on the side files", _men_where(lambda p, at: not files_from_edge(p, at))),
    Style.TOGETHER: ("own neighbours of a piece", _neighbours_each),
    Style.EXCHANGES: _EXCHANGES,
    Style.TRAPS: ("% of moves that set a trap", _percent(traps_set)),
    Style.THREATS: ("% of moves that threaten a piece", _percent(threatens)),
    Style.CENTRE: ("men on the central squares", _men_where(_is_central)),
    Style.NO_EXCHANGES: _EXCHANGES,
}


@dataclass
class Comparison:
    """A measure's mean in each game, for the styled side and for the plain one."""

    style: Style
    styled: list[float]
    plain: list[float]
    score: Score | None = None

    @property
    def difference(self) -> float:
        return fmean(self.styled) - fmean(self.plain)

    @property
    def margin(self) -> float:
        """At 95%. Neighbouring games share an opening, so they count as one."""
        gaps = [styled - plain for styled, plain in zip(self.styled, self.plain, strict=True)]
        pairs = [fmean(gaps[at : at + 2]) for at in range(0, len(gaps), 2)]
        return 1.96 * stdev(pairs) / sqrt(len(pairs))

    @property
    def shows(self) -> bool:
        return self.difference * (-1 if self.style is Style.NO_EXCHANGES else 1) > self.margin

    def add(self, game: Game, styled_began: bool) -> None:
        measure = _MEASURES[self.style][1]
        values = [measure(game.until(ply), move) for ply, move in enumerate(game.moves[:_PLIES])]
        self.styled.append(fmean(values[not styled_began :: 2]))
        self.plain.append(fmean(values[styled_began::2]))

    def __str__(self) -> str:
        return (
            f"{_MEASURES[self.style][0]}: {fmean(self.styled):.2f} against {fmean(self.plain):.2f},"
            f" {self.difference:+.2f} ± {self.margin:.2f}"
            + (f"; scores {self.score}" if self.score else "")
        )


def compare(variant: Variant, level: str, strength: float, games: int) -> Comparison:
    found = Comparison(CHARACTERS[level].style, [], [])
    if strength >= Level.MASTER.strength:
        for game, styled_began in _book_games(level, games):
            found.add(game, styled_began)
        return found
    styled, plain = (rung_player(variant, name, strength) for name in (level, ""))
    openings = random_openings(variant, (games + 1) // 2, seed=0)
    found.score = play_match(styled, plain, openings, games, found.add)
    return found


def _book_games(level: str, games: int) -> Iterator[tuple[Game, bool]]:
    engine = Engine()
    players = [rung_player(engine.variant, name, Level.MASTER.strength) for name in (level, "")]
    for number in range(games):
        game = Game()
        while len(game.position.legal_moves) == 1 or engine.plays_from_book(game.position):
            game.push(players[(game.ply + number) % 2](game))
        yield game, number % 2 == 0


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rungs", type=int, nargs="*", help="their numbers (default: all)")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument(
        "--strongest", type=float, default=2.0, help="a dearer rung is checked at this strength"
    )
    add_variant(parser)
    arguments = parser.parse_args()
    variant, unseen = arguments.variant, []
    for rung in arguments.rungs or range(1, len(LADDER) + 1):
        level, strength = list(LADDER.items())[rung - 1]
        if strength < Level.MASTER.strength:
            found = compare(variant, level, min(strength, arguments.strongest), arguments.games)
        elif Engine(variant).plays_from_book(Position.start(variant)):
            # These games need no search, and are short.
            found = compare(variant, level, strength, 10 * arguments.games)
        else:
            continue
        print(f"rung {rung}: {found}", flush=True)
        unseen += [rung] * (not found.shows)
    if unseen:
        raise SystemExit(f"within the margin: rungs {unseen}")


if __name__ == "__main__":
    main()
