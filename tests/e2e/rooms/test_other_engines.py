"""Rooms in Firefox and WebKit, which run outside the rig's namespace."""

import sys
from contextlib import closing

import pytest

from shashki.app.rooms.links import RoomLink
from shashki.room.invitation import Invitation, fingerprint
from shashki.rules import RUSSIAN, Draws
from tools.browser.webdriver_tab import WebDriverTab
from tools.rooms.friends import NO_WEBRTC
from tools.rooms.machine import Server


@pytest.fixture
def site(on_request, rig):
    def serve(*command):
        return closing(Server([], (sys.executable, "-m", *command), "127.0.0.1", 0))

    files = "http.server", "-b", "127.0.0.1", "-d", str(rig.scratch), "{port}"
    with serve("tools.rooms.relay", "{port}") as relay, serve(*files) as host:
        address = rig.site(relays=[f"ws://127.0.0.1:{relay.port}"], **NO_WEBRTC)
        yield f"http://127.0.0.1:{host.port}/{address.split('/')[3]}/"


@pytest.mark.parametrize("second", ["firefox", "webkit"])
def test_two_play_through_a_relay_and_keep_their_seats(site, other_browser, second):
    tabs = inviter, guest = [WebDriverTab(other_browser(n), site) for n in ("firefox", second)]
    inviter.open("#/play/friend")
    inviter.press("Invite a friend")
    link = inviter.wait_for("() => document.getElementById('invitation')?.value")
    guest.open(link.removeprefix(site))
    for tab, move in zip(tabs, ("c3-d4", "f6-g5"), strict=True):
        tab.find("#board[data-connected]")
        tab.reload()
        tab.play(move)
    inviter.find("#board.movable")
    assert inviter.position() == guest.position()
    assert not inviter.errors + guest.errors


def test_firefox_with_site_data_blocked_says_that_it_cannot_keep_a_seat(site, other_browser):
    tab = WebDriverTab(other_browser("firefox", {"network.cookie.cookieBehavior": 2}), site)
    tab.open("#/play/friend")
    tab.press("Invite a friend")
    tab.find("main .complaint", "cannot keep a seat")
    tab.open(RoomLink(Invitation(bytes(16), fingerprint("key"), RUSSIAN, Draws.OFFICIAL)).route)
    tab.find("[data-room=no-storage]")
    assert not tab.errors
