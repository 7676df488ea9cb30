"""Reading a link or a code: pasted, or from a QR code by the camera."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from js import document
from pyodide.ffi import JsException

from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, Fields, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import icon


class ReaderPanel(Panel):
    """`take` gets the text, and may set `complaint`."""

    def __init__(self, visit: Visit, script: Any, take: Callable[[str], None]) -> None:
        super().__init__(visit)
        self._script, self._take = script, take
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
        scan = button(_("Stop") if self._scanning else _("Scan"), self._scan, image="i-scan-line")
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
            on_submit=self._pasted,
        )

    def _pasted(self, fields: Fields) -> None:
        self._take(fields["text"])

    async def _scan(self) -> None:
        """Start the camera, or stop it if it is running."""
        self._scanning, self.complaint = not self._scanning, ""
        if not self._scanning:
            return
        self.page.refresh()
        await asyncio.sleep(0)
        try:
            text: str | None = await self._script.scan(document.getElementById("camera"))
        except JsException:
            text = None
            if self._scanning:
                self.complaint = _("The camera cannot be used. Allow it, or paste the text.")
        self._scanning = False
        if text:
            self._take(text)
