"""What the coach said during the latest coached games, and in the latest reviews."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.serialise import Count, Json
from shashki.store.core.kind import Format, Kind


@dataclass(frozen=True)
class Verdicts:
    """Under its game's id. What reviews said is under `reviewed-<variant>`."""

    #: The assessments of the marked moves, those taken back too, and that of the latest move.
    said: tuple[Json, ...] = ()
    updated: Count = 0


VERDICTS = Kind[Verdicts]("verdicts/", Format(Verdicts))
