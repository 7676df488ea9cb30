"""Keeps the player's classes and online tournaments in step, while this tab is on show."""

from __future__ import annotations

import time
from collections.abc import Callable

from js import document, window

from shashki.app.classes.sessions import CLASS_SESSIONS
from shashki.app.club.service import ClubContext, ClubService
from shashki.app.stepper import Stepper
from shashki.app.tournaments.sessions import TOURNAMENT_SESSIONS
from shashki.channel.documents import SendingState
from shashki.channel.keys import ChannelCrypto
from shashki.store.core.store import Store
from shashki.web.platform import bundles, locks
from shashki.web.platform.channel_crypto import WebChannelCrypto, channel_services
from shashki.web.platform.listeners import Listeners
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page, Panel, Visit

#: Seconds that a hidden tab has for sending, and before config.json is asked for again.
_FAREWELL, _ASK_AGAIN = 20.0, 60.0
_running: dict[Store, ClubSync] = {}


def club_sync(store: Store, refresh: Callable[[], None]) -> ClubSync:
    """The tab's one, running."""
    _running[store] = _running.get(store) or ClubSync(store, refresh)
    return _running[store]


async def club_crypto(page: Page) -> ChannelCrypto | None:
    """None in a browser that has none, which the player is told."""
    if await locks.is_supported():
        return WebChannelCrypto(await bundles.load("channel"))
    page.tell(_("This needs a site that is served over HTTPS."))
    return None


class ClubSync:
    def __init__(self, store: Store, refresh: Callable[[], None]) -> None:
        self._store, self._refresh, self._stepper = store, refresh, Stepper(self._step)
        self._service: ClubService | None = None
        self._restart_at = self._hidden_at = 0.0
        self._drawn: object = None
        #: The id of the record that is on the screen.
        self.shown = ""
        self.is_possible = True
        self._listeners = Listeners()
        self._listeners.on(document, "visibilitychange", self._visibility_changed)
        self._listeners.on(window, "online", self._restart)
        self._stepper.start()

    @property
    def deliveries(self) -> dict[str, SendingState]:
        return self._service.deliveries if self._service else {}

    async def _step(self) -> bool:
        if time.monotonic() >= self._restart_at:
            await self._connect()
        if not (service := self._service):
            return self.is_possible
        await service.step(self.shown)
        if self._drawn != (state := (self.deliveries, service.records)):
            self._drawn = state
            self._refresh()
        sending = SendingState.SENDING in self.deliveries.values()
        if document.hidden and not (sending and time.monotonic() < self._hidden_at + _FAREWELL):
            service.close()
            return False
        return True

    async def _connect(self) -> None:
        self._restart_at = time.monotonic() + _ASK_AGAIN
        if self._service:
            self._service.close()
        try:
            self.is_possible = await locks.is_supported()
            if not self.is_possible:
                self._refresh()
                return
            relays, crypto = await channel_services()
        except bundles.DownloadError:
            return
        for url in relays.config.relays:
            relays.pool[url].health.network_changed()
        if relays.config.relays:
            self._restart_at = float("inf")
        context = ClubContext(self._store, relays, crypto, self._stepper.wake)
        self._service = ClubService(context, (CLASS_SESSIONS, TOURNAMENT_SESSIONS))

    def _visibility_changed(self, _event: object) -> None:
        if not document.hidden:
            self._restart(None)
        elif self._service:
            self._hidden_at = time.monotonic()
            self._service.hurry()
            self._stepper.wake()

    def _restart(self, _event: object) -> None:
        """The sockets may have died meanwhile, and config.json may have been out of reach."""
        self._restart_at = 0
        self._stepper.start()


class DeliveryWatch(Panel):
    """Keeps the session of the record on show running, and tells how far its news has got."""

    def __init__(self, visit: Visit, key: str) -> None:
        super().__init__(visit)
        self._sync, self._key = club_sync(visit.store, visit.page.refresh), key
        self._sync.shown = key

    @property
    def delivery(self) -> SendingState:
        waiting = SendingState.SENDING if self._sync.is_possible else SendingState.UNREACHABLE
        return self._sync.deliveries.get(self._key, waiting)
