"""Two browsers behind two routers, with coturn as STUN server and `nostr-relay` as relay."""

import pytest
from playwright.sync_api import expect

from tools.rooms.home import PUBLIC


@pytest.mark.parametrize(("symmetric", "path"), [(False, "direct"), (True, "relayed")])
def test_play_is_direct_where_the_routers_allow_it(make_home, make_friends, rig, symmetric, path):
    homes = make_home(), make_home(symmetric=symmetric)
    stun = rig.coturn("stun", PUBLIC)
    friends = make_friends(relays=[rig.second_relay(PUBLIC)], iceServers=[stun])
    friends.invite(friends.device("Aigerim", home=homes[0]))
    friends.join(friends.device("Борис", home=homes[1]), path)
    friends.play("c3-d4", "f6-g5")
    # Longer than an attempt at a direct connection, and than a router keeps an unused port.
    friends.guest.page.wait_for_timeout(35_000)
    friends.expect_both(path)
    friends.play("b2-c3", "g5-h4")
    friends.expect_agreement()

    check = friends.guest.open("#/settings/connection?start").page
    expect(check.locator("main li .hint")).to_have_text(["Works", "Works"])


def swap_codes(friends, homes, pause):
    friends.invite(friends.device("Aigerim", home=homes[0]))
    inviter = friends.inviter
    inviter.press("Swap codes")
    offer = inviter.page.input_value("#own-code").removeprefix(friends.site)
    inviter.page.wait_for_timeout(1000 * pause)
    friends.guest = friends.tab(friends.device("Борис", home=homes[1])).open(offer)
    reply = friends.guest.page.input_value("#own-code")
    inviter.page.wait_for_timeout(1000 * pause)
    inviter.page.fill("#pasted", reply)
    inviter.press("Connect")


@pytest.mark.parametrize("pause", [30, 120])
@pytest.mark.parametrize("where", ["one Wi-Fi", "two homes"])
def test_codes_swapped_at_a_human_pace_connect(make_home, make_friends, rig, where, pause):
    if where == "one Wi-Fi":
        homes, servers = [make_home()] * 2, []
    else:
        homes, servers = [make_home(), make_home()], [rig.coturn("stun", PUBLIC)]
    swap_codes(friends := make_friends(relays=[], iceServers=servers), homes, pause)
    friends.expect_both("direct")
    friends.play("c3-d4", "f6-g5")


def test_codes_that_cannot_connect_say_so(make_home, make_friends, rig):
    homes = make_home(), make_home(symmetric=True)
    friends = make_friends(relays=[], iceServers=[rig.coturn("stun", PUBLIC)])
    swap_codes(friends, homes, 0)
    expect(friends.inviter.page.locator("dialog")).to_contain_text("could not reach each other")

    friends.guest.page.evaluate("""() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 601_000;
    }""")
    expect(friends.guest.page.locator("dialog")).to_contain_text("The code has expired.")
