"""Playing the repertoire's lines from memory."""

from __future__ import annotations

from dataclasses import replace

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.runner import DrillRunner
from shashki.app.repertoire.line_run import DueLines
from shashki.app.repertoire.lines import due_lines
from shashki.app.routes import AppRoute
from shashki.rules import Move
from shashki.store.records.repertoire import REPERTOIRE, RepertoireLine
from shashki.web.board.view import View
from shashki.web.screens.drill.drill_panel import DrillPanel
from shashki.web.screens.drill.parts import heading
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.move_text import written_moves
from shashki.web.ui.screen import Screen, Visit


class LineScreen(Screen):
    def __init__(self, visit: Visit, source: DueLines, line: RepertoireLine) -> None:
        super().__init__(visit)
        self._runner = runner = DrillRunner(source, line, visit.worker, self.page.refresh)
        self._drill = self.add(
            DrillPanel(
                visit, runner, self._go_on, self._with_given, play=self._play, trains=lambda: True
            )
        )

    def title(self) -> str:
        return _("My repertoire")

    def view(self) -> Html:
        run, panel, short = self._runner.run, self._drill, self.settings.current.short_moves
        left = panel.left_note(due_lines(self.visit.store[REPERTOIRE]), run.line.key)
        head = heading(AppRoute.REPERTOIRE.address(), self.title(), self.title(), left)
        right = run.given + run.drill.game.ply - (run.drill.stage is Stage.WRONG)
        so_far = written_moves(run.line.moves.game.until(right), short=short)
        moves = h("div.contents.hint", h("p", so_far or _("The moves will be listed here.")))
        actions = (
            panel.skip_button(),
            not run.drill.is_over and panel.hint_button(),
            panel.main_button(),
        )
        return panel.view(self.title(), head, self._state(), actions, moves)

    def _state(self) -> Html:
        run = self._runner.run
        if run.drill.stage is Stage.WRONG:
            return status(_("That is not your line"), tone="bad")
        if not run.drill.is_over:
            return status(_("Play your line from memory"), self._drill.hint_text())
        if run.first_event is Event.SOLVED:
            return success(_("You know this line!"))
        return status(_("That is how it goes"), _("This line comes back tomorrow."))

    def _with_given(self, view: View) -> View:
        run = self._runner.run
        return (
            replace(view, last=run.line.moves.game.moves[0])
            if run.given and not view.last
            else view
        )

    def _play(self, move: Move) -> None:
        if self._runner.run.is_another_line(move):
            self._drill.board.answer(lambda: _("That move is yours too. Now play your other one."))
        else:
            self._runner.drill.play(move)

    async def _go_on(self) -> None:
        if await self._runner.next():
            self.page.remember("", AppRoute.REPERTOIRE_DRILL.address())
        else:
            self.page.go(AppRoute.REPERTOIRE.address())
