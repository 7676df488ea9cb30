"""The open rooms, as Play lists them and as the app's badge counts them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from js import navigator
from pyodide.ffi import JsException

from shashki.notation import parse_fen
from shashki.rules import RUSSIAN, Position
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.room_rows import ROOM_ROWS, RoomRow, open_rooms
from shashki.web.platform import bundles
from shashki.web.ui import words
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import card


def _current(rooms: list[RoomRow]) -> list[RoomRow]:
    return [room for room in rooms if room.listed and not room.expired(now())]


async def update_badge(store: Store) -> None:
    count = sum(room.needs_me for room in _current(await open_rooms(store)))
    if hasattr(navigator, "setAppBadge"):
        with suppress(JsException):
            await navigator.setAppBadge(count)


class RoomCards:
    """Call `seen` and `close` from the screen's own."""

    def __init__(self, visit: Visit, rooms: list[RoomRow]) -> None:
        self._visit, self._rooms = visit, rooms
        self._visible = False
        self._unwatch: Callable[[], None] | None = visit.store.watch(
            ROOM_ROWS.prefix, lambda _ids: visit.page.run(self._load())
        )

    def view(self, *, needing_me: bool) -> Child:
        return [_card(room) for room in _current(self._rooms) if room.needs_me == needing_me]

    def seen(self, *, visible: bool) -> None:
        self._visible = visible
        if visible and self._rooms:
            self._visit.page.run(self._check_mail())

    def close(self) -> None:
        self._visible = False
        if self._unwatch:
            self._unwatch()
            self._unwatch = None

    async def _load(self) -> None:
        self._rooms = await open_rooms(self._visit.store)

    async def _check_mail(self) -> None:
        await update_badge(self._visit.store)
        with suppress(bundles.DownloadError):
            script = await bundles.load("rooms")
            check = import_module("shashki.web.screens.rooms.mail_check").check_mail
            await check(self._visit, script, self._rooms, lambda: self._visible)


def _card(room: RoomRow) -> Html:
    state = {
        "answer": _("Waiting for your answer"),
        "sending": _("Not sent yet"),
        "seat": _("Waiting for your friend's app"),
        "nobody": _("Your friend has left"),
        "won": _("You won!"),
        "lost": _("Your friend won"),
        "drawn": _("Draw"),
    }.get(room.waits)
    if room.my_move and room.waits != "answer":
        state = _("Your move")
    elif not room.met:
        state = state or _("Waiting for a friend")
    state = state or (_("Your friend's move") if room.fen else _("Return to the room"))
    variant, position = room.variant, Position.start(room.variant)
    with suppress(ValueError):
        position = parse_fen(room.board or room.fen, variant)
    return card(
        h("bdi", room.friend) if room.friend else _("Your room"),
        state if variant is RUSSIAN else f"{state} · {words.variant(variant)}",
        f"#/room/{room.invitation}",
        diagram(position, room.side),
        kind="primary" if room.needs_me else "",
    )
