"""The endgame tables that the offline cache leaves out: how much is here, and fetching the rest."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable
from contextlib import suppress

from js import shashki

from shashki.app.device.optional_files import KeepFailure, OptionalFiles
from shashki.web.platform import bundles
from shashki.web.platform.unpacking import PACKAGE
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit


class _BrowserCache:
    async def has(self, address: str) -> bool:
        return bool(await shashki.isKept(address))

    async def fetch(self, address: str) -> int | None:
        with suppress(bundles.DownloadError):
            return int((await bundles.fetch(address)).length)
        return None

    async def remove(self, address: str) -> None:
        bundles.distrust(address)
        await shashki.dropKept(address)


def _megabytes(size: int) -> int:
    return -(-size // 1_000_000)


class TablesPanel(Panel):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        sizes = json.loads((PACKAGE / "optional-files.json").read_bytes())
        self._files = OptionalFiles(sizes, _BrowserCache(), self.page.refresh)
        self._download: asyncio.Future[None] | None = None

    def load(self) -> Awaitable[None]:
        self.close()
        return self._files.look()

    def view(self) -> Child:
        files, title = self._files, _("Endgame tables")
        about = _(
            "The computer and the analysis know the exact result with five pieces on the board,"
            " and with four in giveaway."
            " Each table is fetched when it is first needed. Download all for use offline."
        )
        amount = _("On this device: {kept} of {total} MB.").format(
            kept=_megabytes(files.kept), total=_megabytes(files.total)
        )
        failures = {
            KeepFailure.DOWNLOAD: _("The download failed. Check the connection and try again."),
            KeepFailure.STORAGE: _("This browser has no room for the tables, or cannot keep them."),
        }
        steps: Child
        if self._download and not self._download.done():
            progress = h("progress", value=files.kept, max=files.total, aria_label=title)
            steps = progress, h("div.row", button(_("Cancel"), self.load, data_once=True))
        else:
            download = button(_("Download all"), self._download_all, image="i-download")
            remove = button(_("Remove the tables"), files.remove, image="i-trash-2")
            steps = h("div.row", files.kept < files.total and download, files.kept > 0 and remove)
        return h(
            "section.sheet",
            h("h2", title),
            h("p", about),
            h("p.hint", amount),
            files.failure and h("p", failures[files.failure], role="alert"),
            steps,
            id="tables",
        )

    def _download_all(self) -> Awaitable[object]:
        self.close()
        self._download = asyncio.ensure_future(self._files.download())
        return asyncio.wait([self._download])

    def close(self) -> None:
        if self._download:
            self._download.cancel()
        self._download = None
