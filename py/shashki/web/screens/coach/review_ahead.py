"""Gives a game's idle time to its review, unless the tab is hidden or the battery is low."""

from __future__ import annotations

from contextlib import suppress

from js import navigator
from pyodide.ffi import JsException

from shashki.app.coach.review_ahead import ReviewAhead
from shashki.app.play.match import Activity, Match
from shashki.app.play.session import PlaySession
from shashki.web.platform import bundles
from shashki.web.ui.screen import Panel, Visit

_LOW_BATTERY = 0.25


async def _battery_allows() -> bool:
    """Only Chromium tells, and only a page that is allowed to ask."""
    try:
        battery = await navigator.getBattery()
    except (AttributeError, JsException):
        return True
    return bool(battery.charging or battery.level > _LOW_BATTERY)


async def _load_review_screen() -> None:
    """So that Analyse at the game's end waits for no download."""
    with suppress(bundles.DownloadError):
        await bundles.load("analysis")


class ReviewAheadPanel(Panel):
    def __init__(self, visit: Visit, session: PlaySession[Match]) -> None:
        super().__init__(visit)
        self._session = session
        self._ahead = ReviewAhead(visit.store, visit.worker, _battery_allows)
        session.listeners.append(self.drawn)
        self.page.run(_load_review_screen())

    def drawn(self) -> None:
        match = self._session.match
        waits = match.players_turn or bool(match.saved.ending)
        free = match.activity in (Activity.IDLE, Activity.DECLINED_DRAW)
        self._ahead.follow(match.saved, idle=waits and free and self.page.visible)

    def visibility_changed(self) -> None:
        self.drawn()

    def close(self) -> None:
        self._session.listeners.remove(self.drawn)
        self._ahead.stop()
