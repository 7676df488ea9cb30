"""Two people in a room, each with a browser of their own."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any

from playwright.sync_api import BrowserContext, Page, expect

from shashki.app.rooms import links
from shashki.room.record import RoomRecord
from shashki.rules import Game
from shashki.store.records.rooms import ROOMS, ActiveRoom
from shashki.store.records.settings import SETTINGS, Settings
from tools.browser.tab import DESKTOP, PHONE, Tab
from tools.rooms.home import Home
from tools.rooms.rig import Rig

#: With this in config.json and no TURN server, a browser has no address to offer.
NO_WEBRTC: dict[str, Any] = {"iceTransportPolicy": "relay"}


def expect_state(tab: Tab, state: str) -> None:
    expect(tab.page.locator("[data-room]")).to_have_attribute("data-room", re.compile(f"^{state}$"))


class Friends:
    def __init__(self, rig: Rig, **config: Any) -> None:
        self.rig, self.site = rig, rig.site(**config)
        self.tabs: list[Tab] = []

    def device(
        self, name: str = "", clock_ahead: int = 0, home: Home | None = None, **options: Any
    ) -> BrowserContext:
        """`clock_ahead` is in seconds, and a page may add to it through `window.clockAhead`."""
        context = (home or self.rig).device(**{**DESKTOP, "locale": "en", **options})
        context.add_init_script(
            f"""{{
              const now = Date.now;
              window.clockAhead = {clock_ahead};
              Date.now = () => now() + 1000 * clockAhead;
            }}"""
        )
        if name:
            settings = json.dumps(SETTINGS.format.encode(Settings(name=name)))
            context.add_init_script(f"localStorage['shashki.settings'] ??= {settings}")
        return context

    def tab(self, device: BrowserContext | None = None) -> Tab:
        self.tabs.append(Tab((device or self.device()).new_page(), self.site))
        return self.tabs[-1]

    def invite(
        self,
        device: BrowserContext | None = None,
        choose: Callable[[Page], object] | None = None,
        query: str = "",
    ) -> None:
        """`choose` fills in the form's further choices."""
        self.inviter = self.tab(device or self.device("Aigerim")).open(f"#/play/friend{query}")
        if choose:
            self.inviter.page.click("summary")
            choose(self.inviter.page)
        self.inviter.page.click("#invite")
        self.link = self.inviter.page.input_value("#invitation")
        self.route = self.link.removeprefix(self.site)
        self.game = Game(self.inviter.position(links.read(self.link).invitation.variant))

    def join(self, device: BrowserContext | None = None, state: str = "direct") -> None:
        self.guest = self.tab(device or self.device("Борис", **PHONE)).open(self.route)
        self.expect_both(state)

    def reopened(self, tab: Tab) -> Tab:
        """Close a tab, and open the room in another of the same browser."""
        tab.page.close()
        return self.tab(tab.page.context).open(self.route)

    def expect_both(self, state: str) -> None:
        for tab in (self.inviter, self.guest):
            expect_state(tab, state)
            expect(tab.board).to_have_attribute("data-connected", "")

    def send(self, tab: Tab, move: str) -> None:
        """Make a move, once. It must stand on the mover's own board, so that no loss is hidden."""
        tab.play(move)
        self.note(move)
        tab.expect_position(self.game.position)

    def note(self, *moves: str) -> None:
        for move in moves:
            self.game.push(next(m for m in self.game.position.legal_moves if str(m) == move))

    def move_link(self, tab: Tab) -> str:
        """The route of the link that carries what the friend has not confirmed."""
        return tab.page.input_value("#move-link").removeprefix(self.site)

    def play(self, *moves: object) -> None:
        """Play on in a round where the inviter has White, checking both boards after each move."""
        for move in moves:
            self.send(self.guest if self.game.ply % 2 else self.inviter, str(move))
            for tab in (self.inviter, self.guest):
                tab.expect_position(self.game.position)

    def record(self, tab: Tab) -> RoomRecord:
        found = ROOMS.read("", tab.records()[ROOMS.prefix + links.read(self.link).invitation.room])
        assert isinstance(found, ActiveRoom)
        return found.record

    def expect_agreement(self) -> None:
        """Both boards and both stored logs hold exactly the moves that were played."""
        for tab in (self.inviter, self.guest):
            tab.expect_position(self.game.position)
            expect(tab.page.locator("#move-link")).to_have_count(0)
        first, second = self.record(self.inviter), self.record(self.guest)
        assert first.history == second.history
        assert first.state.round.game.moves == self.game.moves

    def close(self) -> None:
        for context in {tab.page.context for tab in self.tabs}:
            context.close()
