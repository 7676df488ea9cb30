"""Changing a set, and having the engine look at its new tasks."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.app.jobs.tasks import solve_task
from shashki.learn.puzzles import Puzzle
from shashki.notation import write_fen
from shashki.rules import VARIANTS, Game
from shashki.store.core.collection import Collection
from shashki.store.core.ids import later_than
from shashki.store.core.store import Store
from shashki.store.records.classes import CLASSES, assigned_keys
from shashki.store.records.homework import RESULTS, PupilWork
from shashki.store.records.task_sets import MOST_TASKS, SETS, SetTask, TaskSet


class Added(NamedTuple):
    added: int
    #: Left out: positions that the set has, and those past its limit.
    repeated: int
    too_many: int


def task_of(puzzle: Puzzle) -> SetTask:
    return SetTask(VARIANTS[puzzle.variant], puzzle.fen, tuple(puzzle.line), soundness="sound")


def unused_set(store: Store) -> TaskSet:
    """An empty set that is stored already, or a new one, so that empty sets do not pile up."""
    used = {work.task_set for work in store[RESULTS].values.values()}
    sets = store[SETS].values.values()
    return next((s for s in sets if not (s.tasks or s.title or s.key in used)), None) or TaskSet()


def results_of(store: Store, key: str) -> list[PupilWork]:
    return [work for work in store[RESULTS].values.values() if work.task_set == key]


class Deleted(NamedTuple):
    """A set with its results, or only a result."""

    task_set: TaskSet | None
    results: list[PupilWork]

    def bring_back(self, store: Store) -> None:
        """A result that has come again meanwhile keeps its later tries."""
        for work in self.results:
            later = store[RESULTS].values.get(work.key)
            store[RESULTS].update(work.key, work.joined(later) if later else work)
        if self.task_set and self.task_set.key not in store[SETS].values:
            store[SETS].update(self.task_set.key, self.task_set)


def delete_set(store: Store, key: str) -> Deleted:
    """Where a class has it as an assignment, its results stay."""
    results = [] if key in assigned_keys(store[CLASSES].values) else results_of(store, key)
    deleted = Deleted(store[SETS].values.get(key), results)
    for work in deleted.results:
        store[RESULTS].update(work.key, None)
    store[SETS].update(key, None)
    return deleted


class SetEditor:
    """A set is stored at its first change. `changed` is called when the engine has answered."""

    def __init__(self, sets: Collection[TaskSet], task_set: TaskSet) -> None:
        self._sets, self._first = sets, task_set
        self._was_stored = task_set.key in sets.values
        self._checking: asyncio.Future[None] | None = None
        self.engine_failed = False
        #: The task that was last removed, and its place.
        self.removed: tuple[SetTask, int] | None = None

    @property
    def set(self) -> TaskSet:
        """As it is now, after any change in another tab."""
        return self._sets.values.get(self._first.key, self._first)

    @property
    def is_deleted(self) -> bool:
        return self._was_stored and self._first.key not in self._sets.values

    @property
    def unchecked(self) -> list[SetTask]:
        return [task for task in self.set.tasks if task.soundness == "unchecked"]

    def task(self, key: str) -> SetTask | None:
        return next((task for task in self.set.tasks if task.key == key), None)

    def update(self, **changes: Any) -> None:
        if self.is_deleted:
            return
        self._was_stored = True
        updated = later_than(each.updated for each in self._sets.values.values())
        changed = replace(self.set, **changes, updated=updated)
        # Homework leaves out a task with no solution. At the end, it shifts no other's number.
        last = {task.key for task in self.set.tasks if _is_unsolved(task)}
        tasks = sorted(changed.tasks, key=lambda t: _is_unsolved(t) and (1 if t.key in last else 2))
        self._sets.update(self._first.key, replace(changed, tasks=tuple(tasks)))

    def add(self, tasks: Iterable[SetTask], place: int = MOST_TASKS) -> Added:
        offered, own = list(tasks), list(self.set.tasks)
        new = {task.key: task for task in offered if not self.task(task.key)}
        taken = list(new.values())[: max(MOST_TASKS - len(own), 0)]
        own[place:place] = taken
        self.update(tasks=tuple(own))
        return Added(len(taken), len(offered) - len(new), len(new) - len(taken))

    def change(self, key: str, **changes: Any) -> None:
        tasks = (replace(task, **changes) if task.key == key else task for task in self.set.tasks)
        self.update(tasks=tuple(tasks))

    def answer(self, key: str, line: tuple[str, ...]) -> None:
        """Take the trainer's own solution. With none, the engine looks for one."""
        self.change(key, line=line, also=(), soundness="unchecked", better="")

    def turned(self, key: str) -> SetTask | None:
        """The task with the other side to move, unless that side has no move or the set has it."""
        if not (task := self.task(key)):
            return None
        position = replace(task.position, turn=task.position.turn.other)
        turned = SetTask(task.variant, write_fen(position), note=task.note, drawings=task.drawings)
        return turned if position.legal_moves and not self.task(turned.key) else None

    def change_turn(self, key: str) -> str:
        """Returns the task's new key. The engine looks for its solution anew."""
        if not (turned := self.turned(key)):
            return key
        self.update(tasks=tuple(turned if task.key == key else task for task in self.set.tasks))
        return turned.key

    def remove(self, key: str) -> None:
        if task := self.task(key):
            self.removed = task, self.set.tasks.index(task)
            self.update(tasks=tuple(each for each in self.set.tasks if each is not task))

    def restore(self) -> None:
        if self.removed:
            self.add(self.removed[:1], self.removed[1])
        self.removed = None

    def move(self, key: str, steps: int) -> None:
        tasks = list(self.set.tasks)
        if task := self.task(key):
            place = max(tasks.index(task) + steps, 0)
            tasks.remove(task)
            tasks.insert(place, task)
            self.update(tasks=tuple(tasks))

    def check(self, worker: WorkerClient, changed: Callable[[], None]) -> None:
        if self.unchecked and not (self.engine_failed or self._checking or self.is_deleted):
            self._checking = asyncio.ensure_future(self._check_all(worker, changed))

    def close(self) -> None:
        if self._checking:
            self._checking.cancel()

    async def _check_all(self, worker: WorkerClient, changed: Callable[[], None]) -> None:
        try:
            while (waiting := self.unchecked) and not self.is_deleted:
                task = waiting[0]
                found = await worker.ask(solve_task(Game(task.position), task.line))
                if (latest := self.task(task.key)) and latest.line == task.line:
                    self.change(task.key, **vars(found))
                changed()
        except WorkerError:
            self.engine_failed = True
        self._checking = None
        changed()


def _is_unsolved(task: SetTask) -> bool:
    return not task.line and task.soundness != "unchecked"
