"""Going through one lesson: its demonstration, then its exercises."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from shashki.app.board.playback import Playback
from shashki.app.course_progress import CourseProgress
from shashki.app.drill.drill import Drill, Event, Stage
from shashki.app.drill.ending_drill import EndingDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.jobs.client import WorkerClient
from shashki.app.learn.star_drill import StarDrill
from shashki.learn.course import Exercise, Lesson, Scene
from shashki.notation import parse_fen
from shashki.rules import Position
from shashki.store.core.collection import Collection
from shashki.store.records.progress import Passed

_SECONDS_TO_LOOK = 1.2


class SceneDrill(Drill):
    """Nothing is asked: the moves are played out."""

    def __init__(self, start: Position, moves: Sequence[str], changed: Callable[[], None]) -> None:
        super().__init__(start, changed, lambda _event: None)
        self.stage = Stage.REVEALED
        self._playback = Playback(start, moves, changed, _SECONDS_TO_LOOK)

    @property
    def played_out(self) -> bool:
        return not self._playback or self._playback.finished


class SquaresDrill(Drill):
    """The player taps the named squares in turn."""

    def __init__(
        self, start: Position, answers: Sequence[str], told: Callable[[Event], None]
    ) -> None:
        super().__init__(start, lambda: None, told)
        self._answers = answers
        #: How many have been found, and the last wrong tap.
        self.found, self.mistaken = 0, ""

    @property
    def asked(self) -> str:
        return self._answers[self.found]

    def tap(self, square: str) -> None:
        if not self.is_over:
            right = square == self.asked
            self.found, self.mistaken = self.found + right, "" if right else square
            if self.found == len(self._answers):
                self._solved()


class PageRun(NamedTuple):
    number: int
    page: Scene | Exercise
    drill: Drill

    @property
    def solved(self) -> bool:
        return self.drill.stage is Stage.SOLVED


class LessonPages:
    """A `TaskSource` of page numbers from 1."""

    def __init__(self, lesson: Lesson, progress: Collection[Passed]) -> None:
        self.lesson, self._progress = lesson, progress
        self.pages: tuple[Scene | Exercise, ...] = (*lesson.scenes, *lesson.exercises)
        #: What an earlier visit solved of a lesson that it did not finish. Next passes these by.
        left = self.left
        self._solved_earlier = [each for each in lesson.exercises if left and each not in left]

    @property
    def first(self) -> int:
        """The page to open on: in a half-done lesson, the first exercise that is left."""
        left = self.left
        return self.pages.index(left[0]) + 1 if left and self._solved_earlier else 1

    @property
    def progress(self) -> CourseProgress:
        return CourseProgress(self._progress.values)

    @property
    def left(self) -> list[Exercise]:
        passed = self._progress.values.get(self.lesson.id, Passed()).exercises
        return [exercise for exercise in self.lesson.exercises if exercise.id not in passed]

    def begin(self, number: int, worker: WorkerClient, changed: Callable[[], None]) -> PageRun:
        number = min(max(number, 1), len(self.pages))
        page = self.pages[number - 1]
        start = parse_fen(page.fen, self.lesson.variant)
        if isinstance(page, Scene):
            return PageRun(number, page, SceneDrill(start, page.moves.split(), changed))
        told = partial(self._told, page)
        drill: Drill
        if page.kind == "ending":
            drill = EndingDrill(start, changed, told, worker, must_win=page.aim == "win")
        elif page.kind == "squares":
            drill = SquaresDrill(start, page.answers, told)
        elif page.kind == "stars":
            drill = StarDrill(start, page.answers, told)
        elif page.kind == "game":
            drill = SceneDrill(start, (), changed)
        else:
            refuter = worker if page.kind == "lines" else None
            drill = LineDrill(start, page.lines(), changed, told, refuter, page.sequel_moves())
        return PageRun(number, page, drill)

    def following(self, run: PageRun) -> int | None:
        """The next page. Solving the last leads to one that was skipped; skipping it, to None."""
        for number, page in enumerate(self.pages[run.number :], run.number + 1):
            if page not in self._solved_earlier:
                return number
        skipped = [each for each in self.left if each is not run.page]
        return self.pages.index(skipped[0]) + 1 if skipped and run.solved else None

    async def after(self, run: PageRun) -> int | None:
        return self.following(run)

    def pass_exercise(self, exercise: Exercise) -> None:
        passed = self._progress.values.get(self.lesson.id, Passed())
        self._progress.update(self.lesson.id, passed.adding(exercise.id))

    def _told(self, exercise: Exercise, event: Event) -> None:
        if event is Event.SOLVED:
            self.pass_exercise(exercise)
