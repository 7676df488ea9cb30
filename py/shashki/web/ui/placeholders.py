"""What stands in for a screen that is slow to open, or has failed to."""

from __future__ import annotations

from shashki.app.routes import AppRoute
from shashki.web.ui.controls import button
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import empty_state, link


class OpeningScreen(Screen):
    def title(self) -> str:
        return _("Updating your games…") if self.visit.maintenance.upgrade else _("Opening…")

    def view(self) -> Html:
        text, share = _("This page is on its way. The others can be used meanwhile."), None
        if upgrade := self.visit.maintenance.upgrade:
            text = _("This is done once, for the new version. If you leave, it goes on later.")
            share = upgrade.done / upgrade.total if upgrade.total else None
        bar = h("progress", value=share, aria_label=self.title(), id="opening")
        return empty_state("i-hourglass", self.title(), text, bar)


class UnopenedScreen(Screen):
    def __init__(self, visit: Visit, address: str, *, downloading: bool) -> None:
        super().__init__(visit)
        self._address, self._downloading = address, downloading

    def title(self) -> str:
        return _("This page did not open")

    def view(self) -> Html:
        if self._downloading:
            cause = _("A file could not be downloaded. Check the connection and try again.")
        else:
            cause = _("Something went wrong. If the page does not respond, reload it.")
        retry = button(_("Try again"), self.reopen, kind="primary")
        home = link(_("Play"), AppRoute.HOME.address())
        return empty_state("i-triangle-alert", self.title(), cause, retry, home)

    def reopen(self) -> None:
        # Not a reload, which offline and before the site is cached would close the whole app.
        self.page.go(self._address)
