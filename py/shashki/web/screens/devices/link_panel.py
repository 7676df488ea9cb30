"""The link that joins another device, or brings the player's data back into an empty browser."""

from __future__ import annotations

from typing import Any, Literal

from js import window

from shashki.app.devices.links import device_address
from shashki.app.devices.service import DeviceService
from shashki.store.core.backend import StorageError
from shashki.web.platform import bundles
from shashki.web.platform.device import this_browser
from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.link_row import link_row
from shashki.web.ui.qr_code import qr_code
from shashki.web.ui.saving import OutgoingFile, save_file
from shashki.web.ui.screen import Panel, Visit

LinkUse = Literal["device", "recovery"]


def _recovery_words() -> str:
    return _(
        "Open this link in an empty browser to bring back your games and progress, for as long as"
        " a relay has kept them. No relay promises that. Imported collections and reviews do not"
        " come back this way."
    )


def _warning() -> str:
    return _("Whoever has this link can read and change your games. Keep it to yourself.")


class DeviceLinkPanel(Panel):
    """`script` is that of a bundle which exports qr.js."""

    def __init__(self, visit: Visit, service: DeviceService, script: Any) -> None:
        super().__init__(visit)
        self._service, self._script = service, script
        self._use: LinkUse | None = None
        self._code: tuple[str, Child] = "", None

    def buttons(self, *, linked: bool) -> Child:
        kind = "" if linked else "primary"
        recovery = _("Recovery link") if linked else _("Keep a recovery copy")
        return h(
            "div.row",
            button(
                _("Link a device"),
                self.show,
                "device",
                kind=kind,
                image="i-qr-code",
                id="link-device",
            ),
            button(recovery, self.show, "recovery", image="i-life-buoy"),
        )

    def view(self) -> Child:
        if not (self._use and (address := self._address)):
            return None
        if self._code[0] != address:
            self._code = address, qr_code(self._script, address)
        title, more = _("Link a device"), None
        text = _("Scan this with the other device's camera, or open the link there.")
        if self._use == "recovery":
            title, text = _("Recovery link"), _recovery_words()
            more = (
                button(_("Save as a file"), self._save, image="i-download"),
                button(_("Print"), self._print, image="i-printer"),
            )
        return h(
            "section.sheet.device-link",
            h("div.device-row", h("h2", title), icon_button(_("Close"), "i-x", self.hide)),
            h("p", text),
            self._code[1],
            h("div.sync-state", h("div.message.warning", h("p", _warning()))),
            link_row(self.page, address, "device-link", title, more),
            h("p.printed-link", address),
        )

    async def show(self, use: LinkUse) -> None:
        try:
            await self._service.link(this_browser().name)
        except StorageError as error:
            self.visit.store.failed(error)
        self._use = use

    def hide(self) -> None:
        self._use = None

    @property
    def _address(self) -> str:
        sync = self._service.sync
        if not sync or sync.members.link.cut_off or sync.leaving:
            return ""
        return bundles.absolute(device_address(sync.members.link, self.settings.current.name))

    def _save(self) -> None:
        text = "\r\n\r\n".join((_recovery_words(), self._address, _warning()))
        save_file(
            self.page, OutgoingFile("shashki-recovery.txt", "text/plain", f"\ufeff{text}\r\n")
        )

    def _print(self) -> None:
        window.print()
