"""What a lesson shows without words: its stars, its film frame, a wrong tap and the hand."""

from __future__ import annotations

import asyncio
from typing import Any

from js import document, window

from shashki.app.drill.drill import Stage
from shashki.app.drill.runner import DrillRunner
from shashki.app.learn import pointing
from shashki.app.learn.lesson_run import PageRun, SquaresDrill
from shashki.app.learn.star_drill import StarDrill
from shashki.learn.course import Exercise, Lesson, Scene
from shashki.web.platform.listeners import Listeners
from shashki.web.ui import cues
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.diagram import cell
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit


class CuePanel(Panel):
    """Where the hand does not point at once, it comes after a pause or a slip, for one move."""

    def __init__(
        self, visit: Visit, lesson: Lesson, runner: DrillRunner[int, PageRun], board: BoardPanel
    ) -> None:
        super().__init__(visit)
        self._lesson, self._runner, self._board = lesson, runner, board
        self.guides = board.follows_picks = pointing.has_hand(lesson)
        #: The question for which the timer runs, and the last at which the player needed help.
        self._timed: object = None
        self._helped: object = None
        self._timer: asyncio.TimerHandle | None = None
        self._stars_left = 0
        #: The column and the row of the last tap, if the last input was a tap on the board.
        self._tapped: tuple[int, int] | None = None
        self._listeners = Listeners()
        if self.guides:
            # Before the board hears of the tap, since the page is drawn straight after that.
            for name in ("pointerdown", "pointerup", "keydown"):
                self._listeners.on(window, name, self._note_tap, capture=True)

    def on_board(self) -> Child:
        if not self.guides:
            return None
        size, drill = self._lesson.variant.board.size, self._runner.drill
        stars = sorted(drill.stars_left) if isinstance(drill, StarDrill) else []
        return h(
            "svg.cue-layer",
            h("g", self._stars()),
            h("g", isinstance(self._runner.run.page, Scene) and cues.film(size)),
            h("g", self._cross()),
            self._hand(),
            viewBox=f"0 0 {size} {size}",
            role=bool(stars) and "img",
            aria_label=bool(stars) and _("Stars: {squares}").format(squares=", ".join(stars)),
            aria_hidden=not stars,
        )

    def on_button(self) -> Child:
        """For the row of buttons. The style sheet lays it on the main one."""
        return self.guides and pointing.waits_for_button(self._runner.drill) and cues.pointer()

    def drawn(self) -> None:
        drill = self._runner.drill
        left = len(drill.stars_left) if isinstance(drill, StarDrill) else 0
        if 0 < left < self._stars_left and drill.game.ply:
            self.page.sound("attention")
        self._stars_left = left
        if not self.guides:
            return
        if drill.stage is Stage.WRONG:
            self._helped = self._question(retried=True)
        elif (question := self._question()) != self._timed:
            self._stop_timer()
            self._timed = question
            self._timer = asyncio.get_event_loop().call_later(pointing.SECONDS_TO_THINK, self._help)
        missed = isinstance(drill, SquaresDrill) and drill.mistaken
        if (missed or self._board.news) and self._helped != self._question():
            self._help()

    def close(self) -> None:
        self._listeners.close()
        self._stop_timer()

    def _note_tap(self, event: Any) -> None:
        """The board's refusals name no place, and a light square has no name."""
        self._tapped = None
        if event.type != "keydown" and (board := document.getElementById("board")):
            box, size = board.getBoundingClientRect(), self._lesson.variant.board.size
            x, y = (event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height
            if 0 <= x < 1 and 0 <= y < 1:
                self._tapped = int(x * size), int(y * size)

    def _cross(self) -> Child:
        refused = self._board.news and not self._board.board.picker.choices
        return bool(refused) and self._tapped and cues.cross(*self._tapped)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _question(self, *, retried: bool = False) -> object:
        drill = self._runner.drill
        if isinstance(drill, SquaresDrill):
            return drill, drill.found
        return drill, drill.game.start if retried else drill.shown[0]

    def _help(self) -> None:
        self._helped = self._question()
        self.page.refresh()

    def _centre(self, square: str) -> str:
        return cues.centre(self._lesson.variant.board, square, self._board.bottom)

    def _stars(self) -> list[Html]:
        _number, page, drill = self._runner.run
        if not (isinstance(page, Exercise) and isinstance(drill, StarDrill)):
            return []
        return [
            cues.star(self._centre(square), collected=square not in drill.stars_left)
            for square in page.answers
        ]

    def _hand(self) -> Child:
        run, picker = self._runner.run, self._board.board.picker
        wanted = pointing.points_at_once(self._lesson, run) or self._helped == self._question()
        if not (square := wanted and pointing.square_to_tap(run.drill, picker)):
            return None
        board, bottom = self._lesson.variant.board, self._board.bottom
        column, row = cell(board, square, bottom)
        # It lies on the light square below or beside, so it hides no piece and no star.
        return h(
            "g.cue-target",
            [h("circle", r=0.44)] * 2,
            cues.hand(mirrored=column == board.size - 1, tilt=90 if row == board.size - 1 else 0),
            transform=self._centre(square),
        )
