"""The coach's thinking."""

from __future__ import annotations

from functools import cache

from shashki.app.jobs.runner import Job, Request
from shashki.coach import Coach
from shashki.notation import parse_move

#: An engine's one coach, so that a rating can use the study that went before it.
coach_of = cache(Coach)


def study(request: Request) -> Job:
    yield from coach_of(request.engine).study(request.game)


def rate(request: Request) -> Job:
    """The `Assessment` of `options["move"]`, played at the end of the game."""
    move = parse_move(request.options["move"], request.game.position)
    return (yield from coach_of(request.engine).rate(request.game, move)).to_dict()


def hint(request: Request) -> Job:
    return (yield from coach_of(request.engine).hint(request.game)).to_dict()


def threat(request: Request) -> Job:
    found = yield from coach_of(request.engine).threat(request.game)
    return found and found.to_dict()
