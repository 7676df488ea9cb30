"""The board and the caption during a demonstration."""

from __future__ import annotations

from shashki.app.coach.demonstration import Demonstration
from shashki.app.coach.training import lesson_for
from shashki.app.routes import AppRoute
from shashki.coach import Assessment
from shashki.rules import Color
from shashki.web.board.view import Mark, View, arrow
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.layout import status


def demonstration_view(shown: Demonstration, bottom: Color) -> View:
    """An arrow for the first move before it is played, and rings once the line is over."""
    marks: tuple[Mark, ...] = ()
    if not shown.last:
        marks = (arrow(shown.line.moves[0], "good" if shown.good else "bad"),)
    elif shown.finished:
        marks = tuple(Mark((square,), "note") for square in shown.line.squares)
    return View(shown.position, shown.last, bottom=bottom, marks=marks)


def demonstration_status(caption: str, about: Assessment | None) -> Html:
    lesson = lesson_link(about) if about else None
    return status(_("This is not the game"), caption, lesson, tone="shown")


def lesson_link(rated: Assessment) -> Child:
    """Nothing where the course has no lesson on the move's reason."""
    if not (rated.rating.is_marked and (step := lesson_for(rated))):
        return None
    label = _("Lesson: {title}").format(title=step.title[language()])
    return h("a", label, href=AppRoute.LESSON.address(step.id))
