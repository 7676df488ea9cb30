"""Two players on one device."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from shashki.app.play.match import Match
from shashki.app.play.session import PlaySession
from shashki.rules import Color
from shashki.store.records.games.record import Mode
from shashki.store.records.room_rows import BROADCAST_KEY, has_any
from shashki.web.platform import bundles
from shashki.web.screens.play.match_panel import MatchPanel, open_session
from shashki.web.ui import words
from shashki.web.ui.controls import action_button
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Html
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit

if TYPE_CHECKING:
    from shashki.web.screens.watching.local_panel import LocalBroadcastPanel


async def open_screen(visit: Visit) -> Screen:
    screen = LocalScreen(visit, await open_session(visit, Mode.LOCAL, Match))
    visit.page.run(screen.resume_showing())
    return screen


class LocalScreen(Screen):
    def __init__(self, visit: Visit, session: PlaySession[Match]) -> None:
        super().__init__(visit)
        self._session = session
        self._game = self.add(GamePanel(visit, session, self._name))
        self._match = self.add(MatchPanel(visit, session, self._game.cursor))
        # Its code is not in the first download.
        self._broadcast: LocalBroadcastPanel | None = None
        self._loading = asyncio.Lock()

    def title(self) -> str:
        return words.mode(Mode.LOCAL)

    @property
    def in_game(self) -> bool:
        return self._session.in_game

    def view(self) -> Html:
        match, live = self._match, bool(self._broadcast and self._broadcast.is_live)
        label = _("On air") if live else _("Go live")
        actions = match.actions(), action_button(label, "i-eye", self._show_link, primary=live)
        return self._game.view(self.title(), state=match.status(), actions=actions)

    async def resume_showing(self) -> None:
        if "watch" in self.visit.query:
            await self._show_link(start=True)
        elif await has_any(self.visit.store, BROADCAST_KEY):
            await self._load_broadcast()

    async def _show_link(self, *, start: bool = False) -> None:
        await self._load_broadcast()
        if self._broadcast:
            await self._broadcast.show(start=start)
        else:
            self.page.tell(_("That needs a connection. Try again once you are online."))

    async def _load_broadcast(self) -> None:
        async with self._loading:
            with suppress(bundles.DownloadError):
                await bundles.load("watch-link")
                from shashki.web.screens.watching.local_panel import LocalBroadcastPanel

                if not (self._broadcast or self.page.left):
                    await (panel := LocalBroadcastPanel(self.visit, self._session)).load()
                    self._broadcast = self.add(panel)

    def _name(self, side: Color) -> str:
        return words.player(self._session.saved, side, self.settings.current.name)
