"""The Games screen."""

from __future__ import annotations

import asyncio
from urllib.parse import parse_qsl

from shashki.app.library.filters import filter_from
from shashki.app.library.listing import Listing
from shashki.app.routes import AppRoute
from shashki.store.records.game_collections import COLLECTIONS
from shashki.web.screens.library import words
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.screens.library.collections_panel import CollectionsPanel
from shashki.web.screens.library.import_panel import ImportPanel
from shashki.web.screens.library.list_panel import ListPanel
from shashki.web.screens.library.other_player import OtherPlayerPanel
from shashki.web.screens.library.reports import report
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> GamesScreen:
    """The address may hold a filter."""
    listing = Listing(visit.store, words.describer(visit.settings.current.name), visit.page.refresh)
    listing.narrow(filter_from(dict(parse_qsl(visit.memo)) if visit.memo else visit.query))
    await asyncio.gather(visit.maintenance.before_library(), visit.store[COLLECTIONS].load())
    # A search may have to wait for the catalogue, and the screen does not wait for that.
    if not listing.is_search:
        await listing.load()
        if not listing.rows and await visit.maintenance.check():
            await listing.load()
    return GamesScreen(visit, listing)


def _unlisted() -> str:
    return _(
        "Some older games are not listed yet, but they are safe and a backup holds them. Check the"
        " connection and the free space, then open Games again."
    )


class GamesScreen(Screen):
    def __init__(self, visit: Visit, listing: Listing) -> None:
        super().__init__(visit)
        self._active = active_transfer(visit)
        self._active.finished = lambda: self.page.run(listing.reload())
        self._list = self.add(ListPanel(visit, listing))
        self._collections = self.add(CollectionsPanel(visit, listing))
        self._other_player = self.add(OtherPlayerPanel(visit))
        self._import = self.add(ImportPanel(visit))
        if "backup" in visit.query:
            self.page.remember(visit.memo, AppRoute.GAMES.address())
            self._import.ask_backup()

    def title(self) -> str:
        return _("Games")

    @property
    def in_game(self) -> bool:
        return self._active.busy

    def view(self) -> Html:
        buttons = (
            self._import.import_button(),
            self._collections.view(),
            self._import.backup_button(),
        )
        return h(
            "div.library",
            h("div.library-head", h("h1", self.title()), buttons),
            self._other_player.question() or report(self.visit, self._other_player.outcome()),
            self.visit.maintenance.incomplete and h("p.refusal", _unlisted(), role="alert"),
            self._list.view(),
        )

    def close(self) -> None:
        self._active.finished = None
        self._active.clear()
