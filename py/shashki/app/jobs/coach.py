"""The coach's jobs: ratings, hints, threats and reviews."""

from __future__ import annotations

from collections.abc import Generator
from functools import cache

from shashki.app.jobs.job import job
from shashki.coach import Assessment, Coach, Combination, Hint, Progress, Review, review
from shashki.engine import Engine
from shashki.engine.slices import relay
from shashki.notation import parse_move
from shashki.rules import Game

#: An engine's one coach, so that a rating can use the study that went before it.
_coach_of = cache(Coach)


@job("coach")
def study(engine: Engine, game: Game) -> Generator[None, None, None]:
    yield from _coach_of(engine).study(game)


@job("coach")
def rate(engine: Engine, game: Game, move: str) -> Generator[None, None, Assessment]:
    return (yield from _coach_of(engine).rate(game, parse_move(move, game.position)))


@job("coach")
def hint(engine: Engine, game: Game) -> Generator[None, None, Hint]:
    return (yield from _coach_of(engine).hint(game))


@job("coach")
def threat(engine: Engine, game: Game) -> Generator[None, None, Combination | None]:
    return (yield from _coach_of(engine).threat(game))


@job("coach")
def look_for_tables(engine: Engine, game: Game) -> Generator[None, None, None]:
    """Has the engine ask for the tables of each position that a review can judge."""
    for position in game.positions:
        for each in (position, *map(position.play, position.legal_moves)):
            engine.has_tables_for(each)
    yield None


@job("coach")
def review_game(engine: Engine, game: Game) -> Generator[Assessment | None, None, Review]:
    """Yields each move as it is rated, from the last to the first."""
    done = 0

    def news(progress: Progress) -> Assessment | None:
        nonlocal done
        before, done = done, progress.done
        return progress.latest if done > before else None

    return (yield from relay(review(_coach_of(engine), game), news))
