"""Messages above the screen: warnings that stay until dismissed, and brief confirmations."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from shashki.app.device.tips import INSTALL, KEEP_COPY, REAL_BROWSER
from shashki.app.routes import AppRoute
from shashki.store.core.backend import Trouble
from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon, link

_TOAST_SECONDS = 5


def _warnings() -> dict[str, str]:
    return {
        Trouble.REFUSED.name: _(
            "This browser does not let Shashki save. You can play on, but the game will be lost"
            " when you close this tab."
        ),
        Trouble.FULL.name: _(
            "The storage is full. To keep your play, free some space or make a backup in Games."
        ),
        Trouble.DAMAGED.name: _(
            "A saved record was damaged. It has been set aside: you can download it in Settings."
        ),
        Trouble.TOO_NEW.name: _(
            "Something here was saved by a newer version of Shashki. It is left untouched; update"
            " to open it."
        ),
        Trouble.FORKED.name: _(
            "This game was also changed in another tab or on another device. Both versions are"
            " kept, as two games."
        ),
        "data": _(
            "Part of the computer's knowledge could not be downloaded, so it plays less well for"
            " now. Check the connection."
        ),
        "crowded": _("Close the other Shashki tabs, then press Update again."),
        "error": _("Something went wrong. If the page does not respond, reload it."),
    }


class Notices:
    def __init__(self, changed: Callable[[], None], update: Callable[[], None]) -> None:
        self._changed, self._update = changed, update
        self._raised: dict[str, bool] = {}
        #: Draw the notices of bundles that load later.
        self.others: list[Callable[[], Child]] = []
        self.toast = ""
        self._toast_timer: asyncio.TimerHandle | None = None

    def warn(self, name: str, *, again: bool = False) -> None:
        """Show a warning; one that was dismissed stays so, unless `again`."""
        if again or name not in self._raised:
            self._raised[name] = True
            self._changed()

    def report(self, trouble: Trouble) -> None:
        self.warn(trouble.name)

    def saved(self) -> None:
        """Storage works again, so its warnings go, and will come anew if it fails."""
        for trouble in (Trouble.FULL, Trouble.REFUSED):
            if self._raised.pop(trouble.name, False):
                self._changed()

    def dismiss(self, name: str) -> None:
        self._raised[name] = False

    def update(self) -> None:
        self._update()

    def tell(self, text: str) -> None:
        if self._toast_timer:
            self._toast_timer.cancel()
        self.toast = text
        if text:
            self._toast_timer = asyncio.get_event_loop().call_later(_TOAST_SECONDS, self.tell, "")
        self._changed()

    def view(self, *, may_update: bool) -> Child:
        shown = [name for name, raised in self._raised.items() if raised]
        warnings = [
            self._notice(name, "i-triangle-alert", _warnings()[name])
            for name in shown
            if name in _warnings()
        ]
        offer = self._notice(
            "update",
            "i-download",
            _("A new version of Shashki is ready."),
            button(_("Update"), self.update, kind="primary"),
        )
        return (
            warnings,
            [view() for view in self.others],
            may_update and "update" in shown and offer,
            [self._tip(name) for name in (REAL_BROWSER, KEEP_COPY, INSTALL) if name in shown],
        )

    def _tip(self, name: str) -> Child:
        if name == KEEP_COPY:
            text = _("This browser may erase your games and progress if you stay away for a while.")
            step = link(_("Keep a copy"), AppRoute.DEVICES.address(), kind="primary")
            return self._notice(name, "i-info", text, step)
        if name == INSTALL:
            how = link(_("How"), AppRoute.SETTINGS.address(install=True), kind="primary")
            return self._notice(name, "i-download", _("You can install Shashki as an app."), how)
        text = _("This app's own browser may forget your games. Its menu has “Open in browser”.")
        return self._notice(name, "i-info", text)

    def _notice(self, name: str, image: str, text: str, step: Child = None) -> Child:
        close = icon_button(_("Close"), "i-x", self.dismiss, name)
        return h("div.notice", icon(image), h("p", text), step, close, data_notice=name)
