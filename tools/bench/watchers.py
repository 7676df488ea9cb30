"""How quickly 30 watchers see a move, and what they cost the players, on loopback."""

from __future__ import annotations

import time
from collections import Counter
from statistics import median

from playwright.sync_api import WebSocket

from tools.bench.rig import show
from tools.bench.rooms import STOPWATCH, timed_rooms, when
from tools.browser.tab import PHONE, Tab
from tools.rooms.friends import Friends
from tools.rooms.games import first_game

_WATCHERS, _PLIES = 30, 6
#: Seconds between moves. It is the same with and without watchers, since a pause draws a reply.
_PACE = 5.0


def _count_traffic(tab: Tab, traffic: Counter[str]) -> None:
    def note(way: str, frame: str | bytes) -> None:
        traffic[way] += str(frame).startswith('["EVENT"')

    def opened(socket: WebSocket) -> None:
        socket.on("framesent", lambda frame: note("sent", frame))
        socket.on("framereceived", lambda frame: note("received", frame))

    tab.page.on("websocket", opened)
    tab.reload()


def _play(friends: Friends, moves: list[str], watchers: list[Tab]) -> list[float]:
    delays = []
    for move in moves:
        mover, begun = friends.guest if friends.game.ply % 2 else friends.inviter, time.monotonic()
        mover.play(move)
        friends.note(move)
        # Polling the pages meanwhile would take the processor from them.
        time.sleep(_PACE / 2)
        for tab in watchers:
            tab.expect_position(friends.game.position)
            delays.append(1000 * (when("data-fen", tab) - when("tap", mover)))
        mover.page.wait_for_timeout(1000 * max(0.1, begun + _PACE - time.monotonic()))
    return delays


def run() -> None:
    moves = [str(move) for move in first_game(lambda game: game.ply > 2 * _PLIES).moves]
    for path, friends in timed_rooms():
        traffic: Counter[str] = Counter()
        inviter, watchers = friends.inviter, list[Tab]()
        for tab in (inviter, friends.guest):
            _count_traffic(tab, traffic)
        inviter.press("More", "Watch link", "Make the link")
        route = inviter.page.input_value("#watch-link").removeprefix(friends.site)
        inviter.press("Close")
        # One profile, so that the app is downloaded and compiled once. Each tab has its own socket.
        device = friends.device(**PHONE)
        device.add_init_script(STOPWATCH)
        for count, start in ((1, 0), (_WATCHERS, _PLIES)):
            while len(watchers) < count:
                watchers.append(friends.tab(device).open(route))
                watchers[-1].expect_position(friends.game.position)
            friends.expect_both(path)
            inviter.page.wait_for_timeout(1000 * _PACE)
            traffic.clear()
            delays = _play(friends, moves[start : start + _PLIES], watchers)
            figure = f"{median(delays):.0f} ms median, {max(delays):.0f} ms worst of {len(delays)}"
            show(f"{count} watching: tap to a watcher's board", figure)
            events = f"{traffic['sent']} sent, {traffic['received']} received"
            show(f"{count} watching: the players' events in {_PLIES} plies", events)
        return
