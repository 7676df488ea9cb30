"""A class through a term, all on one address, and what that asks of a relay."""

from __future__ import annotations

import argparse
import asyncio
import json
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

from shashki.app.classes.links import class_code, read_class_link
from shashki.app.classes.pupil import enrol, to_do
from shashki.app.classes.register import ClassRegister
from shashki.app.classes.trainer import new_class, set_assignment
from shashki.app.sets.editing import task_of
from shashki.app.sets.homework import Assignment
from shashki.learn.puzzles import PuzzleSet
from shashki.store.records.classes import ENROLMENTS
from shashki.store.records.homework import HOMEWORK, RESULTS, TaskTry
from shashki.store.records.task_sets import TaskSet
from tools.club.world import ClubWorld, Member
from tools.puzzles.collection import FILE
from tools.rooms.relay_model import Event, RelayModel

_TASKS, _SECONDS_A_TRY, _WEEK = 12, 3, 7 * 24 * 60 * 60
#: What a relay may be expected to allow.
LIMITS = {
    "bytes in an event": 32_000,
    "events in a minute from one key": 10,
    "bytes stored for one key": 512_000,
    "sockets from the address": 50,
    "subscriptions on a socket": 20,
}


@dataclass
class CountingRelay(RelayModel):
    times: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    sockets: int = 0
    subscriptions: int = 0

    def take(self, event: Event, now: float) -> str:
        self.times[event["pubkey"]].append(now)
        return super().take(event, now)

    def query(self, wanted: Event) -> list[Event]:
        self.sockets = max(self.sockets, len(self.clients))
        self.subscriptions = max(self.subscriptions, *(len(c.subscriptions) for c in self.clients))
        return super().query(wanted)

    def peaks(self) -> dict[str, int]:
        shares = defaultdict[str, int](int)
        for (key, _kind, _slot), copies in self.stored.items():
            shares[key] += len(json.dumps(copies[-1]))
        minutes = (sum(t <= u < t + 60 for u in own) for own in self.times.values() for t in own)
        largest = max(len(json.dumps(each)) for each in self.taken)
        found = largest, max(minutes), max(shares.values()), self.sockets, self.subscriptions
        return dict(zip(LIMITS, found, strict=True))


async def term(pupils: int, weeks: int) -> dict[str, int]:
    """Each week all solve a set at once, a try every three seconds. Returns the relay's peaks."""
    world, random = ClubWorld(0, [relay := CountingRelay()]), Random(0)
    puzzles, adult = PuzzleSet(FILE.read_bytes()).path, await world.add("trainer")
    trainer = await new_class(adult.store, adult.crypto, "Класс")
    link, solved = read_class_link(class_code(trainer.classroom)), defaultdict[str, int](int)
    children = [await world.add(f"Ученик {number}") for number in range(pupils)]
    for child in children:
        await enrol(child.store, child.crypto, link, child.name)
    for week in range(weeks):
        tasks = tuple(map(task_of, random.sample(puzzles, _TASKS)))
        trainer.assign(set_assignment(TaskSet(title=f"Неделя {week}", tasks=tasks), week))
        await world.settle()
        begun = [_begin(child, week) for child in children]
        for number in range(_TASKS):
            for child, work in zip(children, begun, strict=True):
                is_solved = random.random() < 0.7
                work.note(
                    work.puzzles[number], TaskTry("solved" if is_solved else "shown", wrong=(1,))
                )
                solved[child.name] += is_solved
            await world.run(_SECONDS_A_TRY)
        await world.settle()
        for child in children:
            await child.close()
        await world.run(1)
        world.now += _WEEK
        for child in children:
            await child.open()
    rows = ClassRegister(trainer.classroom, adult.store[RESULTS].values).pupils
    assert {row.name: sum(each.solved for each in row.marks.values()) for row in rows} == solved
    return relay.peaks()


def _begin(child: Member, day: int) -> Assignment:
    (enrolment,) = child.store[ENROLMENTS].values.values()
    (mark,) = to_do(child.store, enrolment, day)
    work = Assignment(child.store[HOMEWORK], mark.assignment.code)
    work.work_as(enrolment.pupil, enrolment.name)
    return work


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.club.term", description=__doc__)
    parser.add_argument("pupils", type=int)
    parser.add_argument("weeks", type=int)
    arguments = parser.parse_args()
    peaks = asyncio.run(term(arguments.pupils, arguments.weeks))
    for name, most in peaks.items():
        print(f"{most:8} {name}, of {LIMITS[name]}")
    return int(any(most > LIMITS[name] for name, most in peaks.items()))


if __name__ == "__main__":
    raise SystemExit(main())
