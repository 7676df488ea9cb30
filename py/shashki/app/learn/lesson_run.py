"""Going through one lesson: its demonstration, then its exercises."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.board.playback import Playback
from shashki.app.drill.drill import Drill, Event, Stage
from shashki.app.drill.ending_drill import EndingDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.jobs.client import WorkerClient
from shashki.learn.course import Exercise, Lesson, Scene
from shashki.notation import parse_fen
from shashki.store.core.collection import Collection
from shashki.store.records.progress import Passed

_SECONDS_TO_LOOK = 1.2


class LessonRun:
    def __init__(
        self,
        lesson: Lesson,
        progress: Collection[Passed],
        worker: WorkerClient,
        changed: Callable[[], None],
    ) -> None:
        self.lesson, self._progress = lesson, progress
        self._worker, self._changed = worker, changed
        self.pages: tuple[Scene | Exercise, ...] = (*lesson.scenes, *lesson.exercises)
        self.playback: Playback | None = None
        self.drill: Drill | None = None
        self.turn_to(0)

    @property
    def page(self) -> Scene | Exercise:
        return self.pages[self.index]

    @property
    def left(self) -> list[Exercise]:
        passed = self._progress.values.get(self.lesson.id, Passed()).exercises
        return [exercise for exercise in self.lesson.exercises if exercise.id not in passed]

    @property
    def solved(self) -> bool:
        """Whether this page's exercise has been solved since the page was turned to."""
        if self.drill:
            return self.drill.stage is Stage.SOLVED
        return isinstance(self.page, Exercise) and 0 < len(self.page.answers) == self.found

    @property
    def following(self) -> int | None:
        """The next page. Solving the last leads to one that was skipped; skipping it, to None."""
        if self.index + 1 < len(self.pages):
            return self.index + 1
        skipped = [each for each in self.left if each is not self.page]
        return self.pages.index(skipped[0]) if skipped and self.solved else None

    def turn_to(self, index: int) -> None:
        """Begin a page afresh."""
        self.close()
        self.index = min(max(index, 0), len(self.pages) - 1)
        #: In an exercise of squares: how many have been found, and the last wrong tap.
        self.found, self.mistaken = 0, ""
        page, changed = self.page, self._changed
        self.start = start = parse_fen(page.fen, self.lesson.variant)
        if isinstance(page, Scene):
            self.playback = Playback(start, page.moves.split(), changed, _SECONDS_TO_LOOK)
        elif page.kind == "ending":
            must_win = page.aim == "win"
            self.drill = EndingDrill(start, changed, self._told, self._worker, must_win=must_win)
        elif page.kind in ("move", "lines"):
            worker = self._worker if page.kind == "lines" else None
            lines, sequel = page.lines(), page.sequel_moves()
            self.drill = LineDrill(start, lines, changed, self._told, worker, sequel)

    def tap(self, square: str) -> None:
        if not isinstance(self.page, Exercise) or self.solved:
            return
        right = square == self.page.answers[self.found]
        self.found, self.mistaken = self.found + right, "" if right else square
        if self.solved:
            self.pass_exercise()

    def pass_exercise(self) -> None:
        if isinstance(self.page, Exercise):
            passed = self._progress.values.get(self.lesson.id, Passed())
            self._progress.update(self.lesson.id, passed.adding(self.page.id))

    def close(self) -> None:
        for running in (self.playback, self.drill):
            if running:
                running.close()
        self.playback = self.drill = None

    def _told(self, event: Event) -> None:
        if event is Event.SOLVED:
            self.pass_exercise()
