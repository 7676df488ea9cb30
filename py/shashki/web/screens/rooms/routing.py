"""From a link to a seat: take it from any other tab, read the room, and connect."""

from __future__ import annotations

import asyncio

from shashki.app.rooms import links
from shashki.app.rooms.network import BadConfigError, Network
from shashki.app.rooms.status import Status
from shashki.room.invitation import DamagedInvitationError, NewerInvitationError
from shashki.web.platform import bundles
from shashki.web.screens.rooms.key_store import room_store
from shashki.web.screens.rooms.lifecycle import RoomLifecycle
from shashki.web.screens.rooms.outside import OutsideScreen
from shashki.web.screens.rooms.room import RoomScreen
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    script = await bundles.load("rooms")
    if not script.supported():
        return OutsideScreen(visit, Status.UNSUPPORTED)
    try:
        link, offer = links.read(f"#{visit.path}")
    except DamagedInvitationError:
        return OutsideScreen(visit, Status.LINK_DAMAGED)
    except NewerInvitationError:
        return OutsideScreen(visit, Status.LINK_TOO_NEW)
    configured = asyncio.ensure_future(_network())
    lock = await script.holdSeat(link.room)
    entered = await room_store(visit, script).enter(link)
    network, config_fault = await configured
    if isinstance(entered, Status):
        lock.release()
        return OutsideScreen(visit, entered)
    lifecycle = RoomLifecycle(visit, script, link, lock, network, *entered)
    # The relays connect while the board is being drawn.
    await asyncio.sleep(0)
    screen = RoomScreen(visit, script, lifecycle, config_fault)
    if offer:
        # An offer serves once, so a reload must not answer it again.
        visit.page.remember("", links.route(link))
        screen.answer_offer(offer)
    return screen


async def _network() -> tuple[Network, str]:
    """What config.json allows, and what is wrong with it. A bad one allows nothing."""
    try:
        text = (await bundles.fetch("config.json")).to_bytes().decode("utf-8", "replace")
        return Network.parse(text.removeprefix("\ufeff")), ""
    except bundles.DownloadError:
        # Offline this is no fault of the site's, and no relay could be reached anyway.
        return Network(), ""
    except BadConfigError as error:
        return Network(), str(error)
