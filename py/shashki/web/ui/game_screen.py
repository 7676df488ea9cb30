"""LEGACY: the rooms' base class, until they own a `GamePanel`."""

from __future__ import annotations

from shashki.rules import Color, Move
from shashki.store.records.games.record import GameRecord
from shashki.web.board.view import View
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Child, Html
from shashki.web.ui.screen import Screen, Visit


class GameScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._table = self.add(GamePanel(visit, self, self.name, self._adjusted))
        self.cursor, self.board = self._table.cursor, self._table.board.board
        self.answer, self.sound = self._table.board.answer, self.page.sound

    @property
    def saved(self) -> GameRecord:
        raise NotImplementedError

    @property
    def may_move(self) -> bool:
        raise NotImplementedError

    @property
    def may_premove(self) -> bool:
        raise NotImplementedError

    @property
    def in_game(self) -> bool:
        return bool(self.saved.game.ply) and not self.saved.ending

    def play(self, move: Move) -> None:
        raise NotImplementedError

    def seconds_left(self, side: Color) -> float | None:
        raise NotImplementedError

    def name(self, side: Color) -> str:
        raise NotImplementedError

    def beside_name(self, side: Color) -> Child:
        raise NotImplementedError

    def game_status(self) -> Child:
        raise NotImplementedError

    def actions(self) -> Child:
        raise NotImplementedError

    def request(self) -> Child:
        raise NotImplementedError

    def board_view(self) -> View:
        return self._plain

    def _adjusted(self, view: View) -> View:
        self._plain = view
        return self.board_view()

    def view(self) -> Html:
        return self._table.view(
            self.title(),
            state=self.game_status(),
            actions=self.actions(),
            request=self.request(),
            beside=self.beside_name,
        )
