"""Collecting stars: one piece moves again and again by the rules, and the other side never does."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from shashki.app.drill.drill import Drill, Event, Stage
from shashki.learn.lines import Solution
from shashki.rules import Game, Move, Position


def _moving_again(before: Position, move: Move) -> Position:
    return replace(before.play(move), turn=before.turn)


@lru_cache(maxsize=128)
def _options(position: Position) -> list[tuple[Move, Position]]:
    return [(move, _moving_again(position, move)) for move in position.legal_moves]


def _left_after(stars: frozenset[str], move: Move) -> frozenset[str]:
    """A star is collected where the piece lands, in the middle of a capture too."""
    return stars.difference(move.route.squares[1:])


def shortest_way(start: Position, stars: frozenset[str]) -> Solution | None:
    """The fewest moves that collect the stars. A man's way ends where it is crowned."""
    ways: dict[tuple[Position, frozenset[str]], Solution] = {(start, stars): ()}
    waiting = deque(ways)
    while waiting:
        position, left = state = waiting.popleft()
        if not left:
            return ways[state]
        if position.kings and not start.kings:
            continue
        for move, after in _options(position):
            if (reached := (after, _left_after(left, move))) not in ways:
                ways[reached] = (*ways[state], move)
                waiting.append(reached)
    return None


class StarDrill(Drill):
    """A move is wrong only if a star can no longer be reached. `game` holds just the last move."""

    def __init__(
        self, start: Position, stars: Iterable[str], told: Callable[[Event], None]
    ) -> None:
        super().__init__(start, lambda: None, told)
        self._position, self.stars_left = start, frozenset(stars)
        self._way = shortest_way(start, self.stars_left) or ()

    @property
    def solution(self) -> Solution:
        return self._way

    @property
    def shown(self) -> tuple[Position, Move | None]:
        position, last = super().shown
        return self._position if self.stage is Stage.ASKING else position, last

    @property
    def held(self) -> str:
        """The square of the one piece, which stays selected while a move is asked for."""
        return self._way[0].start if self.stage is Stage.ASKING else ""

    def play(self, move: Move) -> None:
        if self.stage is not Stage.ASKING:
            return
        after, left = _moving_again(self._position, move), _left_after(self.stars_left, move)
        way = None if move.crowns and left else shortest_way(after, left)
        self.game = Game(self._position, [move], play_on=True)
        if way is None:
            self._failed()
            return
        self._position, self.stars_left, self._way = after, left, way
        self.hint, self.hint_step = None, 0
        if not left:
            self._solved()
