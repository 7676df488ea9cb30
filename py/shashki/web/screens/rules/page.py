"""The rules page."""

from __future__ import annotations

from functools import partial

from js import document

from shashki.app.board.playback import Playback
from shashki.app.routes import AppRoute
from shashki.web.board.board import Board
from shashki.web.board.view import View
from shashki.web.platform.listeners import js_object
from shashki.web.screens.rules.article import Section, contents, sections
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
        #: The id of the section that the address names.
        self._asked = visit.query.get("at", "")
        self._arrived = False

    def title(self) -> str:
        return _("Rules")

    def view(self) -> Html:
        parts = sections(self._figure)
        return h(
            "div.page.rules",
            h("h1", _("The rules of Russian draughts")),
            card(
                _("New to the game?"),
                _("Learn the rules on a live board, in about ten minutes"),
                AppRoute.LEARN.address(),
                icon("i-graduation-cap"),
            ),
            contents(map(self._link, parts)),
            [part.html for part in parts],
        )

    def drawn(self) -> None:
        for name, board in self._boards.items():
            playing = self._playing.get(name)
            board.show(View(playing.position, playing.last) if playing else self._starts[name])
        if self._asked and not self._arrived:
            self._arrived = True
            self.page.run(self._scroll_to(self._asked))

    def close(self) -> None:
        for playing in self._playing.values():
            playing.close()
        for board in self._boards.values():
            board.close()

    def _link(self, part: Section) -> Html:
        # A link to the present address opens nothing, so that one scrolls by itself.
        again = partial(self._scroll_to, part.id) if part.id == self._asked else None
        return h("a", part.title, href=AppRoute.RULES.address(at=part.id), on_click=again)

    async def _scroll_to(self, section_id: str) -> None:
        """A coroutine, so that it follows the shell's own scrolling to the top."""
        if section := document.getElementById(section_id):
            section.scrollIntoView()
            section.focus(js_object(preventScroll=True))

    def _play(self, name: str) -> None:
        if name in self._playing:
            self._playing[name].close()
        start, moves = self._starts[name].position, EXAMPLES[name].moves.split()
        self._playing[name] = Playback(start, moves, self.page.refresh)

    def _figure(self, name: str) -> Html:
        show = button(_("Show"), self._play, name, image="i-play")
        caption = h("figcaption", show, h("span.hint", EXAMPLES[name].moves))
        return h("figure", self._boards[name].slot(), caption)
