"""The board on a screen, with its status line, its tools and its field for typed moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shashki.app.board.refusal import Refusal
from shashki.notation import NotationError, parse_move
from shashki.rules import Color, Move
from shashki.web.board.board import CHOICE_TONES, Board
from shashki.web.board.view import View
from shashki.web.platform import first_paint
from shashki.web.ui import notation_words, words
from shashki.web.ui.actions import Action
from shashki.web.ui.controls import icon_button
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import icon


class BoardPanel(Panel):
    """`shown` says what is on the board, and `play` takes the player's move."""

    def __init__(
        self,
        visit: Visit,
        shown: Callable[[], View],
        play: Callable[[Move], None] = lambda _move: None,
    ) -> None:
        super().__init__(visit)
        self.shown, self._play = shown, play
        self.board = Board(self.page.sound, moved=self._played, touched=self._touched)
        #: Takes each view to the board. The move aids put themselves in between.
        self.present: Callable[[View], None] = self.board.show
        #: The answer to the latest action, and the state of the board that it is true of.
        self._answer: tuple[Callable[[], str], object] | None = None
        #: Whether the status line speaks of a choice of route or of a premove.
        self._tells_pick = False
        #: Whether the screen shows something that depends on which piece is picked up.
        self.follows_picks = False
        self._in_view = False

    @property
    def bottom(self) -> Color:
        """The side that sits nearest, after any flip."""
        side = self.shown().bottom
        return side.other if self.page.flipped else side

    @property
    def news(self) -> object:
        """The answer or the question that the board has put in the status line, if any."""
        return self._answer or self.board.picker.choices

    def view(self) -> Html:
        """A drawing that leaves this out leaves the board alone."""
        self._in_view = True
        return self.board.slot()

    def status_line(self, state: Child, *, request: Child = None, reminder: Child = None) -> Child:
        """A `request` that needs an answer; else the answer to the latest action; else the state.

        A `reminder` stays in sight beside an answer.
        """
        view = self.shown()
        if self._answer and self._answer[1] != (view.position, view.movable):
            self._answer = None
        choosing = view.movable and view.position == self.board.view.position
        route = choosing and bool(self.board.picker.choices) and self._route_question()
        if request or route:
            return route, request
        if self._answer:
            return status(self._answer[0](), tone="warning"), reminder
        return state

    def answer(self, text: Callable[[], str]) -> None:
        """Say why an action did nothing, until the next one or until the board changes."""
        view = self.shown()
        self._answer = text, (view.position, view.movable)

    def flip_button(self) -> Html:
        return icon_button(_("Flip the board"), "i-arrow-up-down", self.flip)

    def tools(self) -> Child:
        on = self.settings.current.sound
        image = "i-volume-2" if on else "i-volume-x"
        sound = icon_button(_("Sound"), image, self.mute, aria_pressed=str(on).lower())
        return self.flip_button(), sound

    def move_field(self) -> Html:
        example = "32-28" if self.shown().position.variant.board.numeric else "c3-d4"
        label = _("Type a move, like {example}").format(example=example)
        box = h(
            "input",
            id="typed-move",
            name="move",
            placeholder=label,
            aria_label=label,
            maxlength=80,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )
        enter = h(
            "button.button.quiet.square", icon("i-corner-down-left"), aria_label=_("Play the move")
        )
        return h("form.type-move", box, enter, on_submit=self._typed, data_clears=True)

    def flip(self) -> None:
        self.page.flipped = not self.page.flipped

    def mute(self) -> None:
        self.settings.update(sound=not self.settings.current.sound)

    def acting(self, action: Action) -> None:
        if action not in (self.flip, self.mute):
            self._answer = None

    def drawn(self) -> None:
        in_view, self._in_view = self._in_view, False
        if in_view:
            self._show()
            shown = self.board.view
            first_paint.remember(shown.position, shown.bottom)
            for square in first_paint.take_taps(shown.position, shown.bottom):
                self.board.touch(square)

    def close(self) -> None:
        self.board.close()

    def _show(self) -> None:
        view = self.shown()
        self.present(replace(view, bottom=view.bottom.other) if self.page.flipped else view)

    def _typed(self, fields: Fields) -> None:
        text, view = fields["move"].strip(), self.shown()
        if text and not view.movable:
            self.answer(lambda: _("You cannot move now."))
        elif text:
            try:
                self._played(parse_move(text, view.position))
            except NotationError as error:
                self.answer(partial(notation_words.explain, error))

    def _played(self, move: Move) -> None:
        def change() -> None:
            self._answer = None
            self._play(move)
            self._show()

        self.page.board_first(change)

    def _touched(self, refusal: Refusal | None) -> None:
        """Picking up a piece changes only the board, which draws itself."""
        picker = self.board.picker
        told, self._tells_pick = self._tells_pick, bool(picker.choices or picker.premove)
        watched = self.follows_picks or self.board.on_square
        if refusal or self._answer or told or self._tells_pick or watched:
            self.page.refresh()
        self._answer = None
        if refusal:
            self.answer(partial(words.refusal, refusal, self.shown().position.turn))

    def _route_question(self) -> Html:
        options = [
            h(
                "button.button.route",
                h(f"span.badge.{CHOICE_TONES[index % len(CHOICE_TONES)]}", index + 1),
                _("Take {squares}").format(squares=", ".join(pick.route.captured)),
                on_click=partial(self.board.choose, index),
            )
            for index, pick in enumerate(self.board.picker.choices)
        ]
        cancel = icon_button(_("Cancel"), "i-x", self.board.choose, None)
        question = h("strong", _("Which pieces do you take?"))
        return h("div.message", question, h("div.row", options, cancel))
