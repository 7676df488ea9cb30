"""Solving the tasks of any source, one after another."""

from __future__ import annotations

from typing import Generic, TypeVar
from urllib.parse import urlencode

from shashki.app.drill.drill import Drill, Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.drill.source import TaskRun, TaskSource
from shashki.coach import explain
from shashki.coach.endings import ending_idea
from shashki.learn.puzzles import Puzzle
from shashki.rules import Game
from shashki.web.board.view import View
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.screen import DrillScreen, punishment
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, move_list, status, steppers
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import link

_Run = TypeVar("_Run", bound=TaskRun)


class TaskScreen(DrillScreen, Generic[_Run]):
    """Give `heading`, `task`, `solved`, `actions`, `address` and `ran_out`."""

    def __init__(self, visit: Visit, source: TaskSource[_Run], puzzle: Puzzle) -> None:
        super().__init__(visit)
        self._source = source
        #: The ply of the solution that the player has stepped to.
        self._ply: int | None = None
        self.begin(puzzle)
        self.wake_worker("drill")

    def heading(self) -> Html:
        raise NotImplementedError

    def task(self) -> Child:
        raise NotImplementedError

    def solved(self) -> Html:
        raise NotImplementedError

    def actions(self) -> Child:
        raise NotImplementedError

    def address(self) -> str:
        """Where a reload finds the task that is on the board."""
        raise NotImplementedError

    def ran_out(self) -> None:
        raise NotImplementedError

    def facts(self) -> dict[str, str]:
        return {_("Game"): words.variant(self.drill.game.variant)}

    @property
    def drill(self) -> Drill:
        return self.run.drill

    def begin(self, puzzle: Puzzle) -> None:
        self.run = self._source.begin(puzzle, self.visit.worker, self.page.refresh)
        self._main_line, self._ply = Game(puzzle.position, self.run.line, play_on=True), None
        self.page.remember("", self.address())

    def board_view(self) -> View:
        view, ply = super().board_view(), self._ply
        if ply is None:
            return view
        game = self._solution
        return View(game.positions[ply], game.moves[ply - 1] if ply else None, bottom=view.bottom)

    def view(self) -> Html:
        listed = [(h("dt", name), h("dd", value)) for name, value in self.facts().items()]
        facts = h("dl.contents.facts", listed)
        panel = self.tools_panel(facts)
        if self.drill.is_over:
            ply, last, short = (
                self._shown_ply,
                self._solution.ply,
                self.settings.current.short_moves,
            )
            tools = steppers(can_go_back=ply > 0, can_go_on=ply < last), self.board_tools()
            panel = h("div.tools", tools), move_list(self._solution, ply, short=short), facts
        return board_layout(
            self.title(),
            self.board.slot(),
            far=self.heading(),
            status=self.status_line(),
            actions=self.actions(),
            panel=panel,
        )

    def state(self) -> Html:
        drill = self.drill
        if drill.stage is Stage.WRONG:
            return self.wrong()
        if drill.stage is Stage.STOPPED:
            return status(_("The computer has stopped"), tone="bad")
        if drill.stage is Stage.REVEALED:
            return status(_("The solution"), " ".join(self.run.puzzle.line), self.moral())
        if drill.stage is Stage.SOLVED:
            return self.solved()
        if drill.game.ply:
            return status(_("Right! Go on."), self.hint_text(), tone="good")
        return status(words.to_move(drill.game.start.turn), self.hint_text() or self.task())

    def wrong(self) -> Html:
        return status(_("Not this one"), self.why_wrong(), tone="bad")

    def why_wrong(self) -> str:
        drill = self.drill
        assert isinstance(drill, LineDrill)
        return _("Looking for the answer to it…") if drill.refuting else punishment(drill)

    def moral(self) -> str:
        start, line = self.drill.game.start, self.run.line
        idea = ending_idea(start, line)
        return coach_words.ending_idea(idea) if idea else coach_words.gain(explain(start, line))

    def analyse_link(self) -> Html:
        query = urlencode(
            {"fen": self.run.puzzle.fen, "variant": self.run.puzzle.variant}, safe=":,"
        )
        return link(_("Analyse"), f"#/analysis?{query}", kind="stacked", image="i-microscope")

    def key(self, name: str) -> bool:
        ply, last = self._shown_ply, self._solution.ply
        targets = {"ArrowLeft": ply - 1, "ArrowRight": ply + 1, "Home": 0, "End": last}
        if used := self.drill.is_over and name in targets:
            self._ply = min(max(targets[name], 0), last)
        return used

    def close(self) -> None:
        self.drill.close()
        super().close()

    def on_step(self, key: str) -> None:
        self.key(key)

    def on_go(self, ply: str) -> None:
        self._ply = int(ply)

    def on_again(self, _value: str) -> None:
        self.drill.close()
        self.begin(self.run.puzzle)

    def on_next(self, _value: str) -> None:
        self.page.run(self.go_on_from(self.run))

    async def go_on_from(self, run: _Run) -> None:
        puzzle = await self._source.after(run.puzzle)
        if run is not self.run:
            return  # An earlier tap has gone on already.
        if puzzle:
            self.drill.close()
            self.page.flipped = False
            self.begin(puzzle)
        else:
            self.ran_out()

    @property
    def _solution(self) -> Game:
        """The player's own, if the task was solved in another way."""
        played = self.drill.game
        strayed = played.moves != self._main_line.moves[: played.ply]
        return played if strayed and self.drill.stage is Stage.SOLVED else self._main_line

    @property
    def _shown_ply(self) -> int:
        position, positions = self.drill.shown[0], self._solution.positions
        followed = positions.index(position) if position in positions else 0
        return followed if self._ply is None else self._ply
