"""Advice on keeping one's games safe. Each tip is given once."""

from __future__ import annotations

from shashki.app.device.browser import Browser
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.games.kind import game_rows
from shashki.store.records.games.row import PLAYED
from shashki.store.records.tips import TIPS, TipShown

REAL_BROWSER, INSTALL = "real-browser", "install"


async def next_tip(
    store: Store, browser: Browser, *, at_home: bool, installable: bool
) -> str | None:
    """Installing is offered only between games, to someone who has played one to its end."""
    tip = REAL_BROWSER if browser.in_app else INSTALL
    may_install = at_home and (installable or browser.ios) and not browser.installed
    if not (browser.in_app or may_install) or await store[TIPS].get(tip):
        return None
    if tip == INSTALL and not await _has_finished_a_game(store):
        return None
    store[TIPS].put(tip, TipShown(now()))
    return tip


async def _has_finished_a_game(store: Store) -> bool:
    async for row in game_rows(store, PLAYED):
        if row.result != "*":
            return True
    return False
