"""The number of rooms that wait for the player, on the installed app's icon."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from js import navigator, window
from pyodide.ffi import JsException

from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.friends import as_known
from shashki.store.records.room_rows import open_rooms
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel


def update_badge(store: Store) -> None:
    async def update() -> None:
        rooms = await as_known(store, await open_rooms(store))
        with suppress(JsException):
            await navigator.setAppBadge(sum(each.needs_me and each.shown(now()) for each in rooms))

    if hasattr(navigator, "setAppBadge"):
        asyncio.ensure_future(update())  # noqa: RUF006


class BadgeOffer(Panel):
    """An iPhone shows a badge only for an app that may send notifications."""

    def view(self) -> Child:
        installed = getattr(navigator, "standalone", False) and hasattr(navigator, "setAppBadge")
        unasked = hasattr(window, "Notification") and window.Notification.permission == "default"
        label = _("Count waiting games on the app's icon")
        return bool(installed and unasked) and button(label, self._ask, image="i-bell")

    def _ask(self) -> None:
        # Called within the tap, as Safari requires.
        self.page.run(self._asked(window.Notification.requestPermission()))

    async def _asked(self, answer: asyncio.Future[str]) -> None:
        await answer
        update_badge(self.visit.store)
