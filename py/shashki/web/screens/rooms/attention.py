"""Notifications from a page in the background. A closed app gives none."""

from __future__ import annotations

import asyncio

from js import document, window

from shashki.app.rooms.tab_rooms import TabRooms
from shashki.app.routes import AppRoute
from shashki.store.records.friends import as_known
from shashki.store.records.room_rows import open_rooms
from shashki.web.platform import bundles
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel

_tasks: set[asyncio.Future[None]] = set()


def _permission() -> str:
    return str(window.Notification.permission) if hasattr(window, "Notification") else "denied"


def notify(title: str, text: str, route: str) -> None:
    """Unless the player is looking at the page. A tap opens the route."""

    async def show() -> None:
        (await bundles.load("rooms")).notify(title, text, bundles.absolute(route))

    if document.hidden and _permission() == "granted":
        _tasks.add(task := asyncio.ensure_future(show()))
        task.add_done_callback(_tasks.discard)


class RoomAlerts:
    """Tells of each move or request once, from the tab that has the room open."""

    def __init__(self, rooms: TabRooms) -> None:
        self._rooms = rooms
        self._told: dict[str, object] = {}

    def changed(self, names: set[str]) -> None:
        if _permission() == "granted" and (here := names & self._rooms.open.keys()):
            invitations = {self._rooms.open[name].address for name in here}
            _tasks.add(task := asyncio.ensure_future(self._tell(invitations)))
            task.add_done_callback(_tasks.discard)

    async def _tell(self, addresses: set[str]) -> None:
        store = self._rooms.store.store
        for row in await as_known(store, await open_rooms(store)):
            address, asks = AppRoute.ROOM.address(row.invitation), row.waits == "answer"
            news = row.needs_me and (row.board, asks)
            if address in addresses and self._told.get(address) != news:
                self._told[address] = news
                if news and row.listed:
                    text = _("Waiting for your answer") if asks else _("Your move")
                    notify(row.friend or _("Friend"), text, address)


class NotificationOffer(Panel):
    def view(self) -> Child:
        return _permission() == "default" and (
            button(_("Notify me of moves"), self._ask, image="i-bell"),
            h("p.hint", _("This works only while Shashki stays open in a tab.")),
        )

    def _ask(self) -> None:
        # Called within the tap, as Safari requires.
        self.page.run(window.Notification.requestPermission())
