"""A room's watch link, and the word to both players that the game is shown."""

from __future__ import annotations

from typing import Any

from shashki.app.rooms.controller import RoomController
from shashki.web.screens.watching.link_dialog import WatchLinkDialog
from shashki.web.ui.controls import button
from shashki.web.ui.html import Html
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit


class WatchPanel(Panel):
    def __init__(self, visit: Visit, room: RoomController, script: Any) -> None:
        super().__init__(visit)
        self._room = room
        self._dialog = WatchLinkDialog(self.page, script, room.start_showing, room.stop_showing)

    def menu_item(self) -> Html:
        return button(_("Watch link"), self.show, image="i-eye")

    def note(self) -> str:
        record, link = self._room.record, self._room.broadcast.link
        if record.role.other in record.state.broadcasting:
            return _("Your friend has made a link to watch this game.")
        if link and not (link.is_arranged and record.state.earlier):
            return _("Others can watch this game.")
        return ""

    def show(self) -> None:
        self.page.dialog = self._view

    def _view(self) -> Html:
        broadcast = self._room.broadcast
        note = _("It gives no seat, and your friend is told.")
        return self._dialog.view(broadcast.link, note, reachable=not broadcast.is_cut_off)
