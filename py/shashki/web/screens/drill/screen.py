"""What the screens that set a task on the board have in common."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable

from shashki.app.drill.drill import HINT_STEPS, Drill, Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.rules import Game, Move
from shashki.web.board.view import Mark, View
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import action, button


class DrillScreen(BoardScreen):
    """Give `drill`; the board, hints and retries follow from it."""

    _waking: asyncio.Future[None] | None = None
    _applauded: Drill | None = None

    @property
    def drill(self) -> Drill | None:
        raise NotImplementedError

    def board_view(self) -> View:
        drill = self.drill
        assert drill
        position, last = drill.shown
        marks: tuple[Mark, ...] = ()
        if drill.stage is Stage.ASKING and drill.hint:
            whole = drill.hint_step == HINT_STEPS
            marks = (
                Mark(drill.hint.route.squares) if whole else Mark((drill.hint.start,), "note"),
            )
        elif drill.stage is Stage.WRONG and last and position == drill.game.position:
            marks = (Mark((last.end,), "bad"),)
        return View(position, last, drill.stage is Stage.ASKING, drill.game.start.turn, marks)

    def play(self, move: Move) -> None:
        if self.drill:
            self.drill.play(move)

    def drawn(self) -> None:
        super().drawn()
        solved = self.drill if self.drill and self.drill.stage is Stage.SOLVED else None
        if solved and solved is not self._applauded:
            self.sound("crown")
        self._applauded = solved

    def wake_worker(self, bundle: str) -> None:
        """Have the engine ready by the time that a move needs an answer."""
        game = Game(self.drill.game.start) if self.drill else Game()
        self._waking = asyncio.ensure_future(self.visit.worker.wake(game, bundle, after=0.5))

    def close(self) -> None:
        if self._waking:
            self._waking.cancel()
        super().close()

    def hint_text(self) -> str:
        drill = self.drill
        if not (drill and drill.hint):
            return ""
        if drill.hint_step < HINT_STEPS:
            return _("Move the piece on {square}.").format(square=drill.hint.start)
        return _("Play {move}.").format(move=drill.hint)

    def left_note(self, due: Iterable[str], current: str) -> str:
        """The task on the board counts until it is over, whenever it is due again."""
        unfinished = bool(self.drill and not self.drill.is_over)
        return _("Left: {count}").format(count=len(set(due) - {current}) + unfinished)

    def hint_button(self) -> Html:
        drill = self.drill
        spent = not drill or (drill.stage is Stage.ASKING and drill.hint_step == HINT_STEPS)
        waiting = drill is not None and drill.stage is Stage.WAITING
        return action(_("Hint"), "hint", "i-lightbulb", enabled=not (spent or waiting))

    def skip_button(self) -> Html:
        """It never stands where Next or Try again has just been."""
        return button(_("Skip"), "next", kind="stacked", image="i-skip-forward", data_once=True)

    def main_button(self, *, done: bool, onward: str = "") -> Html:
        """Try again after a wrong move; otherwise Next, which waits for the task to be done."""
        if self.drill and self.drill.stage in (Stage.WRONG, Stage.STOPPED):
            return action(_("Try again"), "retry", "i-undo-2", primary=True)
        return button(
            onward or _("Next"),
            "next",
            kind="stacked.primary" if done else "stacked",
            image="i-chevron-right",
            disabled=not done,
            data_once=True,
        )

    def tools_panel(self, *above: Child) -> Child:
        return above, h("div.tools", self.board_tools()), self.move_field()

    def on_hint(self, _value: str) -> None:
        if self.drill:
            self.drill.ask_hint()

    def on_solution(self, _value: str) -> None:
        if self.drill:
            self.drill.reveal()

    def on_retry(self, _value: str) -> None:
        if self.drill:
            self.drill.retry()


def punishment(drill: LineDrill) -> str:
    """What the wrong move loses, if the answer to it gains anything that can be named."""
    if not (drill.refutation and drill.refutation.motifs):
        return ""
    return coach_words.loss(str(drill.game.moves[-1]), drill.refutation)
