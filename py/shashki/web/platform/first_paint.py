"""Python's side of first-paint.js: the boards that it shows, and the input that it has kept."""

from __future__ import annotations

import json
from contextlib import suppress

from js import location, shashki

from shashki.rules import Color, Position
from shashki.store.core.backend import StorageError
from shashki.web.platform.storage import BrowserLocalStorage
from shashki.web.ui.diagram import cell, diagram, diagram_key

_SLOT, _VERSION = "shashki.first-paint", 1
_MOST_STILLS = 6
_storage = BrowserLocalStorage()
#: The boards shown since the last save, under their addresses, the latest last.
_unsaved: dict[str, tuple[Position, Color]] = {}


def remember(position: Position, bottom: Color) -> None:
    """Note the board at the current address. This is cheap enough to call at every drawing."""
    address = location.hash
    _unsaved.pop(address, None)
    _unsaved[address] = position, bottom
    if len(_unsaved) > _MOST_STILLS:
        del _unsaved[next(iter(_unsaved))]


def save() -> None:
    """Store what was noted, when the page is hidden or left. A failure costs only a picture."""
    if not _unsaved:
        return
    stills: list[object] = [
        {"address": address, "board": diagram_key(*board), "diagram": diagram(*board)}
        for address, board in reversed(_unsaved.items())
    ]
    with suppress(StorageError):
        stills += _stills_elsewhere(_storage.get(_SLOT))
        _storage.set(_SLOT, json.dumps({"version": _VERSION, "stills": stills[:_MOST_STILLS]}))
    _unsaved.clear()


def forget() -> None:
    """For when games are deleted, so that their boards are not shown again."""
    _unsaved.clear()
    with suppress(StorageError):
        _storage.set(_SLOT, None)


def _stills_elsewhere(text: str | None) -> list[object]:
    with suppress(ValueError, TypeError, KeyError):
        if (stored := json.loads(text or ""))["version"] == _VERSION:
            return [still for still in stored["stills"] if still["address"] not in _unsaved]
    return []


def chosen_language() -> str:
    """The language that the player chose while the app was loading, or an empty string."""
    return str(shashki.earlyInput.language)


def take_taps(position: Position, bottom: Color) -> list[str]:
    """The squares tapped while the app was loading, once; none if they were on another board."""
    early = shashki.earlyInput
    taps = [tuple(tap) for tap in early.taps.splice(0).to_py()]
    if not taps or early.board != diagram_key(position, bottom):
        return []
    board = position.variant.board
    squares = {cell(board, square, bottom): square for square in board.coordinates}
    return [squares[tap] for tap in taps if tap in squares]
