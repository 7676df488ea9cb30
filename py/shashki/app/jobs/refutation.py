"""Showing why a move is wrong."""

from __future__ import annotations

from shashki.app.jobs.best_line import best_line
from shashki.app.jobs.runner import Job, Request
from shashki.coach import explain


def find(request: Request) -> Job:
    """The `Combination` of the best play for the side to move."""
    line = yield from best_line(request)
    return explain(request.game.position, line.moves, line.score).to_dict()
