"""How far the player has come in each course."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from shashki.learn.syllabus import CourseStep, syllabus
from shashki.store.records.progress import Passed
from shashki.store.records.settings import Experience


def steps_of(course: str) -> list[CourseStep]:
    return [step for step in syllabus() if step.course == course]


class CourseProgress:
    def __init__(self, passed: Mapping[str, Passed]) -> None:
        self._passed = passed

    def solved(self, lesson_id: str, exercises: Sequence[str]) -> int:
        passed = self._passed.get(lesson_id, Passed()).exercises
        return sum(exercise in passed for exercise in exercises)

    def left(self, steps: Sequence[CourseStep]) -> list[CourseStep]:
        return [s for s in steps if self.solved(s.id, s.exercises) < len(s.exercises)]

    def has_begun(self, steps: Sequence[CourseStep]) -> bool:
        return any(step.id in self._passed for step in steps)

    def current_course(self, experience: Experience) -> str:
        """The second for a club player, or after the whole first or one step of the second."""
        second = steps_of("second")
        moved_on = not self.left(steps_of("first")) or len(self.left(second)) < len(second)
        return "second" if moved_on or experience == "club" else "first"
