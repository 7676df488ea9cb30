"""Drawing arrows and rings on a board: with the right mouse button, or by taps once it is on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from js import document

from shashki.notation.commands import Drawing, toggled
from shashki.web.board.board import Board
from shashki.web.board.view import Mark, Tone
from shashki.web.platform.listeners import Listeners
from shashki.web.ui.controls import icon_button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit

_TONES: dict[str, Tone] = {"B": "note", "R": "bad", "G": "good", "Y": "other"}
_RIGHT_BUTTON = 2


def marks_of(drawings: Iterable[Drawing]) -> tuple[Mark, ...]:
    return tuple(Mark(each.squares, _TONES[each.colour]) for each in drawings)


class Pen(Panel):
    """Edits what `drawings` gives, and hands that to `draw`. While on, nothing may be movable."""

    def __init__(
        self,
        visit: Visit,
        board: Board,
        drawings: Callable[[], list[Drawing]],
        draw: Callable[[list[Drawing]], None],
    ) -> None:
        super().__init__(visit)
        self._board, self._drawings, self._draw = board, drawings, draw
        self._colour = "B"
        self._start: str | None = None
        self._listeners = Listeners()
        self._listeners.on(document, "pointerdown", self._down)
        self._listeners.on(document, "pointerup", self._up)
        self._listeners.on(document, "contextmenu", self._menu)

    @property
    def is_on(self) -> bool:
        return self._board.on_square is not None

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The drawings, and the square at which an arrow has been begun."""
        begun = (Mark((self._start,), "faint"),) if self._start and self.is_on else ()
        return marks_of(self._drawings()) + begun

    def switch_button(self) -> Html:
        pressed = str(self.is_on).lower()
        return icon_button(
            _("Draw on the board"), "i-pen-line", self.switch, aria_pressed=pressed, data_pen=True
        )

    def switch(self) -> None:
        self._board.on_square, self._start = None if self.is_on else self._tapped, None

    def tools(self) -> Child:
        names = {"B": _("Blue"), "R": _("Red"), "G": _("Green")}
        colours = [
            h(
                "button.button.square.pen",
                h(f"span.badge.{_TONES[colour]}"),
                title=name,
                aria_label=name,
                aria_pressed=str(colour == self._colour).lower(),
                on_click=partial(self._choose, colour),
            )
            for colour, name in names.items()
        ]
        return colours, icon_button(_("Rub out"), "i-eraser", self._rub_out)

    def close(self) -> None:
        self._listeners.close()
        self._board.on_square = None

    def _choose(self, colour: str) -> None:
        self._colour = colour

    def _rub_out(self) -> None:
        self._draw([])

    def _square(self, event: Any) -> str | None:
        target = document.elementFromPoint(event.clientX, event.clientY)
        return target.getAttribute("data-square") or None if target else None

    def _tapped(self, square: str) -> None:
        if self._start:
            self._finish(square)
        else:
            self._start = square
        self.page.refresh()

    def _finish(self, end: str) -> None:
        start, self._start = self._start or end, None
        self._draw(
            toggled(self._drawings(), Drawing(self._colour, tuple(dict.fromkeys((start, end)))))
        )
        self.page.refresh()

    def _down(self, event: Any) -> None:
        if event.button == _RIGHT_BUTTON:
            self._start = self._square(event)

    def _up(self, event: Any) -> None:
        right = event.button == _RIGHT_BUTTON
        if self._start and (right or self.is_on):
            end = self._square(event)
            if end and (right or end != self._start):
                self._finish(end)
            elif right:
                self._start = None

    def _menu(self, event: Any) -> None:
        if event.target.closest(".board"):
            event.preventDefault()
