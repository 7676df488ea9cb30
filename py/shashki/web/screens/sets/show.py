"""A set on the projector."""

from __future__ import annotations

from shashki.app.routes import AppRoute
from shashki.app.sets.presenting import Presentation
from shashki.notation.commands import Drawing
from shashki.rules import Game
from shashki.store.records.task_sets import TaskSet
from shashki.web.board.pen import Pen
from shashki.web.board.view import View
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.sets import words
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.full_screen import FullScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.move_text import written_moves
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import link


class ShowScreen(Screen):
    def __init__(self, visit: Visit, task_set: TaskSet) -> None:
        super().__init__(visit)
        number = visit.query.get("task", "")
        self._show = Presentation(task_set, int(number) if number in map(str, range(99)) else 1)
        self._board = self.add(BoardPanel(visit, self._board_view, self._show.play))
        self._pen = self.add(Pen(visit, self._board.board, lambda: self._show.drawings, self._draw))
        self._full_screen = self.add(FullScreen(visit))
        self._remembered = self._show.number

    def title(self) -> str:
        return words.set_title(self._show.set)

    def _board_view(self) -> View:
        game, marks = self._show.game, self._pen.marks
        movable = bool(game.position.legal_moves) and not self._pen.is_on
        return View(game.position, game.moves[-1] if game.ply else None, movable, marks=marks)

    def _state(self) -> Child:
        show, task = self._show, self._show.task
        if not show.answer_shown:
            checking = task.soundness == "unchecked"
            why = _("Go back to the set, where the computer looks for one.") * checking
            return not task.line and h("p.hint", _("This task has no solution yet."), " ", why)
        played = Game(task.position, show.game.moves, play_on=True)
        return h(
            "p.answer", written_moves(played, short=self.settings.current.short_moves), id="answer"
        )

    def view(self) -> Html:
        show, task = self._show, self._show.task
        last = show.number == len(show.set.tasks)
        at_end = last and (not show.answer_shown or show.game.ply >= len(task.line))
        answer = _("Hide the answer") if show.answer_shown else _("Show the answer")
        engine = AppRoute.ANALYSIS.address(position=show.game.position)
        head = (
            back_link(AppRoute.SET.address(show.set.key), _("Back to the set")),
            h("h1", f"{show.number} / {len(show.set.tasks)}"),
            self._full_screen.view(),
        )
        at_start = show.number == 1 and not show.game.ply
        steps = (
            icon_button(_("Back"), "i-chevron-left", show.back, disabled=at_start),
            button(answer, show.switch_answer, kind="primary", disabled=not task.line),
            icon_button(_("Next"), "i-chevron-right", show.forward, disabled=at_end),
        )
        tools = (
            self._board.flip_button(),
            link(_("Engine"), engine, kind="quiet", image="i-microscope"),
        )
        line = self._board.status_line(self._state())
        side = (
            h("div.row", head),
            h("h2", words.whose_move(task)),
            task.note and h("p", h("bdi", task.note)),
            h("div.projector-status", line, id="status", role="status"),
            h("div.row.projector-steps", steps),
            h(
                "div.row",
                self._pen.switch_button(),
                self._pen.tools() if self._pen.is_on else tools,
            ),
            h("p.hint.keys", _("Keys: Page Down and Page Up step, B shows the answer.")),
        )
        return h("div.projector", self._board.view(), h("div.projector-side", side))

    def drawn(self) -> None:
        if self._remembered != (number := self._show.number):
            self._remembered = number
            self.page.remember("", AppRoute.PROJECTOR.address(self._show.set.key, task=number))

    def key(self, name: str) -> bool:
        return self._show.press(name)

    def _draw(self, drawings: list[Drawing]) -> None:
        self._show.drawings = drawings
