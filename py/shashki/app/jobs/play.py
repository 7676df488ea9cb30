"""The computer as an opponent."""

from __future__ import annotations

from shashki.app.jobs.runner import Job, Request
from shashki.rules import Color


def wake(_request: Request) -> Job:
    """Does nothing, so that the worker and its engine are ready by the first real request."""
    yield None


def choose(request: Request) -> Job:
    options = request.options
    clock = tuple(options["clock"]) if options["clock"] else None
    move = yield from request.engine.choose(
        request.game, options["strength"], seed=options["seed"], clock=clock
    )
    return str(move)


def accepts_draw(request: Request) -> Job:
    return (yield from request.engine.accepts_draw(request.game, Color(request.options["color"])))
