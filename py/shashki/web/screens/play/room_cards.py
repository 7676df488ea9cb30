"""The open rooms, as Play lists them."""

from __future__ import annotations

from contextlib import suppress
from importlib import import_module

from shashki.rules import RUSSIAN
from shashki.store.ids import now
from shashki.store.room_rows import RoomRow, open_rooms
from shashki.web.platform import bundles
from shashki.web.ui import words
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import card, icon


async def rooms_to_list(visit: Visit) -> list[RoomRow]:
    """The rooms still open. Expired ones are closed meanwhile, which puts their games in Games."""
    rooms = await open_rooms(visit.store)
    current = [room for room in rooms if not room.expired(now())]
    if current != rooms:
        visit.page.run(_close_expired(visit))
    return current


async def _close_expired(visit: Visit) -> None:
    with suppress(bundles.DownloadError):
        script = await bundles.load("rooms")
        await (
            import_module("shashki.web.screens.rooms.key_store")
            .room_store(visit, script)
            .close_expired()
        )


def room_card(room: RoomRow) -> Html:
    if room.my_move:
        state = _("Your move")
    else:
        state = _("Return to the room") if room.met else _("Waiting for a friend")
    variant = room.variant
    return card(
        (_("Your room"), room.friend and (": ", h("bdi", room.friend))),
        state if variant is RUSSIAN else f"{state} · {words.variant(variant)}",
        f"#/room/{room.invitation}",
        icon("i-door-open"),
        kind="primary" if room.my_move else "",
    )
