"""The course and the practice endings, with what has been done."""

from __future__ import annotations

from shashki.app.learn.lesson_run import exercises_left
from shashki.learn.course import Lesson, endings, lessons
from shashki.notation import parse_fen
from shashki.store.collection import Collection
from shashki.store.progress import Passed
from shashki.web.screens.drill.parts import meter, russian_only
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, icon


class CourseScreen(Screen):
    def __init__(self, visit: Visit, progress: Collection[Passed]) -> None:
        super().__init__(visit)
        self._progress = progress

    def title(self) -> str:
        return _("Learn")

    def view(self) -> Html:
        course = lessons()
        left = [lesson for lesson in course if exercises_left(self._progress, lesson)]
        parts = {"rules": _("The rules"), "tricks": _("First tricks"), "winning": _("How to win")}
        return h(
            "div.page.wide",
            h(
                "div.page-head",
                h("h1", self.title()),
                meter(_("Steps done"), len(course) - len(left), len(course)),
            ),
            self._next_step(left),
            h(
                "div.parts",
                [
                    h(
                        "section",
                        h("h2", name),
                        h("ol.steps", [self._step(each) for each in course if each.part == part]),
                    )
                    for part, name in parts.items()
                ],
            ),
            h(
                "section",
                h("h2", _("Endgame practice")),
                h("p.hint", _("Win or hold standard endings against perfect play.")),
                h("ul.steps.columns", map(self._ending, endings())),
            ),
            card(
                _("Rules"),
                _("All the rules, every draw, and common questions"),
                "#/rules",
                icon("i-book-open"),
            ),
            russian_only(),
        )

    def _next_step(self, left: list[Lesson]) -> Html:
        if not left:
            text = _("Puzzles will keep your eye sharp.")
            title = _("You have finished the course!")
            return card(title, text, "#/puzzles", icon("i-trophy"), kind="primary")
        lesson, begun = left[0], any(each.id in self._progress.values for each in lessons())
        return card(
            _("Continue") if begun else _("Start the course"),
            lesson.title[language()] if begun else _("The rules take about ten minutes."),
            f"#/learn/{lesson.id}",
            diagram(parse_fen(lesson.scenes[0].fen)),
            kind="primary",
        )

    def _step(self, lesson: Lesson) -> Html:
        return self._row(lesson, h("span.number", lessons().index(lesson) + 1))

    def _ending(self, lesson: Lesson) -> Html:
        exercise = lesson.exercises[0]
        position = exercise.position
        aim = _("Play to win") if exercise.aim == "win" else _("Hold the draw")
        return self._row(lesson, h("span.thumb", diagram(position, position.turn)), aim)

    def _row(self, lesson: Lesson, picture: Html, note: str = "") -> Html:
        left, total = len(exercises_left(self._progress, lesson)), len(lesson.exercises)
        state: Child = None
        if not left:
            state = h("span.done", icon("i-circle-check"), role="img", aria_label=_("Done"))
        elif left < total:
            state = h("span.hint", _("{done} of {total}").format(done=total - left, total=total))
        text = h("span.step-text", lesson.title[language()], note and h("span.hint", note))
        return h("li", h("a", picture, text, state, href=f"#/learn/{lesson.id}"))
