"""Advice on keeping one's games safe. Each tip is given once."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

from shashki.app.device.browser import Browser
from shashki.store.core.backend import StorageError
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.device_link import is_linked
from shashki.store.records.games.kind import game_rows
from shashki.store.records.games.row import PLAYED
from shashki.store.records.tips import TIPS, TipShown

REAL_BROWSER, KEEP_COPY, INSTALL = "real-browser", "keep-copy", "install"
_WORTH_KEEPING = ("progress/", "sets/", "repertoire/", "games/a", "games/i")


async def next_tip(
    store: Store, browser: Browser, *, at_home: bool, installable: bool
) -> str | None:
    """The last two are given only between games, to someone who has something to lose."""
    due = {
        REAL_BROWSER: browser.in_app,
        KEEP_COPY: at_home and browser.forgets and not await is_linked(store),
        INSTALL: at_home
        and (installable or browser.ios)
        and not (browser.installed or browser.in_app),
    }
    for tip in filter(due.get, due):
        if not await store[TIPS].get(tip) and await _applies(tip, store):
            store[TIPS].put(tip, TipShown(now()))
            return tip
    return None


@cache
def is_first_visit(store: Store) -> bool:
    """True until the page on which it was first asked is closed."""
    key = f"shashki.{TIPS.prefix}welcome"
    with suppress(StorageError):
        if store.local.get(key):
            return False
        store.local.set(key, TIPS.format.encode(TipShown(now())))
    return True


async def _applies(tip: str, store: Store) -> bool:
    if tip == REAL_BROWSER:
        return True
    async for row in game_rows(store, PLAYED):
        if row.result != "*":
            return True
    with suppress(StorageError):
        for prefix in _WORTH_KEEPING if tip == KEEP_COPY else ():
            if await store.backend.keys(prefix, limit=1):
                return True
    return False
