"""Playing the repertoire's lines from memory."""

from __future__ import annotations

from dataclasses import replace

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.repertoire.line_run import LineRun
from shashki.app.repertoire.lines import due_lines
from shashki.app.today import trained_today
from shashki.rules import Move
from shashki.store.records.repertoire import REPERTOIRE, RepertoireLine
from shashki.web.board.view import View
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.screen import DrillScreen
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.move_text import written_moves
from shashki.web.ui.screen import Screen, Visit


def open_drill(visit: Visit) -> Screen | None:
    """The line that the address names, or else the one longest due."""
    lines = visit.store[REPERTOIRE]
    names = [visit.query.get("line", ""), *due_lines(lines)]
    line = next(filter(None, map(lines.values.get, names)), None)
    return LineScreen(visit, line) if line else None


class LineScreen(DrillScreen):
    def __init__(self, visit: Visit, line: RepertoireLine) -> None:
        super().__init__(visit)
        self._lines = visit.store[REPERTOIRE]
        self._run = LineRun(self._lines, line, self.page.refresh)

    @property
    def drill(self) -> LineDrill:
        return self._run.drill

    def title(self) -> str:
        return _("My repertoire")

    def board_view(self) -> View:
        view, run = super().board_view(), self._run
        return (
            replace(view, last=run.line.moves.game.moves[0])
            if run.given and not view.last
            else view
        )

    def play(self, move: Move) -> None:
        if self._run.is_another_line(move):
            self.answer(lambda: _("That move is yours too. Now play your other one."))
            return
        super().play(move)
        if self.drill.stage is Stage.SOLVED:
            self.page.run(trained_today(self.visit.store))

    def view(self) -> Html:
        run = self._run
        left = self.left_note(due_lines(self._lines), run.line.key)
        right = run.given + self.drill.game.ply - (self.drill.stage is Stage.WRONG)
        so_far = written_moves(
            run.line.moves.game.until(right), short=self.settings.current.short_moves
        )
        return board_layout(
            self.title(),
            self.board.slot(),
            far=heading("#/learn/repertoire", self.title(), self.title(), left),
            status=self.status_line(),
            actions=(
                self.skip_button(),
                not self.drill.is_over and self.hint_button(),
                self.main_button(done=self.drill.is_over),
            ),
            panel=self.tools_panel(
                h("div.contents.hint", h("p", so_far or _("The moves will be listed here.")))
            ),
        )

    def state(self) -> Html:
        if self.drill.stage is Stage.WRONG:
            return status(_("That is not your line"), tone="bad")
        if not self.drill.is_over:
            return status(_("Play your line from memory"), self.hint_text())
        if self._run.first_event is Event.SOLVED:
            return success(_("You know this line!"))
        return status(_("That is how it goes"), _("This line comes back tomorrow."))

    def close(self) -> None:
        self.drill.close()
        super().close()

    def on_next(self, _value: str) -> None:
        due, current = due_lines(self._lines), self._run.line.key
        place = due.index(current) + 1 if current in due else 0
        if others := [name for name in (*due[place:], *due[:place]) if name != current]:
            self.drill.close()
            self._run = LineRun(self._lines, self._lines.values[others[0]], self.page.refresh)
            self.page.remember("", "#/learn/repertoire/drill")
        else:
            self.page.go("#/learn/repertoire")
