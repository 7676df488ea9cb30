"""Opens the list of lessons, or one lesson."""

from __future__ import annotations

import asyncio

from shashki.app.course_progress import steps_of
from shashki.learn.course import endings, lesson_named, star_games
from shashki.learn.syllabus import syllabus
from shashki.store.records.homework import HOMEWORK
from shashki.store.records.progress import LESSONS
from shashki.web.platform import bundles
from shashki.web.screens.learn.overview import CourseScreen, list_address
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    await asyncio.gather((progress := visit.store[LESSONS]).load(), visit.store[HOMEWORK].load())
    name = visit.argument
    step = next((each for each in syllabus() if each.id == name), None)
    course, practice = (
        ("first", star_games()) if name.startswith("stars-") else ("endings", endings())
    )
    series = [each.id for each in (steps_of(step.course) if step else practice)]
    if name not in series:
        return CourseScreen(visit, progress)
    # The list opens without the lessons' texts, the board's tasks and the coach.
    await bundles.load("lesson")
    from shashki.app.learn.lesson_run import LessonPages
    from shashki.web.screens.learn.lesson import LessonScreen

    lesson = lesson_named(name) if step else practice[series.index(name)]
    back = list_address(step.course if step else course)
    return LessonScreen(visit, LessonPages(lesson, progress), series, back)
