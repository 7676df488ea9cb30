"""One attempt at one puzzle, and what it does to the player's record."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.judged_drill import JudgedDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.jobs.client import WorkerClient
from shashki.app.puzzles.training import DAILY, RATED, STREAK, TODAY, Training
from shashki.app.today import PUZZLES_A_DAY
from shashki.learn.lines import read_line
from shashki.learn.puzzles import Puzzle
from shashki.learn.schedule import Card
from shashki.rules import Game
from shashki.store.core.ids import now
from shashki.store.records.progress import Tried


class PuzzleRun:
    """The first thing that happens decides: a clean solution, a hint, or a failure.

    Only the first attempt at a puzzle is rated, and not after a hint, in a streak or in a race.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        training: Training,
        worker: WorkerClient,
        changed: Callable[[], None],
        *,
        in_streak: bool = False,
        in_race: bool = False,
    ) -> None:
        self.puzzle, self._training, self._in_streak = puzzle, training, in_streak
        self._rated = not (in_streak or in_race)
        #: The length of the streak when this puzzle came.
        self.run_before = len(training.run)
        self.mistake = training.mistakes.values.get(puzzle.id)
        self.first_event: Event | None = None
        #: What this attempt did to the player's rating, if it was rated.
        self.gain: int | None = None
        #: Whether the solution has been shown today, so that this attempt proves nothing.
        self.copied = puzzle.id in training.day_log.shown
        card = (self.mistake or training.tried.values.get(puzzle.id, Tried())).card
        self._just_failed = card.days_left(now()) > 0 and not card.successes
        start = puzzle.position
        self.line = read_line(start, puzzle.line)
        self.drill: LineDrill | JudgedDrill
        if self.mistake:
            self.drill = JudgedDrill(
                Game(start), puzzle.line, self.mistake.played, changed, self._told, worker
            )
        else:
            refuter = None if in_race else worker
            self.drill = LineDrill(start, [self.line], changed, self._told, refuter)

    @property
    def clean(self) -> bool:
        """Whether it has been solved with no hint and no wrong move, now or just before."""
        return self.first_event is Event.SOLVED and not (self.copied or self._just_failed)

    @property
    def ended_streak(self) -> bool:
        return self._in_streak and self.first_event is Event.FAILED

    def give_up(self) -> None:
        """Fail it without seeing the solution."""
        self.drill.close()
        self._told(Event.FAILED)

    def _told(self, event: Event) -> None:
        first, solved, moment = self.first_event is None, event is Event.SOLVED, now()
        self.first_event = self.first_event or event
        training, puzzle = self._training, self.puzzle
        if self.drill.stage is Stage.REVEALED:
            training.note_shown(puzzle.id)
        if self.drill.is_over:
            training.note_gone_over(puzzle.id)
        if first and self.ended_streak:
            training.end_run()
        if self.copied:
            return
        if solved:
            training.note_solved(puzzle.id)
        if solved and first and self._in_streak:
            training.extend_run(puzzle.id)

        def scheduled(card: Card) -> Card:
            if not first:
                return card
            return card.passed(moment) if solved else card.failed(moment)

        if self.mistake:
            mistake = training.mistakes.values.get(puzzle.id, self.mistake)
            training.mistakes.update(puzzle.id, mistake.after_try(scheduled(mistake.card), moment))
            return
        if self._rated and not (puzzle.id in training.tried.values or event is Event.HINTED):
            before = training.standing.rating
            training.rate(puzzle, solved=solved)
            self.gain = training.standing.rating - before
        tried = training.tried.values.get(puzzle.id, Tried())
        tried = replace(tried, solved=tried.solved or solved)
        training.tried.update(puzzle.id, tried.after_try(scheduled(tried.card), moment))


@dataclass
class Series:
    """The source of one series of the bundled puzzles, or of the player's mistakes."""

    training: Training
    name: str

    def begin(self, puzzle: Puzzle, worker: WorkerClient, changed: Callable[[], None]) -> PuzzleRun:
        return PuzzleRun(puzzle, self.training, worker, changed, in_streak=self.name == STREAK)

    @property
    def day_is_done(self) -> bool:
        return self.name == TODAY and len(self.training.day_log.solved) >= PUZZLES_A_DAY

    async def after(self, run: PuzzleRun) -> Puzzle | None:
        """The daily puzzle and the day's three lead to Endless."""
        if self.name == DAILY or self.day_is_done:
            self.name = RATED
        return await self.training.next_in(self.name, run.puzzle.id)
