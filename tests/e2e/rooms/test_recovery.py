"""Whatever breaks, both boards and both stored logs end equal, with no accepted move lost."""

import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from tools.rooms.friends import NO_WEBRTC, expect_state
from tools.rooms.games import first_game


def test_full_storage_is_named_and_a_retry_works(make_friends):
    friends = make_friends()

    def full_tab():
        """A quota takes effect only if it is set before the page opens IndexedDB."""
        tab, origin = friends.tab(), "/".join(friends.site.split("/")[:3])
        devtools = tab.page.context.new_cdp_session(tab.page)
        quota = partial(devtools.send, "Storage.overrideQuotaForOrigin")
        quota({"origin": origin, "quotaSize": 1})
        return tab, lambda: quota({"origin": origin})

    inviter, make_room = full_tab()
    inviter.open("#/play/friend").page.click("#invite")
    expect(inviter.page.locator(".notice")).to_contain_text("The storage is full")
    expect(inviter.page.locator("main .complaint")).to_contain_text("cannot keep a seat")
    make_room()
    inviter.page.click("#invite")
    route = inviter.page.input_value("#invitation").removeprefix(friends.site)
    expect(inviter.page.locator(".notice")).to_have_count(0)

    guest, make_room = full_tab()
    expect_state(guest.open(route), "no-storage")
    expect(guest.page.locator(".notice")).to_contain_text("The storage is full")
    make_room()
    guest.press("Try again")
    expect_state(guest, "direct")


def test_room_of_the_released_site_carries_on_as_each_player_updates(
    on_request, make_friends, released_site
):
    """Its keys are `CryptoKey`s in a database of their own."""
    friends = make_friends(dist=released_site("118a9af"), **NO_WEBRTC)
    friends.invite()
    friends.join(state="relayed")
    friends.play("c3-d4", "f6-g5")
    friends.site = friends.rig.site()
    friends.guest = friends.reopened(friends.guest)
    friends.play("b2-c3", "g5-h4")
    friends.inviter = friends.reopened(friends.inviter)
    friends.expect_both("direct")
    friends.play("a1-b2")
    friends.expect_agreement()


def test_outage_of_45_seconds(on_request, rig, friends):
    friends.play("c3-d4")
    with rig.outage():
        friends.send(friends.guest, "f6-g5")
        friends.guest.page.wait_for_timeout(45_000)
        expect_state(friends.guest, "no-relay")
    friends.expect_agreement()
    friends.play("b2-c3")
    friends.expect_both("direct")
    friends.play("g5-h4")
    friends.expect_agreement()


@pytest.mark.skipif(not shutil.which("turnserver"), reason="needs coturn")
def test_whole_game_forced_through_turn(on_request, rig, make_friends):
    friends = make_friends(iceServers=[rig.coturn("turn")], iceTransportPolicy="relay")
    friends.invite()
    friends.join()
    rig.relay.close()
    try:
        friends.play(*first_game(lambda game: game.ply < 30).moves)
        friends.expect_agreement()
    finally:
        rig.relay.start()
