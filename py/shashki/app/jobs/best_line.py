"""A short search, for jobs that answer a move at once."""

from __future__ import annotations

from collections.abc import Generator

from shashki.app.jobs.runner import Request
from shashki.engine import Limits, Line
from shashki.engine.slices import quietly

_LIMITS = Limits(nodes=20_000)


def best_line(request: Request) -> Generator[None, None, Line]:
    return (yield from quietly(request.engine.search(request.game, _LIMITS))).lines[0]
