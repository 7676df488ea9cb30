"""What all screens with a board have in common."""

from __future__ import annotations

import json
from dataclasses import replace

from js import shashki

from shashki.app.board.refusal import Refusal
from shashki.notation import NotationError, parse_move
from shashki.rules import Color, Move
from shashki.web.board.board import CHOICE_TONES, Board
from shashki.web.board.view import View
from shashki.web.platform import sounds
from shashki.web.ui import notation_words, words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import dialog, icon, icon_button


class BoardScreen(Screen):
    """Give `board_view` and `play`; show `board.slot()` and `board_status() or` your status."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.board = Board(self._played, self._touched, self.sound)
        self._flipped = False
        self._refusal: Refusal | None = None
        self._mistyped: NotationError | None = None

    def board_view(self) -> View:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        raise NotImplementedError

    @property
    def bottom(self) -> Color:
        """The side that sits nearest, after any flip."""
        side = self.board_view().bottom
        return side.other if self._flipped else side

    def drawn(self) -> None:
        self.board.show(replace(self.board_view(), bottom=self.bottom))

    def close(self) -> None:
        self.board.close()

    def sound(self, sound: sounds.Sound) -> None:
        if self.settings.current.sound:
            sounds.play(sound)

    def board_status(self) -> Html | None:
        """The board's own question or refusal, which goes before any other status."""
        view = self.board_view()
        if not view.movable or view.position != self.board.view.position:
            return None
        if self.board.picker.choices:
            return self._route_question()
        if self._mistyped:
            return status(notation_words.explain(self._mistyped), tone="warning")
        if self._refusal:
            return status(words.refusal(self._refusal, view.position.turn), tone="warning")
        return None

    def board_tools(self) -> Child:
        sound_on = self.settings.current.sound
        return (
            icon_button(_("Flip the board"), "i-arrow-up-down", "flip"),
            icon_button(
                _("Sound"),
                "i-volume-2" if sound_on else "i-volume-x",
                "mute",
                aria_pressed=str(sound_on).lower(),
            ),
        )

    def move_field(self) -> Html:
        example = "32-28" if self.board_view().position.variant.board.numeric else "c3-d4"
        label = _("Type a move, like {example}").format(example=example)
        return h(
            "form.type-move",
            h(
                "input",
                id="typed-move",
                name="move",
                placeholder=label,
                aria_label=label,
                maxlength=80,
                autocomplete="off",
                autocapitalize="off",
                spellcheck="false",
            ),
            h(
                "button.button.quiet.square",
                icon("i-corner-down-left"),
                aria_label=_("Play the move"),
            ),
            data_submit="typed_move",
            data_clears=True,
        )

    async def copy(self, text: str) -> None:
        """Put text on the clipboard or, where the browser refuses, show it to be copied by hand."""
        if await shashki.copyText(text):
            self.page.tell(_("Copied"))
        else:
            box = h("textarea", text, rows=8, readonly=True, aria_labelledby="dialog-title")
            self.dialog = lambda: dialog(_("Select this text and copy it"), box)

    def on_flip(self, _value: str = "") -> None:
        self._flipped = not self._flipped

    def on_mute(self, _value: str) -> None:
        self.settings.update(sound=not self.settings.current.sound)

    def on_route(self, index: str) -> None:
        self.board.choose(int(index) if index else None)

    def on_typed_move(self, form: str) -> None:
        text, view = json.loads(form)["move"].strip(), self.board_view()
        if text and not view.movable:
            self.page.tell(_("You cannot move now."))
        elif text:
            try:
                self._played(parse_move(text, view.position))
            except NotationError as error:
                self._mistyped = error

    def _played(self, move: Move) -> None:
        self._mistyped = None
        self.play(move)

    def _touched(self, refusal: Refusal | None) -> None:
        self._mistyped, self._refusal = None, refusal
        self.page.refresh()

    def _route_question(self) -> Html:
        options = [
            h(
                "button.button.route",
                h(f"span.badge.{CHOICE_TONES[index % len(CHOICE_TONES)]}", index + 1),
                _("Take {squares}").format(squares=", ".join(taken)),
                data_action="route",
                data_value=index,
            )
            for index, taken in enumerate(pick.route.captured for pick in self.board.picker.choices)
        ]
        cancel = icon_button(_("Cancel"), "i-x", "route")
        return h(
            "div.message",
            h("strong", _("Which pieces do you take?")),
            h("div.row", options, cancel),
        )
