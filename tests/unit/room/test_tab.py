"""Rooms as a tab runs them: entering, the player's acts, other tabs, lists and swapped codes."""

from dataclasses import replace

import pytest

from room_tabs import Tab
from shashki.app.rooms import links
from shashki.app.rooms.code_swap import CODE_LIFETIME, CodeFault, CodeSwap, SwapState
from shashki.app.rooms.controller import RoomNews
from shashki.app.rooms.open_room import LINGER
from shashki.app.rooms.rounds import LinkedGame
from shashki.app.rooms.sharing import transfer_link
from shashki.app.rooms.status import Status
from shashki.clock import Clock
from shashki.net.config import NetworkConfig
from shashki.room.acts import RequestKind, Role, Verb
from shashki.room.reading import ReadResult
from shashki.room.terms import Terms
from shashki.store.core.backend import Trouble
from shashki.store.records.room_rows import LIFETIME, open_rooms


async def test_screen_is_told_when_the_player_is_wanted_and_when_the_game_ends(web):
    inviter, guest = await web.friends()
    await web.play("c3-d4")
    inviter.room.ask(RequestKind.TAKE_BACK)
    await web.run()
    guest.room.act(Verb.ACCEPT, str(guest.room.question.number))
    await web.run()
    inviter.room.act(Verb.RESIGN)
    await web.run()
    names = [each.name for each in guest.news]
    assert names == ["YOUR_TURN", "ATTENTION", "ACTED", "REWOUND", "GAME_OVER"]


async def test_room_that_was_opened_with_no_config_connects_once_that_can_be_read(web):
    web.inviter, web.guest = inviter, guest = Tab(web), Tab(web)
    relays, guest.relays = guest.relays, replace(guest.relays, config=NetworkConfig(unread=True))
    await guest.open(await inviter.invite())
    await web.run(12, 1)
    assert guest.state is Status.NO_RELAY
    guest.relays = relays
    await web.run(10)
    assert guest.state is Status.DIRECT
    await web.play("c3-d4", "f6-g5")


async def test_name_left_in_its_field_goes_with_the_move(web):
    inviter, guest = await web.friends()
    inviter.room.typed_name = " Айгерім "
    await web.play("c3-d4")
    assert guest.room.record.friend_name == inviter.settings.current.name == "Айгерім"


async def test_answer_to_a_withdrawn_request_is_too_late(web):
    inviter, guest = await web.friends()
    inviter.room.ask(RequestKind.DRAW)
    await web.run()
    number = str(guest.room.question.number)
    inviter.room.act(Verb.WITHDRAW, number)
    await web.run()
    guest.room.act(Verb.ACCEPT, number)
    await web.run()
    assert (RoomNews.TOO_LATE in guest.news, guest.room.saved.ending) == (True, None)


async def test_second_tab_takes_the_seat_and_the_first_takes_it_back(web):
    _, first = await web.friends()
    await web.play("c3-d4")
    web.guest = second = Tab(web, beside=first)
    await second.open(web.link)
    assert first.state is Status.ELSEWHERE
    await web.play("f6-g5", "b2-c3")
    web.guest = first
    await first.open(web.link)
    assert second.state is Status.ELSEWHERE
    await web.play("g5-h4")


async def test_room_is_entered_again_when_its_record_has_changed_under_it(web):
    inviter, _ = await web.friends()
    inviter.texts.clear()
    inviter.move("c3-d4")
    await web.run()
    assert (RoomNews.STALE in inviter.news, inviter.rooms.open, inviter.locks) == (True, {}, {})


async def test_move_that_storage_refuses_is_taken_off_the_board_and_can_be_made_again(web):
    inviter, _ = await web.friends()
    inviter.profile.trouble = Trouble.FULL
    inviter.move("c3-d4")
    await web.run()
    assert (inviter.room.session.unsaved, inviter.room.may_move) == (True, True)
    inviter.profile.trouble = None
    await web.play("a3-b4")


