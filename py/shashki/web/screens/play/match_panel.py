"""The status and the actions of a game on this device: undo, draw, resign and a new game."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from shashki.app.board.cursor import Cursor
from shashki.app.jobs.client import WorkerClient
from shashki.app.play.match import Match
from shashki.app.play.opening import game_to_open
from shashki.app.play.session import PlaySession
from shashki.app.routes import play_route
from shashki.rules import Color
from shashki.store.core.store import Store
from shashki.store.records.games.record import GameRecord, Mode
from shashki.web.platform import bundles
from shashki.web.screens.play.new_game import NewForm, NewGamePanel
from shashki.web.screens.play.setup_form import SetupForm
from shashki.web.ui import words
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.dialogs import confirmation
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Panel, Visit

_Match = TypeVar("_Match", bound=Match)
#: A game that is given up sooner costs no download and no search.
_PLIES_BEFORE_REVIEW = 8


async def open_session(
    visit: Visit,
    mode: Mode,
    new_match: Callable[[GameRecord, Store, WorkerClient, Callable[[], None]], _Match],
    choices: Mapping[str, Any] | None = None,
) -> PlaySession[_Match]:
    position, complaint = position_in(visit.query)
    wanted = visit.query.get("game") or visit.memo
    saved = await game_to_open(visit.store, visit.settings.current, mode, position, wanted, choices)
    visit.page.dialog = complaint
    return PlaySession(saved, new_match, visit.store, visit.worker, visit.settings)


class MatchPanel(Panel):
    def __init__(
        self,
        visit: Visit,
        session: PlaySession[Match],
        cursor: Cursor,
        new_form: NewForm = SetupForm,
        choices: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(visit)
        self._session, self._cursor = session, cursor
        self._game_id, self._ended = "", True
        self._tick: asyncio.TimerHandle | None = None
        self._reviews_ahead = False
        session.listeners.append(self._changed)
        self._changed()
        self.new_game = self.add(NewGamePanel(visit, session, cursor, new_form, choices or {}))

    def status(self) -> Child:
        saved = self._session.saved
        if saved.ending:
            return result_status(saved.ending, saved.game, saved.player)
        return status(words.to_move(saved.game.position.turn), *self.turn_notes())

    def turn_notes(self) -> list[str]:
        """What the player should know before moving."""
        game = self._session.saved.game
        notes = (
            bool(game.position.legal_moves[0].captured) and _("You must capture."),
            words.countdown(game) or words.aim(game.variant),
        )
        return [note for note in notes if note]

    def actions(self) -> Child:
        if self._session.saved.ending:
            return self.undo_button(), self.new_game.view(primary=True)
        return (
            self.undo_button(),
            action_button(_("Draw"), "i-handshake", self.ask_draw, enabled=self._session.may_move),
            action_button(_("Resign"), "i-flag", self.ask_resign),
            self.new_game.view(),
        )

    def undo_button(self) -> Html:
        return action_button(_("Undo"), "i-undo-2", self.undo, enabled=self._session.match.can_undo)

    def undo(self) -> None:
        self._cursor.follow()
        self._session.match.undo()

    def ask_draw(self) -> None:
        agree = button(_("We agree"), self.draw, kind="primary")
        self.confirm(_("Agree to a draw?"), _("Both players must agree."), agree)

    def ask_resign(self) -> None:
        answers = [
            button(_("White resigns"), self.resign, Color.WHITE),
            button(_("Black resigns"), self.resign, Color.BLACK),
        ]
        self.confirm(_("Resign the game?"), _("The other side wins."), answers)

    def drawn(self) -> None:
        if self._tick:
            self._tick.cancel()
        match = self._session.match
        if match.game.ply >= _PLIES_BEFORE_REVIEW and not self._reviews_ahead:
            self._reviews_ahead = True
            self.page.run(self._review_ahead())
        left = match.seconds_left(match.game.position.turn)
        if match.clock_runs and left is not None:
            self._tick = asyncio.get_event_loop().call_later(left % 1 + 0.01, self._second_passed)

    def close(self) -> None:
        if self._tick:
            self._tick.cancel()
        self._session.match.close()

    async def _review_ahead(self) -> None:
        with suppress(bundles.DownloadError):
            await bundles.load("review-ahead")
            from shashki.web.screens.coach.review_ahead import ReviewAheadPanel

            if not self.page.left:
                self.add(ReviewAheadPanel(self.visit, self._session))

    def draw(self) -> None:
        self.page.dialog = None
        self._cursor.follow()
        self._session.match.offer_draw()

    def resign(self, side: Color) -> None:
        self.page.dialog = None
        self._cursor.follow()
        self._session.match.resign(side)

    def _changed(self) -> None:
        saved = self._session.saved
        if saved.id != self._game_id:
            self._game_id = saved.id
            self.page.remember(saved.id, play_route(saved.mode).address())
            if saved.play.computer:
                self.page.run(self.visit.worker.wake(saved.game, after=0.1))
        elif saved.ending and not self._ended:
            self.page.sound("end")
        self._ended = bool(saved.ending)
        self.page.refresh()

    def _second_passed(self) -> None:
        self._session.match.check_flag()
        self.page.refresh()

    def confirm(self, question: str, detail: str, answers: Child) -> None:
        def view() -> Html | None:
            asked = confirmation(question, detail, answers, cancel=_("Play on"))
            return None if self._session.saved.ending else asked

        self.page.dialog = view
