"""Homework, as the pupil meets it: the tasks in turn, and then the result to send back."""

from __future__ import annotations

from dataclasses import replace

from js import shashki

from shashki.app.drill.drill import Stage
from shashki.app.sets.homework import Assignment, HomeworkRun
from shashki.app.sets.links import (
    HOMEWORK_ROUTE,
    RESULT_ROUTE,
    result_code,
)
from shashki.app.today import trained_today
from shashki.learn.puzzles import Puzzle
from shashki.links.codec import DamagedLinkError, NewerLinkError
from shashki.notation.commands import drawings_of
from shashki.rules import Move
from shashki.store.records.homework import HOMEWORK, LONGEST_PUPIL
from shashki.web.board.pen import marks_of
from shashki.web.board.view import View
from shashki.web.platform import bundles
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.task_screen import TaskScreen
from shashki.web.screens.sets import words
from shashki.web.screens.sets.link_row import LinkScreen
from shashki.web.ui import words as game_words
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import action, button, confirmation, field


async def open_screen(visit: Visit) -> Screen:
    """It opens on the first task that is left. `?task=` names one, and `?end` the result."""
    await visit.store[HOMEWORK].load()
    try:
        assignment = Assignment(visit.store[HOMEWORK], visit.path.removeprefix("/homework/"))
    except (DamagedLinkError, NewerLinkError) as error:
        return words.RefusedLink(visit, newer=isinstance(error, NewerLinkError))
    numbered = {str(number): each for number, each in enumerate(assignment.puzzles, 1)}
    puzzle = numbered.get(visit.query.get("task", "")) or assignment.first_open()
    if puzzle and "end" not in visit.query:
        return HomeworkScreen(visit, assignment, puzzle)
    return ResultScreen(visit, assignment)


class HomeworkScreen(TaskScreen[HomeworkRun]):
    def __init__(self, visit: Visit, assignment: Assignment, puzzle: Puzzle) -> None:
        self._assignment, self._route = assignment, HOMEWORK_ROUTE + assignment.code
        super().__init__(visit, assignment, puzzle)

    @property
    def _number(self) -> int:
        return self._assignment.puzzles.index(self.run.puzzle) + 1

    def title(self) -> str:
        return self._assignment.set.title or _("Homework")

    def heading(self) -> Html:
        place = f"{self._number} / {len(self._assignment.puzzles)}"
        return heading(f"{self._route}?end", _("All the tasks"), self.title(), place)

    def address(self) -> str:
        return f"{self._route}?task={self._number}"

    def board_view(self) -> View:
        view, task = super().board_view(), self.run.task
        drawn = marks_of(drawings_of(task.drawings, task.variant.board))
        return replace(view, marks=drawn + view.marks) if view.position == task.position else view

    def play(self, move: Move) -> None:
        super().play(move)
        if self.drill.stage is Stage.SOLVED:
            self.page.run(trained_today(self.visit.store))

    def task(self) -> Child:
        task = self.run.task
        aim = game_words.aim(task.variant)
        return aim and f"{aim} ", h("bdi", task.note) if task.note else _("Find the best move.")

    def moral(self) -> str:
        """After another right answer, the main line's point may not be the pupil's."""
        played = tuple(self.drill.game.moves)
        return super().moral() if self.run.line[: len(played)] == played else ""

    def solved(self) -> Html:
        if self.run.so_far.outcome == "at-once":
            return success(_("Solved!"), self.moral())
        if self.run.so_far.end == "shown":
            return status(
                _("That is how it goes"), _("You had seen the solution, so this does not count.")
            )
        return status(_("Solved, but not at once"), self.moral(), tone="good")

    def actions(self) -> Child:
        if self.drill.is_over:
            return self.analyse_link(), self.main_button(done=True)
        hint = (
            self.hint_button()
            if self.run.may_hint
            else action(_("Hint"), "", "i-lightbulb", enabled=False)
        )
        solution = action(_("Solution"), "solution", "i-eye", enabled=self.run.has_tried)
        return self.skip_button(), hint, solution, self.main_button(done=False)

    def ran_out(self) -> None:
        self.page.go(f"{self._route}?end")


class ResultScreen(LinkScreen):
    def __init__(self, visit: Visit, assignment: Assignment) -> None:
        super().__init__(visit)
        self._assignment, self._route = assignment, HOMEWORK_ROUTE + assignment.code
        if shashki.profile and not assignment.work.name:
            assignment.sign(self.settings.current.name)
        self._first_name = assignment.work.name

    def title(self) -> str:
        return self._assignment.set.title or _("Homework")

    def view(self) -> Html:
        assignment, work = self._assignment, self._assignment.work
        tries = list(map(assignment.try_of, assignment.puzzles))
        score, all_solved = words.score(tries), all(each.end == "solved" for each in tries)
        left = _("Tap a number to go back to a task.") if assignment.first_open() else ""
        tasks = [
            h("a", number, words.outcome_mark(each.outcome), href=f"{self._route}?task={number}")
            for number, each in enumerate(tries, 1)
        ]
        name = h(
            "input",
            id="pupil-name",
            value=self._first_name,
            maxlength=LONGEST_PUPIL,
            autocomplete="name",
            data_input="name",
        )
        address = work.name and bundles.absolute(RESULT_ROUTE + result_code(work, assignment.set))
        return h(
            "div.page",
            h("h1", h("bdi", self.title())),
            success(score, grand=True) if all_solved else status(score, left),
            h("div.task-marks", tasks),
            h(
                "section.sheet",
                h("h2", _("Send your result to your trainer")),
                field(_("Your first and last name"), name),
                self.link_row(address, "result-link", _("Your result")),
                not address and h("p.hint", _("Type your name to get the link.")),
            ),
            h(
                "div.row",
                button(
                    _("Start again for another pupil"),
                    "ask_hand_over",
                    kind="quiet",
                    image="i-users",
                ),
            ),
        )

    def on_name(self, name: str) -> None:
        self._assignment.sign(name)

    def on_ask_hand_over(self, _value: str) -> None:
        detail = _("This result is cleared from this device. Send it first.")
        yes = button(_("Start again"), "hand_over", kind="primary")
        self.dialog = lambda: confirmation(_("Start again for another pupil"), detail, yes)

    def on_hand_over(self, _value: str) -> None:
        self._assignment.hand_over()
        self.page.go(self._route)
