"""The dialog that starts a new game. The game on the board is paused while it is open."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from shashki.app.board.cursor import Cursor
from shashki.app.play.match import Match
from shashki.app.play.session import PlaySession
from shashki.app.routes import play_route
from shashki.rules import Color, Position
from shashki.store.records.games.record import Mode
from shashki.store.records.setup import Setup
from shashki.web.screens.play.setup_form import SetupForm
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Html
from shashki.web.ui.i18n import _
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Panel, Visit

NewForm = Callable[[Mode, Setup, Position | None], SetupForm]


class NewGamePanel(Panel):
    """It opens at once if the address has `new`, with `choices` in place of the last ones."""

    def __init__(
        self,
        visit: Visit,
        session: PlaySession[Match],
        cursor: Cursor,
        new_form: NewForm,
        choices: Mapping[str, Any],
    ) -> None:
        super().__init__(visit)
        self._session, self._cursor, self._new_form = session, cursor, new_form
        self._form: SetupForm | None = None
        if "new" in visit.query:
            side = next((each for each in Color if each.value == visit.query.get("side")), None)
            self.ask(position_in(visit.query)[0], side, **choices)

    def view(self, *, primary: bool = False) -> Html:
        return action_button(_("New game"), "i-plus", self.ask, primary=primary)

    def ask(self, start: Position | None = None, side: Color | None = None, **choices: Any) -> None:
        """`choices` are fields of `Setup`."""
        mode = self._session.saved.mode
        setup = replace(self.settings.current.setup(mode), **choices)
        form = self._form = self._new_form(mode, setup, start)
        if side:
            form.setup = form.setup.playing(side)
        self.page.dialog = partial(self._dialog, form)
        self._run_or_pause()

    def visibility_changed(self) -> None:
        self._run_or_pause()

    def dismissed(self) -> None:
        self._form = None
        self._run_or_pause()

    def close(self) -> None:
        if form := self._form:
            self._session.keep_setup(form.chosen, form.start)

    def _dialog(self, form: SetupForm) -> Html:
        saved = self._session.saved
        unfinished = self._session.in_game and saved.result == "*"
        return form.view(form.leaving_note(saved) if unfinished else "", self._start)

    def _start(self) -> None:
        if form := self._form:
            self.page.dialog, self.page.flipped = None, False
            self._cursor.follow()
            saved = self._session.start(form.chosen, form.start, form.mode)
            if saved.mode is self._session.saved.mode:
                self.dismissed()
            else:
                self.page.go(play_route(saved.mode).address(game=saved.id))

    def _run_or_pause(self) -> None:
        if self.page.visible and not self._form:
            self._session.match.resume()
        else:
            self._session.match.pause()
