"""Two players on one device."""

from __future__ import annotations

from shashki.app.play.match import Match
from shashki.app.play.session import PlaySession
from shashki.rules import Color
from shashki.store.records.games.record import Mode
from shashki.web.screens.play.match_panel import MatchPanel, open_session
from shashki.web.ui import words
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Html
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    return LocalScreen(visit, await open_session(visit, Mode.LOCAL, Match))


class LocalScreen(Screen):
    def __init__(self, visit: Visit, session: PlaySession[Match]) -> None:
        super().__init__(visit)
        self._session = session
        self._game = self.add(GamePanel(visit, session, self._name))
        self._match = self.add(MatchPanel(visit, session, self._game.cursor))

    def title(self) -> str:
        return words.mode(Mode.LOCAL)

    @property
    def in_game(self) -> bool:
        return self._session.in_game

    def view(self) -> Html:
        match = self._match
        return self._game.view(self.title(), state=match.status(), actions=match.actions())

    def _name(self, side: Color) -> str:
        return words.player(self._session.saved, side, self.settings.current.name)
