"""Classes and their assignments, put into words."""

from __future__ import annotations

from shashki.app.classes.pupil import AssignmentMark
from shashki.learn.standing import today
from shashki.learn.syllabus import syllabus
from shashki.store.records.classes import ClassAssignment, ClassHeading
from shashki.web.ui.dates import day_text
from shashki.web.ui.i18n import _, language


def class_title(heading: ClassHeading) -> str:
    return heading.title or _("Class")


def assignment_title(assignment: ClassAssignment) -> str:
    if not assignment.lesson:
        return assignment.title or _("Tasks")
    step = next((each for each in syllabus() if each.id == assignment.lesson), None)
    return _("Lesson: {title}").format(title=step.title[language()]) if step else _("Lesson")


def due(assignment: ClassAssignment) -> str:
    if assignment.due == today():
        return _("Due today")
    return _("Due: {day}").format(day=day_text(assignment.due))


def mark_state(mark: AssignmentMark) -> str:
    state = mark.state(today())
    if state == "open":
        return _("Begun") if mark.is_begun else _("Not begun yet")
    return _("Handed in") if state == "done" else _("Overdue")
