"""The rules page."""

from __future__ import annotations

from shashki.app.board.playback import Playback
from shashki.app.routes import AppRoute
from shashki.web.board.board import Board
from shashki.web.board.view import View
from shashki.web.screens.rules.article import sections
from shashki.web.screens.rules.examples import EXAMPLES
from shashki.web.ui.controls import button
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, icon


async def open_screen(visit: Visit) -> Screen:
    return RulesPage(visit)


class RulesPage(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._starts = {name: View(example.position) for name, example in EXAMPLES.items()}
        self._boards = {name: Board(self.page.sound, f"board-{name}") for name in EXAMPLES}
        self._playing: dict[str, Playback] = {}

    def title(self) -> str:
        return _("Rules")

    def view(self) -> Html:
        return h(
            "div.page.rules",
            h("h1", _("The rules of Russian draughts")),
            card(
                _("New to the game?"),
                _("Learn the rules on a live board, in about ten minutes"),
                AppRoute.LEARN.address(),
                icon("i-graduation-cap"),
            ),
            [section.html for section in sections(self._figure)],
        )

    def drawn(self) -> None:
        for name, board in self._boards.items():
            playing = self._playing.get(name)
            board.show(View(playing.position, playing.last) if playing else self._starts[name])

    def close(self) -> None:
        for playing in self._playing.values():
            playing.close()
        for board in self._boards.values():
            board.close()

    def _play(self, name: str) -> None:
        if name in self._playing:
            self._playing[name].close()
        start, moves = self._starts[name].position, EXAMPLES[name].moves.split()
        self._playing[name] = Playback(start, moves, self.page.refresh)

    def _figure(self, name: str) -> Html:
        show = button(_("Show"), self._play, name, image="i-play")
        caption = h("figcaption", show, h("span.hint", EXAMPLES[name].moves))
        return h("figure", self._boards[name].slot(), caption)
