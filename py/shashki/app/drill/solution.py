"""Stepping through a task's solution once the task is over."""

from __future__ import annotations

from shashki.app.drill.drill import Drill, Stage
from shashki.learn.lines import Solution
from shashki.rules import Game


def solution_game(drill: Drill, main_line: Solution) -> Game:
    """The main line, or the player's own moves if they solved the task in another way."""
    played = drill.game
    if drill.stage is Stage.SOLVED and tuple(played.moves) != main_line[: played.ply]:
        return played
    return Game(played.start, main_line, play_on=True)


def ply_on_board(drill: Drill, solution: Game) -> int:
    position = drill.shown[0]
    return solution.positions.index(position) if position in solution.positions else 0
