"""Filling the screen, for a projector."""

from __future__ import annotations

from collections.abc import Awaitable
from contextlib import suppress

from js import document
from pyodide.ffi import JsException

from shashki.web.ui.controls import icon_button
from shashki.web.ui.html import Child
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel


class FullScreen(Panel):
    def view(self) -> Child:
        return _can_fill_screen() and icon_button(_("Full screen"), "i-maximize", self._switch)

    def key(self, name: str) -> bool:
        if name == "F5":  # A remote's "start" button, which would otherwise reload the page.
            self._switch()
        return name == "F5"

    def close(self) -> None:
        if _fills_screen():
            self._switch()

    def _switch(self) -> None:
        if _fills_screen():
            self.page.run(_settled(document.exitFullscreen()))
        elif _can_fill_screen():
            self.page.run(_settled(document.documentElement.requestFullscreen()))


async def _settled(request: Awaitable[object]) -> None:
    with suppress(JsException):
        await request


def _can_fill_screen() -> bool:
    """An iPhone cannot, and does not have the property."""
    return bool(getattr(document, "fullscreenEnabled", False))


def _fills_screen() -> bool:
    return bool(getattr(document, "fullscreenElement", None))