async def test_room_closes_a_minute_after_its_screen_and_gives_up_its_lock_and_socket(web):
    await (tab := Tab(web)).invite()
    tab.leave_screen()
    await web.run(LINGER - 2, 1)
    assert tab.rooms.open
    await web.run(4, 1)
    [relay] = web.relays.values()
    assert (tab.rooms.open, tab.locks, relay.clients) == ({}, {}, [])


async def test_list_fetches_the_mail_of_seven_rooms_over_one_socket(web):
    home, [relay] = Tab(web), web.relays.values()
    for _ in range(7):
        friend = Tab(web)
        await home.open(await friend.invite())
        await web.run(5)
        home.close()
        friend.move("c3-d4")
        await web.run(8, 0.5)
        friend.close()
    relay.dials = 0
    await web.during(home.rooms.check_mail(await open_rooms(home.store), lambda: True))
    assert [row.my_move for row in await open_rooms(home.store)] == [True] * 7
    assert (len(home.rooms.open), relay.dials) == (4, 1)


async def test_list_leaves_a_room_to_the_tab_that_has_it_open(web):
    inviter, _ = await web.friends()
    other = Tab(web, beside=inviter)
    await other.rooms.check_mail(await open_rooms(other.store), lambda: True)
    assert (other.rooms.open, inviter.state) == ({}, Status.DIRECT)


async def test_expired_room_opens_again_on_request(web):
    inviter, _ = await web.friends()
    await web.play("c3-d4", "f6-g5")
    inviter.date += 12 * LIFETIME
    assert inviter.state is Status.EXPIRED
    inviter.room.come_back()
    await web.run()
    assert [row.shown(inviter.date) for row in await open_rooms(inviter.store)] == [True]
    await web.play("b2-c3")


async def test_guest_who_left_before_being_seated_comes_back_by_the_link(web):
    inviter, guest = web.inviter, web.guest = Tab(web), Tab(web)
    link = await inviter.invite()
    inviter.close()
    await guest.open(link)
    guest.room.leave()
    await web.run()
    await inviter.open(link)
    await web.run()
    assert (inviter.state, guest.state) == (Status.WAITING, Status.LEFT)
    await guest.open(link)
    await web.run()
    await web.play("c3-d4")
    guest.room.leave()
    await web.run()
    assert inviter.state is Status.FRIEND_LEFT
    guest.room.come_back()
    await web.run()
    await web.play("f6-g5")


async def test_seat_comes_back_by_consent_then_moves_by_link_then_by_a_new_link(web):
    old, guest = await web.friends()
    await web.play("c3-d4")
    old.close()
    guest.move("f6-g5")
    await web.run(8)
    new, route = Tab(web), guest.room.sharing.move
    assert await new.open(route) is Status.NO_SEAT
    assert LinkedGame(links.read(route)).saved.moves == guest.room.saved.moves
    await new.open(route, Role.INVITER)
    await web.run()
    guest.room.give_seat(guest.room.record.seat_requests[0].key)
    await web.run(6)
    web.inviter = new
    await web.play("b2-c3")

    web.inviter = Tab(web)
    await web.inviter.open(await transfer_link(new.room.session.seat))
    await web.run(6)
    await web.play("g5-h4")
    assert new.state is Status.SEAT_LOST

    guest.room.offer_seat()
    await web.run()
    web.inviter = new
    await new.open(guest.room.sharing.invitation)
    await web.run(6)
    await web.play("a1-b2")


async def test_withdrawn_request_for_a_seat_leaves_nothing_on_either_side(web):
    inviter, _ = await web.friends()
    await (third := Tab(web)).open(web.link, Role.GUEST)
    await web.run()
    assert inviter.room.record.seat_requests
    await web.during(third.room.withdraw_seat_request())
    await web.run()
    assert (inviter.room.record.seat_requests, third.texts, third.rooms.open) == ((), {}, {})


async def test_own_and_older_links_are_named_and_a_repeated_one_is_not(web):
    web.relays, sent = {}, []
    tabs = await web.friends()
    for ply, move in enumerate(("c3-d4", "f6-g5", "b2-c3")):
        tabs[ply % 2].move(move)
        await web.run()
        sent.append(tabs[ply % 2].room.sharing.move)
        assert await tabs[1 - ply % 2].open(sent[-1]) is None
    tabs[1].move("g5-h4")
    await web.run()
    await tabs[0].open(tabs[1].room.sharing.move)
    results = [await tabs[0].open(link) for link in (sent[1], sent[2], tabs[1].room.sharing.move)]
    assert results == [ReadResult.OLD, ReadResult.OWN, None]


