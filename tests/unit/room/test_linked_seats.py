"""A room is listed on linked devices, and its seat is on one of them at a time."""

import pytest

from room_tabs import Tab, sync
from shashki.app.rooms.controller import RoomNews
from shashki.app.rooms.linked_seats import copy_rooms, empty_old_copies
from shashki.app.rooms.status import Status
from shashki.store.records.device_link import DEVICE_LINK
from shashki.store.records.room_rows import LIFETIME, open_rooms


async def linked(web):
    """The inviter links a laptop after two moves."""
    phone, _ = await web.friends()
    await web.play("c3-d4", "f6-g5")
    laptop = Tab(web)
    for tab in (phone, laptop):
        tab.texts[DEVICE_LINK] = "{}"
    await copy_rooms(phone.store, await open_rooms(phone.store))
    await sync(web, phone, laptop)
    return phone, laptop


async def play_here(web, tab):
    web.inviter = tab
    await tab.open(web.link, play_here=True)
    await web.run(6)


async def test_seat_moves_there_and_back_and_the_other_device_is_told(web):
    phone, laptop = await linked(web)
    assert await laptop.open(web.link) is Status.OTHER_DEVICE
    await play_here(web, laptop)
    await sync(web, phone, laptop)
    assert RoomNews.STALE in phone.news
    assert await phone.open(web.link) is Status.OTHER_DEVICE
    await web.play("b2-c3", "g5-h4")
    await sync(web, phone, laptop)
    await play_here(web, phone)
    await web.play("a1-b2")


@pytest.mark.parametrize("synced", [True, False])
async def test_reply_of_a_friend_who_has_gone_is_there_after_the_move(web, synced):
    phone, laptop = await linked(web)
    web.guest.close()
    phone.move("b2-c3")
    await web.run(8)
    phone.close()
    if synced:
        await sync(web, phone, laptop)
    await web.guest.open(web.link)
    await web.run()
    web.guest.move("g5-h4")
    await web.run()
    web.guest.close()
    await play_here(web, laptop)
    assert (laptop.moves, laptop.state) == ("c3-d4 f6-g5 b2-c3 g5-h4", Status.FRIEND_AWAY)


async def test_device_that_played_on_unaware_is_stopped_and_overwrites_nothing(web):
    phone, laptop = await linked(web)
    web.guest.close()
    phone.transport.online = False
    await play_here(web, laptop)
    laptop.move("b2-c3")
    phone.move("g3-f4")
    await web.run(6)
    laptop.close()
    phone.transport.online = True
    phone.rooms.network_changed()
    await web.run(15)
    assert phone.state is Status.BEHIND
    await web.guest.open(web.link)
    await laptop.open(web.link)
    await web.run(6)
    assert web.guest.moves.endswith("b2-c3")
    await sync(web, phone, laptop)
    await play_here(web, phone)
    await web.play("g5-h4", "a1-b2")


async def test_stale_copy_makes_no_move_until_the_other_device_has_been_heard(web):
    phone, laptop = await linked(web)
    await web.play("b2-c3", "g5-h4", "a1-b2")
    await web.run(6)
    phone.close()
    await play_here(web, laptop)
    laptop.move("g3-f4")
    await web.run()
    assert laptop.state is Status.BEHIND
    await sync(web, phone, laptop)
    await play_here(web, laptop)
    await web.play("g7-f6")


async def test_old_copy_is_emptied_and_its_room_stays_with_its_holder(web):
    phone, laptop = await linked(web)
    await empty_old_copies(laptop.store, 2 * LIFETIME)
    await sync(web, phone, laptop)
    assert await laptop.open(web.link, play_here=True) is Status.NO_SEAT
    await web.play("b2-c3")


async def test_device_that_is_not_linked_keeps_no_copy(web):
    inviter, _ = await web.friends()
    assert not [key for key in inviter.texts if key.startswith("seats/")]
