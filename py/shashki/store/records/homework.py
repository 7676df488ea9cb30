"""A pupil's work on a set: as the pupil keeps it, and as the trainer has received it."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Literal

from shashki.serialise import Count
from shashki.store.core.ids import Time, now
from shashki.store.core.kind import Format, Kind, merge_field
from shashki.store.records.task_sets import set_key
from shashki.typed_text import clean_line

LONGEST_PUPIL, MOST_WRONG_MOVES = 32, 3
#: A wrong move is kept as its ply times this, plus its place in `links.packing.numbered_moves`.
PLY_FACTOR = 200
TryOutcome = Literal["untried", "unsolved", "hint", "after-tries", "at-once"]


@dataclass(frozen=True)
class TaskTry:
    #: Once it is solved, or its solution has been shown, nothing more counts.
    end: Literal["", "solved", "shown"] = ""
    hinted: bool = False
    wrong: tuple[Count, ...] = ()

    @property
    def outcome(self) -> TryOutcome:
        if self.end != "solved":
            return "untried" if self == TaskTry() else "unsolved"
        return "hint" if self.hinted else "after-tries" if self.wrong else "at-once"

    def joined(self, other: TaskTry) -> TaskTry:
        if self.end:
            return self
        wrong = tuple(dict.fromkeys((*self.wrong, *other.wrong)))[:MOST_WRONG_MOVES]
        return TaskTry(other.end, self.hinted or other.hinted, wrong)


@dataclass(frozen=True)
class PupilWork:
    task_set: Annotated[str, set_key]
    #: Tells two pupils of one name apart, and two links of one pupil alike.
    pupil: Annotated[str, set_key] = field(default_factory=lambda: os.urandom(5).hex())
    name: Annotated[str, partial(clean_line, longest=LONGEST_PUPIL)] = ""
    #: By each task's fingerprint.
    tries: dict[str, TaskTry] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.task_set}-{self.pupil}"

    def joined(self, other: PupilWork) -> PupilWork:
        tries = {
            key: self.tries.get(key, TaskTry()).joined(each) for key, each in other.tries.items()
        }
        return replace(self, name=other.name or self.name, tries=self.tries | tries)


@dataclass(frozen=True)
class Homework:
    """Under its set's key. A later link to the same set replaces `code`, and keeps the tries."""

    #: The link's own text, which holds the set.
    code: str
    title: str
    work: PupilWork
    opened: Time = field(default_factory=now)


def _merge(base: Homework | None, new: Homework, stored: Homework) -> Homework:
    later = new if base or new.opened > stored.opened else stored
    if new.work.pupil == stored.work.pupil:
        return replace(later, work=stored.work.joined(new.work))
    return replace(later, work=merge_field(base and base.work, new.work, stored.work, later.work))


HOMEWORK = Kind[Homework]("homework/", Format(Homework), _merge)
RESULTS = Kind[PupilWork]("results/", Format(PupilWork), lambda _, new, stored: stored.joined(new))
