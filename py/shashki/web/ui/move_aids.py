"""Premoves and automatic captures in a game. Their bundle is loaded when they are first needed."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from shashki.app.board.cursor import Cursor
from shashki.app.board.forced_capture import ForcedCapture
from shashki.app.board.live_game import LiveGame
from shashki.app.board.premove import DropCause, DroppedPremove, Premoves
from shashki.rules import Move
from shashki.web.board.view import View
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.html import Child
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Panel, Visit


class MoveAids(Panel):
    def __init__(self, visit: Visit, game: LiveGame, board: BoardPanel, cursor: Cursor) -> None:
        super().__init__(visit)
        self._game, self._board, self._cursor = game, board, cursor
        self._premoves, self._capture = Premoves(), ForcedCapture(self._play)
        #: Whether a question waits for the player's answer, so that no capture is made for them.
        self.held = False
        board.present = self._present

    def _present(self, view: View) -> None:
        """Show the view with what may be premoved in it, and play a premove that is due."""
        saved, settings, chosen = self._game.saved, self.settings.current, self._premoves.chosen
        waiting = not (saved.ending or self._cursor.is_back(saved.game))
        waiting = waiting and view.position.turn.other is saved.player
        outcome = self._premoves.follow(
            saved.id,
            view.position,
            view.last,
            may_move=view.movable,
            may_premove=waiting and settings.premoves and self._game.may_premove,
        )
        self._board.board.show(replace(view, premoves=self._premoves.picker))
        may_play = settings.auto_capture and view.movable and not (self.page.dialog or self.held)
        self._capture.follow(saved.id, saved.game, may_play=may_play)
        if isinstance(outcome, Move):
            self._capture.cancel()
            self._play(outcome)
        elif outcome:
            self._board.answer(partial(_why_dropped, outcome))
        if chosen != self._premoves.chosen:
            self.page.refresh()

    def status(self) -> Child:
        if not (chosen := self._premoves.chosen):
            return None
        return status(
            _("Your next move, if legal: {move}").format(move=_written(*chosen)),
            _("To cancel, tap the board."),
        )

    def cancel_capture(self) -> None:
        self._capture.cancel()

    def close(self) -> None:
        self._capture.cancel()

    def _play(self, move: Move) -> None:
        # Not through `board_first`, which waits for a paint that a hidden tab never makes.
        if self._game.may_move:
            self._game.play(move)
            self.page.refresh()


def _written(start: str, end: str) -> str:
    """The word joiners keep a move on one line."""
    return f"{start}\N{WORD JOINER}\N{EN DASH}\N{WORD JOINER}{end}"


def _why_dropped(dropped: DroppedPremove) -> str:
    return {
        DropCause.MUST_CAPTURE: _("{move} was not played: you must take with a marked piece."),
        DropCause.AMBIGUOUS: _("{move} was not played: it fits several captures. Choose one."),
        DropCause.ILLEGAL: _("{move} was not played: it is not legal now. Your move."),
    }[dropped.cause].format(move=_written(dropped.start, dropped.end))
