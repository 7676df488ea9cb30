"""One step of the course, one practice ending or one star game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from js import window

from shashki.app.drill.drill import Stage
from shashki.app.drill.ending_drill import EndingDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.drill.runner import DrillRunner
from shashki.app.learn import star_path
from shashki.app.learn.lesson_run import LessonPages, SceneDrill, SquaresDrill
from shashki.app.learn.star_drill import StarDrill
from shashki.app.routes import AppRoute
from shashki.app.today import trained_today
from shashki.learn.course import Exercise, Scene
from shashki.web.board.view import Mark, View
from shashki.web.screens.drill.drill_panel import DrillPanel, punishment
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.learn.cue_panel import CuePanel
from shashki.web.screens.learn.ending_words import ending_status
from shashki.web.ui import cues, words
from shashki.web.ui.celebration import success
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import icon, link


class LessonScreen(Screen):
    """`series` has the lesson ids of its course, and `back` is the address of their list."""

    def __init__(self, visit: Visit, pages: LessonPages, series: Sequence[str], back: str) -> None:
        super().__init__(visit)
        self._pages, self._series, self._back = pages, series, back
        first = int(visit.memo) + 1 if visit.memo.isdecimal() else pages.first
        self._runner = runner = DrillRunner(pages, first, visit.worker, self.page.refresh)
        self._drill = self.add(
            DrillPanel(visit, runner, self._go_on, self._with_marks, trains=lambda: not pages.left)
        )
        self._cues = self.add(CuePanel(visit, pages.lesson, runner, self._drill.board))
        self._turned()
        kinds = {exercise.kind for exercise in pages.lesson.exercises}
        if kinds & {"ending", "lines"}:
            self._drill.wake_worker("tables" if "ending" in kinds else "drill")

    def title(self) -> str:
        return self._pages.lesson.title[language()]

    def view(self) -> Html:
        (number, page, drill), title, note = self._runner.run, self.title(), ""
        if (count := len(self._pages.pages)) > 1:
            title = f"{self._series.index(self._pages.lesson.id) + 1}. {title}"
            note = f"{number} / {count}"
        if isinstance(page, Scene):
            line = self._drill.board.status_line(
                h("div.message.story", h("p", page.text[language()]))
            )
        else:
            reminder = not drill.game.ply and h("p.hint.reminder", page.task[language()])
            line = self._drill.board.status_line(self._exercise_status(page), reminder=reminder)
        return self._drill.layout(
            title,
            heading(self._back, _("Back to the course"), title, note),
            h(f"div.lesson-text{'.cue-guided' * self._cues.guides}", line),
            (self._actions(), self._cues.on_button()),
            (self._drill.tools(self._contents()), self._drill.speech.choice()),
            self._cues.on_board(),
        )

    def _with_marks(self, view: View) -> View:
        _number, page, drill = self._runner.run
        if isinstance(page, Exercise) and isinstance(drill, SquaresDrill):
            found = [Mark((square,)) for square in page.answers[: drill.found]]
            missed = [Mark((drill.mistaken,), "bad")] if drill.mistaken else []
            return View(view.position, marks=(*found, *missed))
        if isinstance(drill, StarDrill):
            return replace(view, held=drill.held)
        if not isinstance(drill, SceneDrill):
            return view
        # Marks belong to the position that they were drawn for.
        drawn = page.marks if isinstance(page, Scene) and not view.last else ()
        return View(
            view.position, view.last, marks=tuple(Mark(tuple(m.split()), "note") for m in drawn)
        )

    def _later_lessons(self) -> Sequence[str]:
        lesson = self._pages.lesson
        if lesson.part == "stars":
            return star_path.lessons_after(lesson, self._pages.progress)
        return self._series[self._series.index(lesson.id) + 1 :]

    async def _go_on(self) -> None:
        later = self._later_lessons()
        if isinstance(self._runner.run.page, Exercise) and not self._runner.run.solved:
            self._tell_what_is_left()
        if await self._runner.next():
            self._turned()
        else:
            self.page.go(AppRoute.LESSON.address(later[0]) if later else self._back)

    def _tell_what_is_left(self) -> None:
        """It names the lesson, since skipping the last exercise opens the next lesson."""
        exercises = self._pages.lesson.exercises
        numbers = [str(exercises.index(each) + 1) for each in self._pages.left]
        if not numbers or len(exercises) == 1:
            return
        if len(numbers) == 1:
            text = _("Skipped. Left in “{lesson}”: exercise {numbers}.")
        else:
            text = _("Skipped. Left in “{lesson}”: exercises {numbers}.")
        self.page.tell(text.format(lesson=self.title(), numbers=", ".join(numbers)))

    def _coached_game(self) -> None:
        if isinstance(page := self._runner.run.page, Exercise):
            self._pages.pass_exercise(page)
        if not self._pages.left:
            self.page.run(trained_today(self.visit.store))
        self.page.go(AppRoute.PLAY_COACH.address(variant="russian"))

    def _turn_to(self, number: int) -> None:
        self._runner.begin(number)
        self._turned()

    def _turn_by(self, steps: int) -> None:
        self._turn_to(self._runner.run.number + steps)

    def _turned(self) -> None:
        number, _page, drill = self._runner.run
        window.scrollTo(0, 0)
        self.page.remember(str(number - 1))
        self._drill.board.board.on_square = drill.tap if isinstance(drill, SquaresDrill) else None

    def _exercise_status(self, exercise: Exercise) -> Child:
        run, drill, following = (
            self._runner.run,
            self._runner.drill,
            self._pages.following(self._runner.run),
        )
        task, why = exercise.task[language()], exercise.why[language()] if exercise.why else ""
        stars = isinstance(drill, StarDrill)
        if run.solved:
            result = isinstance(drill, EndingDrill) and ending_status(drill, task)
            point = exercise.point and exercise.point[language()]
            if len(self._pages.pages) > 1 and following is None and not self._pages.left:
                done = _("You have all the stars!") if stars else _("This lesson is done.")
                tally = stars and _tally(self._pages.lesson.exercises)
                return success(done, point, beside=tally, grand=True)
            goes_back = following is not None and following < run.number
            onward = goes_back and _("Next comes an exercise that you skipped.")
            return result or success(
                _("Right!"), point, onward, beside=stars and _tally([exercise])
            )
        if isinstance(drill, SquaresDrill):
            ask = _("Tap {square}.").format(square=drill.asked)
            if drill.mistaken:
                wrong = _("That is {square}.").format(square=drill.mistaken)
                return status(f"{wrong} {ask}", why, tone="warning")
            return status(ask, task)
        if stars and drill.stage is Stage.WRONG:
            return status(_("Not this one"), why, tone="bad")
        if stars:
            return status(_("Collect the stars"), task, self._drill.hint_text())
        if isinstance(drill, SceneDrill):
            return status(_("A game with the coach"), task)
        if isinstance(drill, EndingDrill):
            return ending_status(drill, task, self._drill.hint_text())
        if isinstance(drill, LineDrill) and drill.stage is Stage.WRONG:
            return status(_("Not this one"), punishment(drill), why, tone="bad")
        if drill.game.ply:
            return status(_("Right! Go on."), self._drill.hint_text(), tone="good")
        return status(words.to_move(drill.game.start.turn), task, self._drill.hint_text())

    def _actions(self) -> Child:
        (number, page, drill), pages, buttons = self._runner.run, self._pages, self._drill
        back = len(pages.pages) > 1 and action_button(
            _("Back"), "i-chevron-left", self._turn_by, -1, enabled=number > 1
        )
        label = _("Show again") if isinstance(page, Scene) else _("Start again")
        again = action_button(label, "i-rotate-ccw", self._turn_by, 0)
        if isinstance(page, Scene):
            return back, bool(page.moves) and again, buttons.main_button()
        if page.kind == "game":
            return back, action_button(
                _("Play with the coach"), "i-play", self._coached_game, primary=True
            )
        if drill.is_over:
            return back, again, self._ways_on()
        hint = page.kind != "squares" and buttons.hint_button()
        begun = isinstance(drill, EndingDrill) and drill.game.ply > 0
        return again if begun else back, buttons.skip_button(), hint, buttons.main_button()

    def _ways_on(self) -> Child:
        pages, buttons = self._pages, self._drill
        if pages.following(self._runner.run) is not None or not pages.lesson.scenes:
            return buttons.main_button()
        if not (offer := star_path.offer_after(pages.lesson, pages.progress)):
            return buttons.main_button(_("Next lesson"))
        kind = f"stacked.cue-stars{'.primary' * offer.is_next}"
        stars = link(_("Stars"), AppRoute.LESSON.address(offer.game), kind=kind, image="i-star")
        return stars, buttons.main_button(_("Next lesson"), primary=not offer.is_next)

    def _contents(self) -> Child:
        pages, scenes = self._pages, len(self._pages.lesson.scenes)
        if len(pages.pages) < 2:
            return h("p.contents.hint", _("Every reply is the best, from the endgame tables."))
        rows = []
        for number, page in enumerate(pages.pages, 1):
            if isinstance(page, Scene):
                label = _("Example {number}").format(number=number)
            else:
                label = _("Exercise {number}").format(number=number - scenes)
            done = isinstance(page, Exercise) and page not in pages.left
            rows.append(
                h(
                    "button.move",
                    label,
                    done and h("span.done", icon("i-check"), role="img", aria_label=_("Done")),
                    on_click=partial(self._turn_to, number),
                    aria_current=number == self._runner.run.number,
                )
            )
        return h("div.contents", rows)


def _tally(boards: Sequence[Exercise]) -> Html:
    count = sum(len(each.answers) for each in boards)
    return cues.tally(count, _("Stars collected: {count}").format(count=count))
