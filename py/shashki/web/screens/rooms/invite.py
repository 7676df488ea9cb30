"""The way into rooms: invite a friend, or open a friend's invitation."""

from __future__ import annotations

import json
from typing import Any

from shashki.app.rooms import links
from shashki.app.rooms.status import Status
from shashki.room.invitation import DamagedInvitationError, NewerInvitationError
from shashki.store.backend import StorageError
from shashki.store.game import Mode
from shashki.store.room_rows import RoomRow
from shashki.web.platform import bundles
from shashki.web.screens.play.room_cards import room_card, rooms_to_list
from shashki.web.screens.play.setup_form import SetupForm, rules_fields
from shashki.web.screens.rooms import sentences
from shashki.web.screens.rooms.key_store import room_store
from shashki.web.screens.rooms.outside import OutsideScreen
from shashki.web.screens.rooms.qr import Reader
from shashki.web.ui import words
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button


async def open_screen(visit: Visit) -> Screen:
    script = await bundles.load("rooms")
    if not script.supported():
        return OutsideScreen(visit, Status.UNSUPPORTED)
    return InviteScreen(visit, script, await rooms_to_list(visit))


class InviteScreen(Screen):
    def __init__(self, visit: Visit, script: Any, rooms: list[RoomRow]) -> None:
        super().__init__(visit)
        self._room_store, self._rooms = room_store(visit, script), rooms
        self._form = SetupForm(Mode.FRIEND, self.settings.current.setup(Mode.FRIEND))
        self._reader = Reader(self.page, script)
        self._inviting = self._unstored = False

    def title(self) -> str:
        return words.mode(Mode.FRIEND)

    def view(self) -> Html:
        invite = h(
            "section.sheet",
            h("p", _("Make a private board and send one link. Your friend needs no account.")),
            rules_fields(self._form.setup),
            button(_("Invite a friend"), "invite", kind="primary", image="i-send", id="invite"),
            self._unstored and h("p.complaint", _why(Status.NO_STORAGE), role="alert"),
            h(
                "p.hint",
                _("The two devices meet through public relays, which cannot read moves or names."),
            ),
        )
        join = h(
            "section.sheet", self._reader.view(_("Got an invitation? Paste it here"), _("Open"))
        )
        return h("div.page", h("h1", self.title()), invite, map(room_card, self._rooms), join)

    def on_setup(self, choice: str) -> None:
        self._form.change(choice)

    async def on_invite(self, _value: str) -> None:
        if self._inviting:
            return
        self._inviting, setup = True, self._form.setup
        self.settings.keep_setup(Mode.FRIEND, setup)
        try:
            self.page.go(links.route(await self._room_store.create(setup.variant, setup.draws)))
        except StorageError:
            self._inviting, self._unstored = False, True

    def on_pasted(self, form: str) -> None:
        self._open(json.loads(form)["text"])

    async def on_scan(self, _value: str) -> None:
        if text := await self._reader.scan():
            self._open(text)

    def _open(self, text: str) -> None:
        try:
            self.page.go(links.route(*links.read(text)))
        except DamagedInvitationError:
            self._reader.complaint = _why(Status.LINK_DAMAGED)
        except NewerInvitationError:
            self._reader.complaint = _why(Status.LINK_TOO_NEW)


def _why(status: Status) -> str:
    return ". ".join(sentences.state(status))
