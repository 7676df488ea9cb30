"""A tournament, kept as the organiser's steps."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from shashki.club.steps import OrganiserStep, replay
from shashki.club.tournament import Tournament
from shashki.store.core.ids import Time, now
from shashki.store.core.kind import Format, Kind

#: By id, in the order in which they were made. One that has been undone is None.
StepLog = dict[str, OrganiserStep | None]


def _with_sound_ids(steps: StepLog) -> StepLog:
    if not all(re.fullmatch(r"[0-9]{6}[0-9a-f]{4}", name) for name in steps):
        raise ValueError("not the id of a step")
    return steps


@dataclass(frozen=True)
class TournamentLog:
    key: str = field(default_factory=lambda: os.urandom(5).hex())
    created: Time = field(default_factory=now)
    steps: Annotated[StepLog, _with_sound_ids] = field(default_factory=dict)

    @cached_property
    def tournament(self) -> Tournament:
        return replay(step for _name, step in sorted(self.steps.items()) if step)

    def adding(self, step: OrganiserStep) -> TournamentLog:
        """Its id sorts after all that it has seen, and differs from another device's."""
        number = int(max(self.steps, default="0")[:6]) + 1
        return replace(self, steps=self.steps | {f"{number:06}{os.urandom(2).hex()}": step})

    def joined(self, other: TournamentLog) -> TournamentLog:
        """The steps of both. One that either has undone stays undone."""
        steps = self.steps | other.steps | {k: None for k, step in self.steps.items() if not step}
        return replace(self, steps=dict(sorted(steps.items())))


TOURNAMENTS = Kind[TournamentLog](
    "tournaments/", Format(TournamentLog), lambda _, new, stored: stored.joined(new)
)
