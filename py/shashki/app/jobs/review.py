"""The review of a whole game. It needs the coach's bundle."""

from __future__ import annotations

from shashki.app.jobs.coach import coach_of
from shashki.app.jobs.runner import Job, Request
from shashki.coach import Progress, review
from shashki.engine.slices import relay


def whole_game(request: Request) -> Job:
    """Yields how many plies are done, each time that grows."""
    done = 0

    def news(progress: Progress) -> int | None:
        nonlocal done
        before, done = done, progress.done
        return done if done > before else None

    return (yield from relay(review(coach_of(request.engine), request.game), news)).to_dict()
