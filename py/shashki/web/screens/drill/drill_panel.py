"""A task on the board, with its hints, retries and buttons."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from shashki.app.drill.drill import HINT_STEPS, Drill, Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.drill.runner import DrillRunner
from shashki.app.today import trained_today
from shashki.rules import Game, Move
from shashki.web.board.view import Mark, View
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout
from shashki.web.ui.read_aloud import ReadAloud
from shashki.web.ui.screen import Panel, Visit


class DrillPanel(Panel):
    """`go_on` is the action of Next and Skip, and `adjust` may change what the board shows.

    `trains` says whether the task that has just been solved counts towards days in a row.
    """

    def __init__(
        self,
        visit: Visit,
        runner: DrillRunner[Any, Any],
        go_on: Callable[[], Awaitable[None]],
        adjust: Callable[[View], View],
        *,
        play: Callable[[Move], None] | None = None,
        trains: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(visit)
        self._runner, self._go_on, self._adjust, self._trains = runner, go_on, adjust, trains
        self.board = self.add(BoardPanel(visit, self._board_view, play or self._play))
        self.speech = self.add(ReadAloud(visit, lambda: runner.run))
        self._waking: asyncio.Future[None] | None = None
        self._last_solved: Drill | None = None

    def view(
        self, title: str, head: Html, state: Child, actions: Child, about: Child = None
    ) -> Html:
        return self.layout(title, head, self.board.status_line(state), actions, self.tools(about))

    def layout(
        self, title: str, head: Html, line: Child, actions: Child, panel: Child, over: Child = None
    ) -> Html:
        """`over` lies on the board."""
        far = h("div.task-head", head, self.speech.button())
        board = h("div.stage.overlaid", self.board.view(), over)
        return board_layout(title, board, far=far, status=line, actions=actions, panel=panel)

    def tools(self, about: Child) -> Child:
        return about, h("div.tools", self.board.tools()), self.board.move_field()

    def wake_worker(self, bundle: str) -> None:
        """Have the engine ready by the time that a move needs an answer."""
        game = Game(self._runner.drill.game.start)
        self._waking = asyncio.ensure_future(self.visit.worker.wake(game, bundle, after=0.5))

    def hint_text(self) -> str:
        drill = self._runner.drill
        if not drill.hint:
            return ""
        if drill.hint_step < HINT_STEPS:
            return _("Move the piece on {square}.").format(square=drill.hint.start)
        return _("Play {move}.").format(move=drill.hint)

    def left_note(self, due: Iterable[str], current: str) -> str:
        """The task on the board counts until it is over, whenever it is due again."""
        count = len(set(due) - {current}) + (not self._runner.drill.is_over)
        return _("Left: {count}").format(count=count)

    def hint_button(self, *, allowed: bool = True) -> Html:
        drill = self._runner.drill
        spent = drill.stage is Stage.ASKING and drill.hint_step == HINT_STEPS
        enabled = allowed and not spent and drill.stage is not Stage.WAITING
        return action_button(_("Hint"), "i-lightbulb", self._hint, enabled=enabled)

    def skip_button(self) -> Html:
        """It never stands where Next or Try again has just been."""
        return button(_("Skip"), self.next, kind="stacked", image="i-skip-forward", data_once=True)

    def main_button(self, onward: str = "", *, primary: bool = True) -> Html:
        """Try again after a wrong move; otherwise Next, which waits for the task to be over."""
        drill = self._runner.drill
        if drill.stage in (Stage.WRONG, Stage.STOPPED):
            return action_button(_("Try again"), "i-undo-2", self._retry, primary=True)
        return button(
            onward or _("Next"),
            self.next,
            kind="stacked.primary" if drill.is_over and primary else "stacked",
            image="i-chevron-right",
            disabled=not drill.is_over,
            data_once=True,
        )

    def next(self) -> Awaitable[None]:
        """No coroutine: a second tap may come before the first has been acted on."""
        return self._go_on_from(self._runner.run)

    async def _go_on_from(self, run: object) -> None:
        if run is self._runner.run:
            await self._go_on()

    def reveal(self) -> None:
        self._runner.drill.reveal()

    def drawn(self) -> None:
        drill = self._runner.drill
        if drill.stage is Stage.SOLVED and drill is not self._last_solved:
            self._last_solved = drill
            if drill.game.ply:
                self.page.sound("crown")
            if self._trains():
                self.page.run(trained_today(self.visit.store))

    def close(self) -> None:
        if self._waking:
            self._waking.cancel()
        self._runner.close()

    def _play(self, move: Move) -> None:
        self._runner.drill.play(move)

    def _hint(self) -> None:
        self._runner.drill.ask_hint()

    def _retry(self) -> None:
        self._runner.drill.retry()

    def _board_view(self) -> View:
        drill = self._runner.drill
        position, last = drill.shown
        marks: tuple[Mark, ...] = ()
        if drill.stage is Stage.ASKING and drill.hint:
            whole = drill.hint_step == HINT_STEPS
            marks = (
                Mark(drill.hint.route.squares) if whole else Mark((drill.hint.start,), "note"),
            )
        elif drill.stage is Stage.WRONG and last and position == drill.game.position:
            marks = (Mark((last.end,), "bad"),)
        asking, side = drill.stage is Stage.ASKING, drill.game.start.turn
        return self._adjust(View(position, last, asking, side, marks))


def punishment(drill: LineDrill) -> str:
    """What the wrong move loses, if the answer to it gains anything that can be named."""
    if not (drill.refutation and drill.refutation.motifs):
        return ""
    return coach_words.loss(str(drill.game.moves[-1]), drill.refutation)
