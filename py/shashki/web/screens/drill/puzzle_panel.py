"""A puzzle or a task of a homework: a drill whose solution can be stepped through afterwards."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from shashki.app.drill.drill import Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.drill.runner import DrillRunner, TaskRun
from shashki.app.drill.solution import ply_on_board, solution_game
from shashki.app.routes import AppRoute
from shashki.coach import explain
from shashki.coach.endings import ending_idea
from shashki.learn.lines import Solution
from shashki.learn.puzzles import Puzzle
from shashki.rules import RUSSIAN, Game
from shashki.web.board.view import View
from shashki.web.platform.bundles import DownloadError
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.drill_panel import DrillPanel, punishment
from shashki.web.ui import words
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.moves_panel import MovesPanel
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import link


class SolvingRun(TaskRun, Protocol):
    #: The main line of the solution.
    line: Solution


_Run = TypeVar("_Run", bound=SolvingRun)


class PuzzlePanel(Panel):
    """`address` is where a reload finds the task on the board. `ran_out` follows the last task."""

    def __init__(
        self,
        visit: Visit,
        runner: DrillRunner[Puzzle, _Run],
        address: Callable[[], str],
        ran_out: Callable[[], None],
        adjust: Callable[[View], View] = lambda view: view,
        *,
        trains: bool = False,
        not_downloaded: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(visit)
        self._runner: DrillRunner[Puzzle, Any] = runner
        self._address, self._adjust = address, adjust
        self._ran_out, self._not_downloaded = ran_out, not_downloaded
        self.drill = self.add(
            DrillPanel(visit, runner, self._go_on, self._stepped, trains=lambda: trains)
        )
        self._moves = self.add(MovesPanel(visit, self._solution, self._go))
        #: The attempt in whose solution the player has stepped, and the ply.
        self._step: tuple[object, int] = None, 0
        self.drill.wake_worker("drill")
        self.page.remember("", address())

    def view(
        self,
        title: str,
        head: Html,
        state: Child,
        actions: Child,
        facts: Mapping[str, str] | None = None,
    ) -> Html:
        drill, board = self._runner.drill, self.drill.board
        game = (
            {} if drill.game.variant is RUSSIAN else {_("Game"): words.variant(drill.game.variant)}
        )
        rows = [(h("dt", name), h("dd", text)) for name, text in {**game, **(facts or {})}.items()]
        listed = bool(rows) and h("dl.contents.facts", rows)
        if not drill.is_over:
            return self.drill.view(title, head, state, actions, listed)
        panel = h("div.tools", self._moves.steppers(), board.tools()), self._moves.view(), listed
        return self.drill.layout(title, head, board.status_line(state), actions, panel)

    def state(self, task: Child, moral: Callable[[], str]) -> Html:
        """For any stage but that of a solved task, of which the screen speaks itself."""
        drill, hint = self._runner.drill, self.drill.hint_text()
        if drill.stage is Stage.WRONG:
            return status(_("Not this one"), self.why_wrong(), tone="bad")
        if drill.stage is Stage.STOPPED:
            return status(_("The computer has stopped"), tone="bad")
        if drill.stage is Stage.REVEALED:
            return status(_("The solution"), " ".join(self._runner.task.line), moral())
        if drill.game.ply:
            return status(_("Right! Go on."), hint, tone="good")
        return status(words.to_move(drill.game.start.turn), hint or task)

    def why_wrong(self) -> str:
        drill = self._runner.drill
        assert isinstance(drill, LineDrill)
        return _("Looking for the answer to it…") if drill.refuting else punishment(drill)

    def moral(self) -> str:
        start, line = self._runner.drill.game.start, self._runner.run.line
        idea = ending_idea(start, line)
        return coach_words.ending_idea(idea) if idea else coach_words.gain(explain(start, line))

    def solution_button(self, *, enabled: bool) -> Html:
        return action_button(_("Solution"), "i-eye", self.drill.reveal, enabled=enabled)

    def analyse_link(self) -> Html:
        address = AppRoute.ANALYSIS.address(position=self._runner.task.position)
        return link(_("Analyse"), address, kind="stacked", image="i-microscope")

    async def _go_on(self) -> None:
        try:
            more = await self._runner.next()
        except DownloadError:
            self._not_downloaded()
            return
        if more:
            self.page.flipped = False
            self.page.remember("", self._address())
        else:
            self._ran_out()

    def _go(self, ply: int) -> None:
        self._step = self._runner.run, ply

    def _solution(self) -> tuple[Game, int] | None:
        """Once the task is over: its solution, and the ply that is shown."""
        run, drill = self._runner.run, self._runner.drill
        if not drill.is_over:
            return None
        game = solution_game(drill, run.line)
        return game, self._step[1] if self._step[0] is run else ply_on_board(drill, game)

    def _stepped(self, view: View) -> View:
        if self._step[0] is self._runner.run and (solution := self._solution()):
            game, ply = solution
            view = View(
                game.positions[ply], game.moves[ply - 1] if ply else None, bottom=view.bottom
            )
        return self._adjust(view)
