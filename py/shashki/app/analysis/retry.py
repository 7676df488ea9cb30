"""Playing again, one by one, the positions in which a game's mistakes were made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shashki.app.analysis.evaluation import game_at
from shashki.app.drill.drill import Event
from shashki.app.drill.judged_drill import JudgedDrill
from shashki.app.jobs.client import WorkerClient
from shashki.coach import Assessment
from shashki.rules import Draws, Game, Node


class RetryRun(NamedTuple):
    number: int
    mistake: Assessment
    drill: JudgedDrill


class GameMistakes:
    """A `TaskSource` of numbers from 1. `mistakes` pairs each move's node with its assessment."""

    def __init__(self, mistakes: Sequence[tuple[Node, Assessment]], draws: Draws) -> None:
        self._mistakes, self._draws = mistakes, draws
        self.total, self.solved = len(mistakes), 0

    def begin(self, number: int, worker: WorkerClient, changed: Callable[[], None]) -> RetryRun:
        node, mistake = self._mistakes[number - 1]
        game = game_at(node.parent or node, self._draws)
        game = Game(game.position, draws=self._draws) if game.outcome else game
        drill = JudgedDrill(
            game, mistake.instead.moves, mistake.move, changed, self._told, worker, mistake
        )
        return RetryRun(number, mistake, drill)

    async def after(self, run: RetryRun) -> int | None:
        return run.number + 1 if run.number < self.total else None

    def _told(self, event: Event) -> None:
        self.solved += event is Event.SOLVED
