"""The way from a lesson on the rules to a star game, and from there back to the course."""

from __future__ import annotations

from typing import NamedTuple

from shashki.app.course_progress import CourseProgress, steps_of
from shashki.learn.course import Lesson, star_games


class StarOffer(NamedTuple):
    game: str
    #: Whether it comes before the next lesson: it is this lesson's own, and is not finished.
    is_next: bool


def _practised(game: Lesson) -> str:
    return game.id.removeprefix("stars-")


def offer_after(lesson: Lesson, progress: CourseProgress) -> StarOffer | None:
    """Every lesson on the rules offers the latest game that the course has come to."""
    if lesson.part != "rules":
        return None
    ids = [step.id for step in steps_of("first")]
    taught = ids[: ids.index(lesson.id) + 1]
    game = [each for each in star_games() if _practised(each) in taught][-1]
    boards = [each.id for each in game.exercises]
    unfinished = progress.solved(game.id, boards) < len(boards)
    return StarOffer(game.id, unfinished and _practised(game) == lesson.id)


def lessons_after(game: Lesson, progress: CourseProgress) -> list[str]:
    """The lessons that are left, from the one that the game practises."""
    steps = steps_of("first")
    start = [step.id for step in steps].index(_practised(game))
    return [step.id for step in progress.left(steps[start:])]
