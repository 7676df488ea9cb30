"""From a room's address to its screen."""

from __future__ import annotations

from shashki.app.rooms import links
from shashki.app.rooms.status import Status
from shashki.links.codec import DamagedLinkError, NewerLinkError
from shashki.web.platform import bundles
from shashki.web.screens.friends.browser import friend_book
from shashki.web.screens.rooms.browser import tab_rooms
from shashki.web.screens.rooms.outside import PLAY_HERE, OutsideScreen, seat_asked_for
from shashki.web.screens.rooms.room import RoomScreen
from shashki.web.screens.rooms.seatless import seatless_screen
from shashki.web.ui.screen import Screen, Visit

_ENTERED = "entered"


async def open_screen(visit: Visit) -> Screen:
    if not ((rooms := await tab_rooms(visit)) and (book := await friend_book(visit))):
        return OutsideScreen(visit, Status.UNSUPPORTED)
    try:
        link = links.read(f"#{visit.path}")
    except DamagedLinkError:
        return OutsideScreen(visit, Status.LINK_DAMAGED)
    except NewerLinkError:
        return OutsideScreen(visit, Status.LINK_TOO_NEW)
    room = await rooms.enter(link, seat_asked_for(visit.memo), play_here=visit.memo == PLAY_HERE)
    if room is Status.NO_SEAT:
        return seatless_screen(visit, link)
    if isinstance(room, Status):
        return OutsideScreen(visit, room)
    # What a link carries serves once, so a reload must not bring it again.
    visit.page.remember(_ENTERED, link.bare.route)
    screen = RoomScreen(visit, room, book, await bundles.load("rooms"))
    await screen.enter(link, anew=visit.memo != _ENTERED)
    return screen
