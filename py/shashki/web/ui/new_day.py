"""Tells a screen that is left open that the date has changed."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

from shashki.learn.standing import DAY, start_of_day, today
from shashki.store.core.ids import now
from shashki.web.ui.screen import Panel, Visit

#: A timer stands still while the device sleeps, so none is set for long.
_LONGEST_WAIT = 30


class NewDay(Panel):
    """At midnight the screen is drawn again, after `renew` if there is one."""

    def __init__(self, visit: Visit, renew: Callable[[], Awaitable[object]] | None = None) -> None:
        super().__init__(visit)
        self._renew, self._day = renew, today()
        self._timer: asyncio.TimerHandle | None = None
        self._check()

    def visibility_changed(self) -> None:
        self._check()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _check(self) -> None:
        self.close()
        if self.page.left:
            return
        if self._day != today():
            self._day = today()
            self.page.run(self._renew() if self._renew else asyncio.sleep(0))
        seconds = min((start_of_day(now()) + DAY - now()) / 1000, _LONGEST_WAIT)
        self._timer = asyncio.get_event_loop().call_later(seconds, self._check)
