"""A pupil's work on a set: as the pupil keeps it, and as the trainer has received it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Literal

from shashki.serialise import Count, Json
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
    #: How often the name has been set, so that a later name outlasts an earlier link.
    renamed: Count = 0

    @property
    def key(self) -> str:
        return f"{self.task_set}-{self.pupil}"

    def joined(self, other: PupilWork) -> PupilWork:
        tries = {
            key: self.tries.get(key, TaskTry()).joined(each) for key, each in other.tries.items()
        }
        tries = self.tries | tries
        # A link of version 1 counts no names. It is the earlier one if it has fewer tries.
        earlier = tries == self.tries and any(
            each != tries[key] for key, each in other.tries.items()
        )
        stays = not other.name or (other.renamed, not earlier) <= (self.renamed, False)
        named = self if self.name and stays else other
        return replace(self, name=named.name, renamed=named.renamed, tries=tries)


@dataclass(frozen=True)
class Homework:
    """Under its set's key. A link to a later edition replaces `code`, and keeps the tries."""

    #: The link's own text, which holds the set.
    code: str
    title: str
    work: PupilWork
    opened: Time = field(default_factory=now)
    #: When the trainer last changed the set in `code`; 0 if the link does not say.
    edition: Time = 0
    #: The work of other pupils on this device.
    others: tuple[PupilWork, ...] = ()

    @property
    def works(self) -> tuple[PupilWork, ...]:
        return self.work, *self.others

    def with_works(self, pupil: str, works: Iterable[PupilWork]) -> Homework:
        """With each pupil's works joined, and that of `pupil` as the present one."""
        joined: dict[str, PupilWork] = {}
        for work in works:
            joined[work.pupil] = joined.get(work.pupil, work).joined(work)
        present = joined.pop(pupil)
        # Work with no name could not be asked for again.
        return replace(self, work=present, others=tuple(w for w in joined.values() if w.name))


def _merge(base: Homework | None, new: Homework, stored: Homework) -> Homework:
    later = new if base or new.opened > stored.opened else stored
    pupil = merge_field(
        base and base.work.pupil, new.work.pupil, stored.work.pupil, later.work.pupil
    )
    newest = max(later, new, stored, key=lambda each: each.edition)
    return replace(newest, opened=later.opened).with_works(pupil, (*stored.works, *new.works))


def _work_2(work: Json) -> Json:
    return {**work, "renamed": 0}


def _homework_2(homework: Json) -> Json:
    return {**homework, "work": _work_2(homework["work"]), "edition": 0, "others": []}


HOMEWORK = Kind[Homework]("homework/", Format(Homework, {1: _homework_2}), _merge)
RESULTS = Kind[PupilWork](
    "results/", Format(PupilWork, {1: _work_2}), lambda _, new, stored: stored.joined(new)
)
