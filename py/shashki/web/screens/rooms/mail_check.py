"""Fetching and sending the mail of the rooms in a list, without entering them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from shashki.room.invitation import Invitation
from shashki.store.records.room_rows import RoomRow
from shashki.web.screens.rooms.key_store import room_store
from shashki.web.screens.rooms.lifecycle import RoomLifecycle, open_here, opening
from shashki.web.screens.rooms.site_network import SiteNetwork, site_network
from shashki.web.ui.screen import Visit

#: So many rooms stay open while the list is shown, and get their mail as it comes.
_KEPT_OPEN = 4
_LONGEST_LOOK = 20


async def check_mail(
    visit: Visit, script: Any, rooms: list[RoomRow], shown: Callable[[], bool]
) -> None:
    if not script.supported():
        return
    await room_store(visit, script).file_expired()
    site = await site_network(script)
    wanted = [room for room in rooms if room.listed or room.waits == "sending"]
    for number, row in enumerate(wanted if site.network.relays else ()):
        with suppress(ValueError):
            invitation = Invitation.parse(row.invitation)
            async with opening:
                if not shown():
                    return
                known = open_here.get(invitation.room)
                room = known or await _open(visit, script, site, invitation)
            if room and number < _KEPT_OPEN:
                room.listed = shown
                if known and not known.session.relays.reachable:
                    known.connection.do(known.session.wake)
            elif room and not known:
                await room.until_idle(_LONGEST_LOOK)
                if not room.on_screen:
                    room.close()


async def _open(
    visit: Visit, script: Any, site: SiteNetwork, invitation: Invitation
) -> RoomLifecycle | None:
    if not (lock := await script.holdSeat(invitation.room, False)):
        return None
    if room := await room_store(visit, script).find(invitation):
        return RoomLifecycle(visit.store, script, lock, site, room)
    lock.release()
    return None
