"""QR codes: drawing one, and reading one with the camera."""

from __future__ import annotations

import asyncio
from typing import Any

from js import document
from pyodide.ffi import JsException

from shashki.web.platform import bundles
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page
from shashki.web.ui.widgets import button, icon

_QUIET_ZONE = 4


class QrCode:
    """The library that draws it is installed on first use, so it appears a moment late."""

    def __init__(self, page: Page, text: str) -> None:
        self._rows: list[bytearray] | None = None
        page.run(self._make(text))

    def view(self) -> Html:
        if self._rows is None:
            return h("p.qr.hint", _("Drawing the QR code…"))
        if not self._rows:
            return h("p.hint", _("The QR code could not be drawn. Copy the text instead."))
        path = "".join(
            f"M{x} {y}h1v1h-1z"
            for y, row in enumerate(self._rows, _QUIET_ZONE)
            for x, dark in enumerate(row, _QUIET_ZONE)
            if dark
        )
        side = len(self._rows) + 2 * _QUIET_ZONE
        box = f"0 0 {side} {side}"
        return h("svg.qr", h("path", d=path), viewBox=box, role="img", aria_label=_("QR code"))

    async def _make(self, text: str) -> None:
        try:
            self._rows = list((await bundles.extra("segno")).make_qr(text).matrix)
        except bundles.DownloadError:
            self._rows = []


class Reader:
    """A field for a pasted link or code, with the camera as the other way to fill it.

    Its form calls `on_pasted`, with the text under "text", and its button `on_scan`.
    """

    def __init__(self, page: Page, script: Any) -> None:
        self._page, self._script = page, script
        self._scanning = False
        self.complaint = ""

    def view(self, label: str, submit: str) -> Child:
        entry = h(
            "input",
            id="pasted",
            name="text",
            required=True,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )
        scan = button(_("Stop") if self._scanning else _("Scan"), "scan", image="i-scan-line")
        return h(
            "form.reader",
            h("label.field", h("span.label", label), entry),
            self._scanning and h("video", id="camera", playsinline=True, data_keep=True),
            self.complaint and h("p.complaint", self.complaint, role="alert"),
            h(
                "div.row",
                self._script.canScan() and scan,
                h("button.button", icon("i-log-in"), submit, id="take-pasted"),
            ),
            data_submit="pasted",
        )

    async def scan(self) -> str | None:
        """Start the camera and return what it reads, or stop it if it is running."""
        self._scanning, self.complaint = not self._scanning, ""
        if not self._scanning:
            return None
        self._page.refresh()
        await asyncio.sleep(0)
        try:
            text: str | None = await self._script.scan(document.getElementById("camera"))
        except JsException:
            text = None
            if self._scanning:
                self.complaint = _("The camera cannot be used. Allow it, or paste the text.")
        self._scanning = False
        return text