async def swapping(web):
    web.relays = {}
    swaps = [CodeSwap(tab.room.session) for tab in await web.friends()]
    swaps[0].start()
    await web.run(1)
    assert swaps[1].take(swaps[0].code) is None
    await web.run(1)
    return swaps


async def test_swapped_codes_connect_and_a_new_code_does_not_cut_the_connection(web):
    offer, reply = await swapping(web)
    assert offer.take(offer.code) is CodeFault.WRONG
    assert offer.take(f"{reply.code[:-4]}0000") is CodeFault.OLD
    assert offer.take(f"My code: {reply.code}.") is None
    await web.run()
    assert offer.state is reply.state is SwapState.CONNECTED
    offer.start()
    offer.stop()
    await web.play("c3-d4", "f6-g5")


async def test_code_of_another_room_is_refused(web):
    offer, _ = await swapping(web)
    await (stranger := Tab(web)).open(await Tab(web).invite())
    assert CodeSwap(stranger.room.session).take(offer.code) is CodeFault.WRONG


@pytest.mark.parametrize(("pause", "state"), [(0, SwapState.UNREACHABLE), (60, SwapState.TOO_SLOW)])
async def test_network_is_blamed_only_after_a_quick_swap_and_codes_expire(web, pause, state):
    offer, reply = await swapping(web)
    web.webrtc = False
    await web.run(pause, 10)
    offer.take(reply.code)
    await web.run(25, 1)
    assert offer.state is state
    offer.start()
    await web.run(CODE_LIFETIME + 50, 50)
    assert offer.state is reply.state is SwapState.EXPIRED


async def test_used_seat_link_stores_no_game(web):
    old, guest = await web.friends()
    await web.play("c3-d4")
    guest.room.act(Verb.RESIGN)
    await web.run()
    link = await transfer_link(old.room.session.seat)
    first, second = Tab(web), Tab(web)
    for tab in (first, second):
        await tab.open(link)
        await web.run(6)
    games = [sum(key.startswith("games/") for key in tab.texts) for tab in (first, second)]
    assert (second.state, games) == (Status.SEAT_REFUSED, [1, 0])


async def test_game_that_ends_by_a_link_is_listed_with_its_result(web):
    web.relays = {}
    inviter, guest = await web.friends()
    inviter.move("c3-d4")
    await web.run()
    await guest.open(inviter.room.sharing.move)
    guest.room.act(Verb.RESIGN)
    await web.run()
    await inviter.open(guest.room.sharing.move)
    assert [(await open_rooms(tab.store))[0].waits for tab in (inviter, guest)] == ["won", "lost"]


async def test_inviter_who_came_in_as_the_guest_gets_the_seat_back_by_links(web):
    web.relays = {}
    lost, guest, web.inviter = Tab(web), Tab(web), Tab(web)
    await lost.invite()
    lost.move("c3-d4")
    await web.run()
    for tab in (guest, web.inviter):
        await tab.open(lost.room.sharing.invitation)
    guest.move("f6-g5")
    await web.run()
    assert await web.inviter.open(guest.room.sharing.move) is ReadResult.RIVAL
    await web.inviter.open(web.inviter.room.address, Role.INVITER)
    await guest.open(web.inviter.room.sharing.move)
    guest.room.give_seat(guest.room.record.seat_requests[0].key)
    await web.run()
    await web.inviter.open(guest.room.sharing.move)
    assert (web.inviter.moves, web.inviter.room.may_move) == ("c3-d4 f6-g5", True)


async def test_leaving_resigns_while_the_clocks_run(web):
    inviter, guest = await web.friends(Terms(clock=Clock(60, 0)))
    await web.play("c3-d4")
    guest.room.leave()
    await web.run()
    assert inviter.room.saved.result == "1-0"
