"""The dialog that starts a new game. The game on the board is paused while it is open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shashki.app.board.cursor import Cursor
from shashki.app.play.match import Match
from shashki.app.play.session import PlaySession
from shashki.rules import Color, Position
from shashki.store.records.games.record import LEVELS, LevelName
from shashki.web.screens.play.setup_form import SetupForm
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Panel, Visit

#: Draws the choice of an opponent, given the chosen level and the action that changes it.
OpponentChooser = Callable[[LevelName, Callable[[LevelName], None]], Child]


class NewGamePanel(Panel):
    """It opens at once if the address has `new`."""

    def __init__(
        self,
        visit: Visit,
        session: PlaySession[Match],
        cursor: Cursor,
        opponents: OpponentChooser | None,
    ) -> None:
        super().__init__(visit)
        self._session, self._cursor, self._opponents = session, cursor, opponents
        self._form: SetupForm | None = None
        if "new" in visit.query:
            side = next((each for each in Color if each.value == visit.query.get("side")), None)
            level = next((each for each in LEVELS if each == visit.query.get("level")), None)
            self.ask(position_in(visit.query)[0], side, level)

    def view(self, *, primary: bool = False) -> Html:
        return action_button(_("New game"), "i-plus", self.ask, primary=primary)

    def ask(
        self,
        start: Position | None = None,
        side: Color | None = None,
        level: LevelName | None = None,
    ) -> None:
        mode = self._session.saved.mode
        form = self._form = SetupForm(mode, self.settings.current.setup(mode), start)
        if side:
            form.setup = form.setup.playing(side)
        if level:
            form.choose_level(level)
        self.page.dialog = partial(self._dialog, form)
        self._run_or_pause()

    def visibility_changed(self) -> None:
        self._run_or_pause()

    def dismissed(self) -> None:
        self._form = None
        self._run_or_pause()

    def close(self) -> None:
        if form := self._form:
            self._session.keep_setup(form.setup, form.start)

    def _dialog(self, form: SetupForm) -> Html:
        note = _("Your unfinished game will move from Continue to Games.") * self._session.in_game
        opponents = self._opponents and self._opponents(form.setup.level, form.choose_level)
        return form.view(opponents, note, self._start)

    def _start(self) -> None:
        if form := self._form:
            self.page.dialog, self.page.flipped = None, False
            self._cursor.follow()
            self._session.start(form.setup, form.start)
            self.dismissed()

    def _run_or_pause(self) -> None:
        if self.page.visible and not self._form:
            self._session.match.resume()
        else:
            self._session.match.pause()
