"""Which screen an address under `#/learn` opens."""

from __future__ import annotations

from shashki.learn.course import endings, lessons
from shashki.store.progress import LESSONS
from shashki.web.screens.learn.lesson import LessonScreen
from shashki.web.screens.learn.overview import CourseScreen
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    await (progress := visit.store[LESSONS]).load()
    name = visit.path.removeprefix("/learn").lstrip("/")
    for series in (lessons(), endings()):
        for lesson in series:
            if lesson.id == name:
                return LessonScreen(visit, progress, series, lesson)
    return CourseScreen(visit, progress)
