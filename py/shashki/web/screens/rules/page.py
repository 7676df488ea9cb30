"""The rules page."""

from __future__ import annotations

from shashki.app.board.playback import Playback
from shashki.rules import INTERNATIONAL, RUSSIAN, Variant
from shashki.web.board.board import Board
from shashki.web.board.view import View
from shashki.web.platform import sounds
from shashki.web.screens.rules import text
from shashki.web.screens.rules.examples import EXAMPLES
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, card, icon


async def open_screen(visit: Visit) -> Screen:
    return RulesPage(visit)


class RulesPage(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._starts = {name: View(example.position) for name, example in EXAMPLES.items()}
        self._boards = {
            name: Board(lambda _move: None, lambda _refusal: None, self._sound, f"board-{name}")
            for name in EXAMPLES
        }
        self._playing: dict[str, Playback] = {}

    def title(self) -> str:
        return _("Rules")

    def view(self) -> Html:
        answers = text.questions().items()
        return h(
            "div.page.rules",
            h("h1", _("The rules of Russian draughts")),
            card(
                _("New to the game?"),
                _("Learn the rules on a live board, in about ten minutes"),
                "#/learn",
                icon("i-graduation-cap"),
            ),
            map(self._topic, text.russian_rules()),
            _section(_("Draws"), _draws(RUSSIAN), [h("p.hint", p) for p in text.about_draws()]),
            _section(
                _("Common questions"),
                h("div", [h("details", h("summary", q), h("p", answer)) for q, answer in answers]),
            ),
            map(self._topic, text.other_rules()),
            _section(f"{_('Draws')}: {words.variant(INTERNATIONAL)}", _draws(INTERNATIONAL)),
            _section(_("The games side by side"), _comparison()),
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

    def on_play(self, name: str) -> None:
        if name in self._playing:
            self._playing[name].close()
        start, moves = self._starts[name].position, EXAMPLES[name].moves.split()
        self._playing[name] = Playback(start, moves, self.page.refresh)

    def _sound(self, sound: sounds.Sound) -> None:
        if self.settings.current.sound:
            sounds.play(sound)

    def _topic(self, topic: text.Topic) -> Html:
        name = topic.example
        show = button(_("Show"), "play", name, image="i-play")
        return h(
            "section.topic",
            h("div.stack", h("h2", topic.title), [h("p", each) for each in topic.paragraphs]),
            h(
                "figure",
                self._boards[name].slot(),
                h("figcaption", show, h("span.hint", EXAMPLES[name].moves)),
            ),
            id=f"rule-{name}",
        )


def _section(title: str, *body: Child) -> Html:
    return h("section.stack", h("h2", title), body)


def _draws(variant: Variant) -> Html:
    return h("ul", [h("li", each) for each in text.draws(variant)])


def _comparison() -> Html:
    names, rows = text.comparison()
    head = h("tr", h("td"), [h("th", name, scope="col") for name in names])
    body = [
        h(
            "tr",
            h("th", point, scope="row"),
            [h("td", cell, data_game=name) for name, cell in zip(names, cells, strict=True)],
        )
        for point, cells in rows.items()
    ]
    return h("table.comparison", h("thead", head), h("tbody", body))
