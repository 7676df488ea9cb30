"""A rating as a figure and as a line."""

from __future__ import annotations

from collections.abc import Sequence

from shashki.learn.playing_rating import RatingStep
from shashki.web.ui.html import Html, h

_MOST_POINTS = 200


def rating_text(step: RatingStep) -> str:
    """A provisional one has a question mark."""
    return f"{step.rating}{'?' * step.provisional}"


def gain_text(step: RatingStep) -> str:
    return f"{step.gain:+}".replace("-", "−")


def course_of(steps: Sequence[RatingStep]) -> list[int]:
    """The rating before these games and after each; thinned evenly where there are very many."""
    ratings = [steps[0].rating - steps[0].gain, *(step.rating for step in steps)]
    count = min(len(steps), _MOST_POINTS)
    return [ratings[point * len(steps) // count] for point in range(count + 1)]


def rating_line(ratings: Sequence[int], least: int, most: int) -> Html:
    """It fills whatever box it is put in, from `least` at the bottom to `most` at the top."""
    points = " ".join(f"{number},{most - rating}" for number, rating in enumerate(ratings))
    return h(
        "svg.rating-line",
        h("polyline", points=points),
        viewBox=f"0 0 {len(ratings) - 1} {most - least}",
        preserveAspectRatio="none",
        aria_hidden=True,
    )
