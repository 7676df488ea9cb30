"""A trainer's sets of tasks."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hashlib import sha256
from typing import Annotated, Literal

from shashki.learn.lines import Solution, read_line
from shashki.links.codec import encode
from shashki.notation import parse_fen
from shashki.rules import Position, Variant
from shashki.store.core.ids import Time, now
from shashki.store.core.kind import Format, Kind, merge_field
from shashki.typed_text import clean_line

MOST_TASKS, LONGEST_LINE, LONGEST_SET_TITLE, LONGEST_NOTE = 60, 31, 60, 160
#: The other right answers that a task may have.
MOST_ANSWERS = 8
#: What the engine found: one solution, a second one, none, or that the given one is not it.
Soundness = Literal["unchecked", "sound", "second", "none", "wrong"]


def set_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{10}", text):
        raise ValueError("not the key of a set")
    return text


@dataclass(frozen=True)
class SetTask:
    variant: Variant
    fen: str
    #: Both sides' moves. Empty while no solution is known.
    line: tuple[str, ...] = ()
    #: Other right answers, each a start of `line` and then another move of the solver's.
    also: tuple[tuple[str, ...], ...] = ()
    note: Annotated[str, partial(clean_line, longest=LONGEST_NOTE)] = ""
    #: Arrows and rings, as the commands of a PDN comment.
    drawings: str = ""
    soundness: Soundness = "unchecked"
    #: The engine's move, where it finds the given one wrong.
    better: str = ""

    @cached_property
    def position(self) -> Position:
        return parse_fen(self.fen, self.variant)

    @cached_property
    def solutions(self) -> list[Solution]:
        """The main one first."""
        return [read_line(self.position, texts) for texts in (self.line, *self.also)]

    @property
    def key(self) -> str:
        """Tells it from the other tasks of its set."""
        return f"{self.variant.name} {self.fen}"

    @property
    def fingerprint(self) -> str:
        """What a pupil's try is of. It outlasts a change of the note or of the order."""
        return encode(sha256(f"{self.key} {self.line}".encode()).digest()[:3])


@dataclass(frozen=True)
class TaskSet:
    #: Its id, by which a result finds it.
    key: Annotated[str, set_key] = field(default_factory=lambda: os.urandom(5).hex())
    title: Annotated[str, partial(clean_line, longest=LONGEST_SET_TITLE)] = ""
    tasks: tuple[SetTask, ...] = ()
    updated: Time = field(default_factory=now)

    @property
    def answered(self) -> tuple[SetTask, ...]:
        """The tasks that have a solution, and so can be set as homework."""
        return tuple(task for task in self.tasks if task.line)


def check_set(task_set: TaskSet) -> None:
    if len({task.key for task in task_set.tasks}) < len(task_set.tasks):
        raise ValueError("a position comes twice")
    for task in task_set.tasks:
        if len(task.solutions[0]) > LONGEST_LINE or not task.position.legal_moves:
            raise ValueError("the task cannot be played")


def _merge(base: TaskSet | None, new: TaskSet, stored: TaskSet) -> TaskSet:
    """The later one's order and wording stand, and a task that only one has added stays."""
    later, earlier = (new, stored) if base or new.updated > stored.updated else (stored, new)
    before, first, second = (
        {t.key: t for t in s.tasks} if s else {} for s in (base, later, earlier)
    )
    tasks = [
        merge_field(before.get(key), first.get(key), second.get(key), first.get(key) or second[key])
        for key in first | second
    ]
    title = merge_field(base and base.title, later.title, earlier.title, later.title)
    updated = max(new.updated, stored.updated)
    return replace(later, title=title, tasks=tuple(filter(None, tasks)), updated=updated)


SETS = Kind[TaskSet]("sets/", Format(TaskSet), _merge, check_set)
