"""Goes through the tasks of any source: puzzles, homework, a lesson, mistakes or a repertoire."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from shashki.app.drill.drill import Drill
from shashki.app.jobs.client import WorkerClient


class TaskRun(Protocol):
    """One attempt at one task. It keeps the player's record."""

    @property
    def drill(self) -> Drill: ...


_Task = TypeVar("_Task")
_Run = TypeVar("_Run", bound=TaskRun)


class TaskSource(Protocol[_Task, _Run]):
    def begin(self, task: _Task, worker: WorkerClient, changed: Callable[[], None], /) -> _Run: ...

    async def after(self, run: _Run) -> _Task | None:
        """The task that follows, or None once there is no more."""


class DrillRunner(Generic[_Task, _Run]):
    """`changed` is called when the board changes by itself, as at a reply."""

    def __init__(
        self,
        source: TaskSource[_Task, _Run],
        task: _Task,
        worker: WorkerClient,
        changed: Callable[[], None],
    ) -> None:
        self._source, self._worker, self._changed = source, worker, changed
        self.task, self.run = task, source.begin(task, worker, changed)

    @property
    def drill(self) -> Drill:
        return self.run.drill

    def begin(self, task: _Task) -> None:
        self.close()
        self.task, self.run = task, self._source.begin(task, self._worker, self._changed)

    def again(self) -> None:
        self.begin(self.task)

    async def next(self) -> bool:
        """Go on, and say whether there was a task to go on to."""
        run = self.run
        task = await self._source.after(run)
        if run is not self.run:
            return True  # An earlier call has gone on already.
        if task is not None:
            self.begin(task)
        return task is not None

    def close(self) -> None:
        self.drill.close()
