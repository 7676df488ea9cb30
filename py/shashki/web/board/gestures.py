"""Taps, drags and keys on the board, reported as squares."""

from __future__ import annotations

import math
from typing import Any, Protocol

from js import document

from shashki.app.board.flight import Point
from shashki.web.platform.listeners import Listeners

#: A press becomes a drag once it has moved this share of a square.
_SLACK = 0.25
#: A click this soon after a pointer's release is that same tap.
_ECHO_MILLISECONDS = 500


class Target(Protocol):
    def place_at(self, across: float, down: float) -> Point:
        """The file and rank at these shares of the board's width and height."""

    def square_at(self, place: Point) -> str | None: ...

    def is_on_board(self, place: Point) -> bool: ...

    @property
    def in_hand(self) -> str | None:
        """The square of the piece that can be dragged now."""

    def touch(self, square: str | None, *, dropped: bool = False) -> None:
        """None stands for a light square."""

    def drop_selection(self) -> None: ...

    def carry(self, place: Point | None) -> None: ...

    def step_focus(self, square: str, key: str) -> bool: ...


class Gestures:
    def __init__(self, element: Any, target: Target, listeners: Listeners) -> None:
        self._element, self._target = element, target
        self._pressed: Point | None = None
        self._dragging = self._was_in_hand = False
        self._released_at = -math.inf
        listeners.on(element, "pointerdown", self._down)
        listeners.on(element, "pointermove", self._move)
        listeners.on(element, "pointerup", self._up)
        listeners.on(element, "pointercancel", self._cancel)
        listeners.on(element, "click", self._click)
        listeners.on(element, "keydown", self._key)
        # If the mouse focused a square, the arrow keys would stop stepping through the moves.
        listeners.on(element, "mousedown", lambda event: event.preventDefault())

    def _place(self, event: Any) -> Point:
        box = self._element.getBoundingClientRect()
        across, down = (
            (event.clientX - box.left) / box.width,
            (event.clientY - box.top) / box.height,
        )
        return self._target.place_at(across, down)

    def _down(self, event: Any) -> None:
        if event.button or not event.isPrimary:
            return
        place = self._place(event)
        square = self._target.square_at(place)
        # A piece already in hand may be about to be dragged, so this tap counts only on release.
        self._was_in_hand = square is not None and square == self._target.in_hand
        if not self._was_in_hand:
            self._target.touch(square)
        if square and square == self._target.in_hand:
            self._pressed, self._dragging = place, False
            if event.isTrusted:
                self._element.setPointerCapture(event.pointerId)

    def _move(self, event: Any) -> None:
        if self._pressed and event.isPrimary:
            place = self._place(event)
            self._dragging |= math.dist(place, self._pressed) > _SLACK
            if self._dragging:
                self._target.carry(place)

    def _up(self, event: Any) -> None:
        self._released_at = event.timeStamp
        if not (self._pressed and event.isPrimary):
            return
        place = self._place(event)
        start, end = self._target.square_at(self._pressed), self._target.square_at(place)
        self._cancel(event)
        if start != self._target.in_hand:
            return
        if self._dragging and end != start and self._target.is_on_board(place):
            self._target.touch(end, dropped=True)
        elif self._was_in_hand and not self._dragging:
            self._target.touch(start)

    def _cancel(self, _event: Any) -> None:
        self._pressed = None
        self._target.carry(None)

    def _click(self, event: Any) -> None:
        """Screen readers click without a pointer."""
        echo = event.detail and event.timeStamp - self._released_at < _ECHO_MILLISECONDS
        if not echo and (square := event.target.getAttribute("data-square")):
            self._target.touch(square)

    def _key(self, event: Any) -> None:
        square, key = event.target.getAttribute("data-square"), event.key
        if not square or event.ctrlKey or event.altKey or event.metaKey:
            return
        if key == "Escape":
            self._target.drop_selection()
        elif key in ("Enter", " "):
            self._target.touch(square)
        elif not self._target.step_focus(square, key):
            if len(key) == 1 and key.isalnum() and (field := document.getElementById("typed-move")):
                field.focus()
            return
        event.preventDefault()
