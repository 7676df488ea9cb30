"""The advice that has been given, so that none is given twice."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.store.core.kind import Format, Kind


@dataclass(frozen=True)
class TipShown:
    when: int


TIPS = Kind[TipShown]("tips/", Format(TipShown), local=True)
