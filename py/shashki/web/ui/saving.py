"""Giving the player a file: as a download or, where those are dropped, by sharing or copying."""

from __future__ import annotations

from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, NamedTuple

from js import Blob, File, navigator, shashki
from pyodide.ffi import JsException, to_js

from shashki.web.platform.device import this_browser
from shashki.web.platform.listeners import js_object
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page

PDN_TYPE = "application/vnd.draughts.pdn"
_CHARACTERS_A_BLOB = 1 << 20


class OutgoingFile(NamedTuple):
    name: str
    type: str
    #: Text, bytes, or the blob of a `TextWriter`.
    content: Any

    @property
    def is_text(self) -> bool:
        return not isinstance(self.content, bytes)

    def download(self) -> bool:
        """Whether a download could be started. Nothing tells a page that it has arrived."""
        if this_browser().in_app:
            return False
        shashki.saveFile(self.name, self.type, to_js(self.content))
        return True

    def shareable(self) -> Any:
        """The argument of `navigator.share`, or None. Share sheets take few types of text."""
        name, kind = (f"{self.name}.txt", "text/plain") if self.is_text else (self.name, self.type)
        data = js_object(files=[File.new(to_js([self.content]), name, js_object(type=kind))])
        return data if hasattr(navigator, "canShare") and navigator.canShare(data) else None


class TextWriter:
    """Builds a long text as a blob, which the browser keeps outside the page's memory."""

    def __init__(self) -> None:
        self._blobs: list[Any] = []
        self._texts: list[str] = []
        self._length = 0

    def write(self, text: str) -> None:
        self._texts.append(text)
        self._length += len(text)
        if self._length > _CHARACTERS_A_BLOB:
            self._flush()

    def blob(self) -> Any:
        self._flush()
        return Blob.new(to_js(self._blobs))

    def _flush(self) -> None:
        self._blobs.append(Blob.new(to_js(["".join(self._texts).encode(errors="replace")])))
        self._texts, self._length = [], 0


def save_file(page: Page, file: OutgoingFile) -> None:
    if not file.download():
        page.dialog = _OtherWays(page, file).view


class _OtherWays:
    def __init__(self, page: Page, file: OutgoingFile) -> None:
        self._page, self._file, self._shareable = page, file, file.shareable()

    def view(self) -> Html:
        is_text = self._file.is_text
        advice = _("Take a screenshot, or open Shashki in your usual browser.")
        if self._shareable or is_text:
            advice = _("Send it to yourself in a message instead.")
        return dialog(
            _("This browser cannot save files"),
            h("p", advice),
            bool(self._shareable)
            and button(_("Share the file"), self._share, kind="primary", image="i-share-2"),
            is_text and button(_("Copy it as text"), self._copy, image="i-copy"),
        )

    def _share(self) -> Awaitable[None]:
        # No coroutine: the share sheet must be asked for within the tap.
        return self._shared(navigator.share(self._shareable))

    async def _shared(self, sharing: Any) -> None:
        # The dialog stays if the player closes the sheet, or the browser refuses it.
        with suppress(JsException):
            await sharing
            self._page.dialog = None

    async def _copy(self) -> None:
        self._page.dialog, content = None, self._file.content
        await copy_text(self._page, content if isinstance(content, str) else await content.text())
