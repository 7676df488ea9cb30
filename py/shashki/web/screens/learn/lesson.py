"""One step of the course, or one practice ending."""

from __future__ import annotations

from collections.abc import Sequence

from js import window

from shashki.app.drill.drill import Drill, Stage
from shashki.app.drill.ending_drill import EndingDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.learn.lesson_run import LessonRun
from shashki.app.today import trained_today
from shashki.learn.course import Exercise, Lesson, Scene
from shashki.store.core.collection import Collection
from shashki.store.records.progress import Passed
from shashki.web.board.view import Mark, View
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.screen import DrillScreen, punishment
from shashki.web.screens.learn.ending_words import ending_status
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action, icon

_COACHED_GAME = "#/play/coach?variant=russian"


class LessonScreen(DrillScreen):
    """`series` has the lesson ids of its course, and `back` is the address of their list."""

    def __init__(
        self,
        visit: Visit,
        progress: Collection[Passed],
        lesson: Lesson,
        series: Sequence[str],
        back: str,
    ) -> None:
        super().__init__(visit)
        self._series, self._back = series, back
        #: Whether the lesson's end has been counted for the streak.
        self._counted = False
        self.run = LessonRun(lesson, progress, visit.worker, self.page.refresh)
        self._turn_to(int(visit.memo) if visit.memo.isdecimal() else 0)
        kinds = {exercise.kind for exercise in lesson.exercises}
        if kinds & {"ending", "lines"}:
            self.wake_worker("tables" if "ending" in kinds else "drill")

    @property
    def drill(self) -> Drill | None:
        return self.run.drill

    def title(self) -> str:
        return self.run.lesson.title[language()]

    def board_view(self) -> View:
        run, page = self.run, self.run.page
        if run.drill:
            return super().board_view()
        if isinstance(page, Exercise):
            found = [Mark((square,)) for square in page.answers[: run.found]]
            missed = [Mark((run.mistaken,), "bad")] if run.mistaken else []
            return View(run.start, marks=(*found, *missed))
        assert run.playback
        # Marks belong to the position that they were drawn for.
        marks = () if run.playback.last else [Mark(tuple(m.split()), "note") for m in page.marks]
        return View(run.playback.position, run.playback.last, marks=tuple(marks))

    def view(self) -> Html:
        run, title = self.run, self.title()
        note = ""
        if len(run.pages) > 1:
            title = f"{self._series.index(run.lesson.id) + 1}. {title}"
            note = f"{run.index + 1} / {len(run.pages)}"
        return board_layout(
            title,
            self.board.slot(),
            far=heading(self._back, _("Back to the course"), title, note),
            status=h("div.lesson-text", self.status_line()),
            actions=self._actions(),
            panel=self.tools_panel(self._contents()),
        )

    def state(self) -> Child:
        if isinstance(page := self.run.page, Scene):
            return h("div.message.story", h("p", page.text[language()]))
        return self._exercise_status(page)

    def reminder(self) -> Child:
        page, drill = self.run.page, self.run.drill
        if isinstance(page, Scene) or (drill and drill.game.ply):
            return None
        return h("p.hint.reminder", page.task[language()])

    def drawn(self) -> None:
        super().drawn()
        if self.run.solved and not (self.run.left or self._counted):
            self._counted = True
            self.page.run(trained_today(self.visit.store))

    def close(self) -> None:
        self.run.close()
        super().close()

    def on_turn(self, index: str) -> None:
        self._turn_to(int(index))

    def on_back(self, _value: str) -> None:
        self._turn_to(self.run.index - 1)

    def on_again(self, _value: str) -> None:
        self._turn_to(self.run.index)

    def on_next(self, _value: str) -> None:
        later = self._series[self._series.index(self.run.lesson.id) + 1 :]
        if (following := self.run.following) is not None:
            self._turn_to(following)
        else:
            self.page.go(f"#/learn/{later[0]}" if later else self._back)

    def on_coached_game(self, _value: str) -> None:
        self.run.pass_exercise()
        self.page.go(_COACHED_GAME)

    def _turn_to(self, index: int) -> None:
        self.run.turn_to(index)
        window.scrollTo(0, 0)
        self.page.remember(str(self.run.index))
        page = self.run.page
        taps = isinstance(page, Exercise) and page.kind == "squares"
        self.board.on_square = self._tapped if taps else None

    def _tapped(self, square: str) -> None:
        self.run.tap(square)

    def _exercise_status(self, exercise: Exercise) -> Child:
        run, drill = self.run, self.run.drill
        task, why = exercise.task[language()], exercise.why[language()] if exercise.why else ""
        if run.solved:
            result = isinstance(drill, EndingDrill) and ending_status(drill, task)
            finished = len(run.pages) > 1 and run.following is None and not run.left
            point = exercise.point and exercise.point[language()]
            if finished:
                return success(_("This lesson is done."), point, grand=True)
            goes_back = run.following is not None and run.following < run.index
            onward = goes_back and _("Next comes an exercise that you skipped.")
            return result or success(_("Right!"), point, onward)
        if exercise.kind == "squares":
            ask = _("Tap {square}.").format(square=exercise.answers[run.found])
            if run.mistaken:
                wrong = _("That is {square}.").format(square=run.mistaken)
                return status(f"{wrong} {ask}", why, tone="warning")
            return status(ask, task)
        if isinstance(drill, EndingDrill):
            return ending_status(drill, task, self.hint_text())
        if isinstance(drill, LineDrill) and drill.stage is Stage.WRONG:
            return status(_("Not this one"), punishment(drill), why, tone="bad")
        if drill and drill.game.ply:
            return status(_("Right! Go on."), self.hint_text(), tone="good")
        side = drill and words.to_move(run.start.turn)
        return status(side or _("A game with the coach"), task, self.hint_text())

    def _actions(self) -> Child:
        run, page, drill = self.run, self.run.page, self.run.drill
        back = len(run.pages) > 1 and action(
            _("Back"), "back", "i-chevron-left", enabled=run.index > 0
        )
        again = action(_("Start again"), "again", "i-rotate-ccw")
        if isinstance(page, Scene):
            replay = bool(page.moves) and action(_("Show again"), "again", "i-rotate-ccw")
            return back, replay, self.main_button(done=True)
        if page.kind == "game":
            return back, action(_("Play with the coach"), "coached_game", "i-play", primary=True)
        if run.solved:
            onward = _("Next lesson") if run.following is None and run.lesson.scenes else _("Next")
            return back, again, self.main_button(done=True, onward=onward)
        hint = bool(drill) and self.hint_button()
        begun = isinstance(drill, EndingDrill) and drill.game.ply > 0
        return again if begun else back, self.skip_button(), hint, self.main_button(done=False)

    def _contents(self) -> Child:
        run, scenes = self.run, len(self.run.lesson.scenes)
        if len(run.pages) < 2:
            return h("p.contents.hint", _("Every reply is the best, from the endgame tables."))
        rows = []
        for index, page in enumerate(run.pages):
            if isinstance(page, Scene):
                label = _("Example {number}").format(number=index + 1)
            else:
                label = _("Exercise {number}").format(number=index + 1 - scenes)
            done = isinstance(page, Exercise) and page not in run.left
            rows.append(
                h(
                    "button.move",
                    label,
                    done and h("span.done", icon("i-check"), role="img", aria_label=_("Done")),
                    data_action="turn",
                    data_value=index,
                    aria_current=index == run.index,
                )
            )
        return h("div.contents", rows)
