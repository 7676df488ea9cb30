"""What a lesson shows without words: the stars on its board, and the pointing hand."""

from __future__ import annotations

import asyncio

from shashki.app.drill.drill import Stage
from shashki.app.drill.runner import DrillRunner
from shashki.app.learn import pointing
from shashki.app.learn.lesson_run import PageRun, SquaresDrill
from shashki.app.learn.star_drill import StarDrill
from shashki.learn.course import Exercise, Lesson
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
        self._guides = board.follows_picks = pointing.has_hand(lesson)
        #: The question for which the timer runs, and the last at which the player needed help.
        self._timed: object = None
        self._helped: object = None
        self._timer: asyncio.TimerHandle | None = None
        self._stars_left = 0

    def on_board(self) -> Child:
        if not self._guides:
            return None
        size, drill = self._lesson.variant.board.size, self._runner.drill
        stars = sorted(drill.stars_left) if isinstance(drill, StarDrill) else []
        return h(
            "svg.cue-layer",
            h("g", self._stars()),
            self._hand(),
            viewBox=f"0 0 {size} {size}",
            role=bool(stars) and "img",
            aria_label=bool(stars) and _("Stars: {squares}").format(squares=", ".join(stars)),
            aria_hidden=not stars,
        )

    def on_button(self) -> Child:
        """For the row of buttons, whose last is the main one."""
        return self._guides and pointing.waits_for_button(self._runner.drill) and cues.pointer()

    def drawn(self) -> None:
        drill = self._runner.drill
        left = len(drill.stars_left) if isinstance(drill, StarDrill) else 0
        if 0 < left < self._stars_left and drill.game.ply:
            self.page.sound("attention")
        self._stars_left = left
        if not self._guides:
            return
        if drill.stage is Stage.WRONG:
            self._helped = self._question(retried=True)
        elif (question := self._question()) != self._timed:
            self.close()
            self._timed = question
            self._timer = asyncio.get_event_loop().call_later(pointing.SECONDS_TO_THINK, self._help)
        missed = isinstance(drill, SquaresDrill) and drill.mistaken
        if (missed or self._board.news) and self._helped != self._question():
            self._help()

    def close(self) -> None:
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
        # It stays on the board, and off the piece that has been picked up.
        piece_to_right = bool(picker.path) and cell(board, picker.path[-1], bottom)[0] > column
        mirrored = column == board.size - 1 or (piece_to_right and column > 0)
        return h(
            "g.cue-target",
            [h("circle", r=0.44)] * 2,
            cues.hand(mirrored=mirrored, tilt=80 if row == board.size - 1 else 25),
            transform=self._centre(square),
        )
