"""Playing with a coach."""

from __future__ import annotations

from functools import partial

from shashki.app.coach.coached_match import CoachedMatch
from shashki.app.play.session import PlaySession
from shashki.store.records.games.record import Mode
from shashki.web.board.view import View
from shashki.web.screens.coach.panel import CoachPanel
from shashki.web.screens.play.opponents import OpponentPanel, open_against_computer, seat_name
from shashki.web.screens.play.sparring_partner import SparringPartner
from shashki.web.ui import words
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Html, h
from shashki.web.ui.read_aloud import ReadAloud
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    return CoachScreen(visit, *await open_against_computer(visit, Mode.COACH, CoachedMatch))


class CoachScreen(Screen):
    def __init__(
        self, visit: Visit, session: PlaySession[CoachedMatch], partner: SparringPartner
    ) -> None:
        super().__init__(visit)
        self._session, name = session, partial(seat_name, session, self.settings)
        self._game = self.add(GamePanel(visit, session, name, self._with_advice))
        self._opponent = self.add(OpponentPanel(visit, session, self._game.cursor, partner))
        self._coach = self.add(CoachPanel(visit, session, self._game, self._opponent.match))
        self._speech = self.add(ReadAloud(visit))

    def title(self) -> str:
        return words.mode(Mode.COACH)

    @property
    def in_game(self) -> bool:
        return self._session.in_game

    def view(self) -> Html:
        coach, opponent = self._coach, self._opponent
        game = self._game.view(
            self.title(),
            state=(coach.status() or opponent.status(), self._speech.button()),
            actions=coach.actions() or opponent.actions(),
            beside=opponent.beside,
            marks=coach.move_marks(),
            before_play=opponent.greeting(),
        )
        stopped = ".clock-stopped" * (not self._session.match.clock_runs)
        return h(f"div.coached{'.demonstration' * coach.demonstrating}{stopped}", game)

    def _with_advice(self, view: View) -> View:
        return self._coach.with_advice(view)
