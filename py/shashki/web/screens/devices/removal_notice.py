"""Tells a device that it has been removed, on any screen, until the player has taken that in."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress

from js import location

from shashki.app.routes import AppRoute
from shashki.channel.keys import fingerprint
from shashki.store.core.backend import StorageError
from shashki.store.core.ids import now
from shashki.store.core.kind import TooNewError
from shashki.store.core.store import Store
from shashki.store.records.devices import LINK
from shashki.store.records.tips import TIPS, TipShown
from shashki.web.ui.controls import icon_button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon


class RemovedDeviceNotice:
    """`run` does something in the background, and then redraws the page."""

    def __init__(self, store: Store, run: Callable[[Awaitable[object]], None]) -> None:
        self._store = store
        #: The name of the tip that is due. A device that links again has a new key, and a new tip.
        self._due = ""
        store.watch(LINK.prefix, lambda _ids: run(self._look()))
        run(self._look())

    def view(self) -> Child:
        if not self._due or location.hash.startswith(AppRoute.DEVICES.address()):
            return None
        text = _("This device was removed from your devices, and no longer syncs.")
        return h(
            "div.notice",
            icon("i-triangle-alert"),
            h("p", text),
            icon_button(_("My devices"), "i-chevron-right", self._open_devices),
            icon_button(_("Close"), "i-x", self._dismiss),
            data_notice="removed",
        )

    async def _look(self) -> None:
        with suppress(StorageError, TooNewError):
            link = await self._store[LINK].read("")
            name = f"removed-{fingerprint(link.key.public)}" if link and link.cut_off else ""
            self._due = "" if name and await self._store[TIPS].get(name) else name

    def _dismiss(self) -> None:
        if name := self._due:
            self._store[TIPS].put(name, TipShown(now()))
        self._due = ""

    def _open_devices(self) -> None:
        self._dismiss()
        location.hash = AppRoute.DEVICES.address()
