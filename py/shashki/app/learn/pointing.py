"""Where the hand points, for a child who cannot read the task."""

from __future__ import annotations

from shashki.app.board.picker import Picker
from shashki.app.drill.drill import Drill, Stage
from shashki.app.learn.lesson_run import PageRun, SceneDrill, SquaresDrill
from shashki.app.learn.star_drill import StarDrill
from shashki.learn.course import Lesson
from shashki.learn.syllabus import syllabus

#: How long the hand leaves the player to think, where it does not point at once.
SECONDS_TO_THINK = 6


def has_hand(lesson: Lesson) -> bool:
    return lesson.part in ("rules", "stars")


def points_at_once(lesson: Lesson, run: PageRun) -> bool:
    """All through the first lesson, and in any other's first exercise but to find a square."""
    is_early = lesson.id == syllabus()[0].id or run.page is lesson.exercises[0]
    return is_early and not isinstance(run.drill, SquaresDrill)


def waits_for_button(drill: Drill) -> bool:
    """Whether the next thing to press is Next or Try again."""
    if isinstance(drill, SceneDrill):
        return drill.played_out
    return drill.is_over or drill.stage is Stage.WRONG


def square_to_tap(drill: Drill, picker: Picker) -> str | None:
    """The piece of a right move; once that is picked up, each square on which it lands."""
    if drill.stage is not Stage.ASKING:
        return None
    if isinstance(drill, SquaresDrill):
        return drill.asked
    path = picker.path if picker.position == drill.shown[0] and not picker.choices else ()
    if isinstance(drill, StarDrill):
        path = path or (drill.held,)
    routes = [route.squares for move in drill.right_moves for route in move.routes]
    begun = [squares for squares in routes if squares[: len(path)] == path]
    return begun[0][len(path)] if begun else routes[0][0]
