"""The review of a whole game. It needs the coach's bundle."""

from __future__ import annotations

from shashki.app.jobs.coach import coach_of
from shashki.app.jobs.runner import Job, Request
from shashki.coach import review


def whole_game(request: Request) -> Job:
    """Yields how many plies are done, each time that grows."""
    work, done = review(coach_of(request.engine), request.game), 0
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            return end.value.to_dict()
        yield progress.done if progress.done > done else None
        done = progress.done
