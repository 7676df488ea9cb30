"""One go at one puzzle, and what it does to the player's record."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from shashki.app.drill.drill import Event
from shashki.app.drill.line_drill import LineDrill
from shashki.app.jobs.client import WorkerClient
from shashki.app.puzzles.training import Training, today
from shashki.learn.lines import read_line
from shashki.learn.puzzles import Puzzle
from shashki.learn.schedule import Card
from shashki.store.ids import now
from shashki.store.progress import Tried


class PuzzleRun:
    """The first thing that happens decides: a clean solution, a hint, or a failure.

    Only the first go at a puzzle is rated, and not if a hint comes first.
    """

    def __init__(
        self, puzzle: Puzzle, training: Training, worker: WorkerClient, changed: Callable[[], None]
    ) -> None:
        self.puzzle, self._training = puzzle, training
        self.mistake = training.mistakes.values.get(puzzle.id)
        self.first_event: Event | None = None
        #: What this go did to the player's rating, if it was rated.
        self.gain: int | None = None
        self._day = today()
        self._is_daily = training.puzzles.daily(self._day).id == puzzle.id
        start = puzzle.position
        self.line = read_line(start, puzzle.line)
        # Only a mistake's first move is known to be the one answer.
        asked = 1 if self.mistake else len(self.line)
        self.drill = LineDrill(
            start, [self.line[:asked]], changed, self._told, worker, self.line[asked:]
        )

    def _told(self, event: Event) -> None:
        first, solved, moment = self.first_event is None, event is Event.SOLVED, now()
        self.first_event = self.first_event or event
        training, puzzle = self._training, self.puzzle

        def scheduled(card: Card) -> Card:
            if not first:
                return card
            return card.passed(moment) if solved else card.failed(moment)

        if self.mistake:
            mistake = training.mistakes.values.get(puzzle.id, self.mistake)
            training.mistakes.update(puzzle.id, mistake.after_try(scheduled(mistake.card), moment))
            return
        if puzzle.id not in training.tried.values and event is not Event.HINTED:
            before = training.standing.rating
            training.rate(puzzle, solved=solved)
            self.gain = training.standing.rating - before
        tried = training.tried.values.get(puzzle.id, Tried())
        tried = replace(tried, solved=tried.solved or solved)
        training.tried.update(puzzle.id, tried.after_try(scheduled(tried.card), moment))
        if solved and self._is_daily:
            training.solved_daily(self._day)
