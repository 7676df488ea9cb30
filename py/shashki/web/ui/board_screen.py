"""What all screens with a board have in common."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shashki.app.board.refusal import Refusal
from shashki.notation import NotationError, parse_move
from shashki.rules import Color, Move
from shashki.web.board.board import CHOICE_TONES, Board
from shashki.web.board.view import View
from shashki.web.platform import first_paint, sounds
from shashki.web.ui import notation_words, words
from shashki.web.ui.actions import Action
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import icon, icon_button


class BoardScreen(Screen):
    """Give `board_view`, `play` and `state`; show `board.slot()` and `status_line()`."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.board = Board(self._played, self._touched, self.sound)
        #: The answer to the latest action, and the state of the board that it is true of.
        self._answer: tuple[Callable[[], str], object] | None = None
        #: Whether the status line speaks of a choice of route or of a premove.
        self._tells_pick = False

    def board_view(self) -> View:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        raise NotImplementedError

    def state(self) -> Child:
        """How things stand, for the status line."""
        raise NotImplementedError

    def request(self) -> Child:
        """Somebody's question, which shows wherever the player is looking."""
        return None

    def reminder(self) -> Child:
        """What stays in sight beside an answer."""
        return None

    @property
    def bottom(self) -> Color:
        """The side that sits nearest, after any flip."""
        side = self.board_view().bottom
        return side.other if self.page.flipped else side

    def drawn(self) -> None:
        self._show_board()
        shown = self.board.view
        first_paint.remember(shown.position, shown.bottom)
        for square in first_paint.take_taps(shown.position, shown.bottom):
            self.board.touch(square)

    def close(self) -> None:
        self.board.close()

    def sound(self, sound: sounds.Sound) -> None:
        if self.settings.current.sound:
            sounds.play(sound)

    def status_line(self) -> Child:
        """A request that needs an answer; else the answer to the latest action; else the state."""
        view = self.board_view()
        if self._answer and self._answer[1] != (view.position, view.movable):
            self._answer = None
        choosing = view.movable and view.position == self.board.view.position
        route = choosing and bool(self.board.picker.choices) and self._route_question()
        if (request := self.request()) or route:
            return route, request
        if self._answer:
            return status(self._answer[0](), tone="warning"), self.reminder()
        return self.state()

    def answer(self, text: Callable[[], str]) -> None:
        """Say why an action did nothing, until the next one or until the board changes."""
        view = self.board_view()
        self._answer = text, (view.position, view.movable)

    def acting(self, action: Action) -> None:
        if action not in (self.on_flip, self.on_mute):
            self._answer = None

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

    def on_flip(self, _value: str = "") -> None:
        self.page.flipped = not self.page.flipped

    def on_mute(self, _value: str) -> None:
        self.settings.update(sound=not self.settings.current.sound)

    def on_route(self, index: str) -> None:
        self.board.choose(int(index) if index else None)

    def on_typed_move(self, form: str) -> None:
        text, view = json.loads(form)["move"].strip(), self.board_view()
        if text and not view.movable:
            self.answer(lambda: _("You cannot move now."))
        elif text:
            try:
                self._played(parse_move(text, view.position))
            except NotationError as error:
                self.answer(partial(notation_words.explain, error))

    def show_board(self, view: View) -> None:
        self.board.show(view)

    def _show_board(self) -> None:
        self.show_board(replace(self.board_view(), bottom=self.bottom))

    def _played(self, move: Move) -> None:
        def change() -> None:
            self._answer = None
            self.play(move)
            self._show_board()

        self.page.board_first(change)

    def _touched(self, refusal: Refusal | None) -> None:
        """Picking up a piece changes only the board, which draws itself."""
        picker = self.board.picker
        told, self._tells_pick = self._tells_pick, bool(picker.choices or picker.premove)
        if refusal or self._answer or told or self._tells_pick or self.board.on_square:
            self.page.refresh()
        self._answer = None
        if refusal:
            self.answer(partial(words.refusal, refusal, self.board_view().position.turn))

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
