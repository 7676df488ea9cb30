"""A short search, for jobs that answer a move at once."""

from __future__ import annotations

from collections.abc import Generator

from shashki.app.jobs.runner import Request
from shashki.engine import Limits, Line

_LIMITS = Limits(nodes=20_000)


def best_line(request: Request) -> Generator[None, None, Line]:
    search = request.engine.search(request.game, _LIMITS)
    while True:
        try:
            next(search)
        except StopIteration as end:
            line: Line = end.value.lines[0]
            return line
        yield
