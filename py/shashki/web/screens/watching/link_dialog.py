"""The dialog of a watch link, for a room and for a game on one device."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from shashki.app.watching.links import WatchLink, watch_address
from shashki.web.platform import bundles
from shashki.web.ui.controls import button
from shashki.web.ui.dialogs import close_button, dialog
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.link_row import link_row
from shashki.web.ui.qr_code import qr_code
from shashki.web.ui.screen import Page


class WatchLinkDialog:
    """`script` is that of a bundle which exports qr.js."""

    def __init__(
        self, page: Page, script: Any, start: Callable[[], object], stop: Callable[[], object]
    ) -> None:
        self._page, self._script, self._start, self._stop = page, script, start, stop
        self._code: tuple[str, Child] = "", None

    def view(self, link: WatchLink | None, note: str, *more: Child, reachable: bool) -> Html:
        """`note` says what is special to this kind of game."""
        about = h(
            "p", _("Whoever has the link sees the board, the clocks and the names."), " ", note
        )
        if not link:
            make = button(_("Make the link"), self._start, kind="primary", autofocus=True)
            relays = _("The game travels sealed through public servers, which see your IP address.")
            buttons = close_button(_("Cancel")), make
            return dialog(_("Watch link"), about, h("p.hint", relays), buttons=buttons)
        address = bundles.absolute(watch_address([link]))
        if address != self._code[0]:
            self._code = address, qr_code(self._script, address)
        stop = not link.is_arranged and button(_("Stop showing"), self._stop, image="i-eye-off")
        cut = _("No relay answers, so watchers get no moves just now.")
        return dialog(
            _("Watch link"),
            about,
            not reachable and h("div.message.warning", h("p", cut), role="status"),
            link_row(self._page, address, "watch-link", _("Watch link")),
            more,
            self._code[1],
            stop,
        )
