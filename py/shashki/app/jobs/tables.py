"""Perfect play in small endings. This module's bundle waits for the endgame tables."""

from __future__ import annotations

from shashki.app.jobs.best_line import best_line
from shashki.app.jobs.runner import Job, Request


def best(request: Request) -> Job:
    """The best move, the mover's result and the plies to the end. The last two may be unknown."""
    verdict = request.engine.verdict(request.game)
    line = yield from best_line(request)
    return {
        "move": str(line.moves[0]),
        "result": verdict.result if verdict else None,
        "plies": verdict.plies if verdict else None,
    }
