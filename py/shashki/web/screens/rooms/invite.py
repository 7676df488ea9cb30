"""The way into rooms: invite a friend, or open a friend's invitation."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from shashki.app.rooms import links
from shashki.app.rooms.status import Status
from shashki.room.acts import Role
from shashki.room.invitation import DamagedInvitationError, NewerInvitationError
from shashki.room.terms import Terms
from shashki.rules import Color, Position
from shashki.store.core.backend import StorageError
from shashki.store.records.games.record import Mode
from shashki.store.records.room_rows import RoomRow, open_rooms
from shashki.store.records.settings import LONGEST_NAME
from shashki.store.records.setup import Setup
from shashki.web.platform import bundles
from shashki.web.screens.play.setup_form import SetupForm
from shashki.web.screens.rooms import sentences
from shashki.web.screens.rooms.cards import RoomCards
from shashki.web.screens.rooms.key_store import room_store
from shashki.web.screens.rooms.outside import OutsideScreen
from shashki.web.screens.rooms.qr import Reader
from shashki.web.ui import words
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, field, link

#: The choices as they were last left, for a player who comes back with a starting position.
_draft: list[Setup] = []


async def open_screen(visit: Visit) -> Screen:
    script = await bundles.load("rooms")
    if not script.supported():
        return OutsideScreen(visit, Status.UNSUPPORTED)
    return InviteScreen(visit, script, await open_rooms(visit.store))


class InviteScreen(Screen):
    def __init__(self, visit: Visit, script: Any, rooms: list[RoomRow]) -> None:
        super().__init__(visit)
        self._room_store, self._rooms = room_store(visit, script), RoomCards(visit, rooms)
        start, self.dialog = position_in(visit.query)
        # Only the rules are remembered, so that one tap makes the usual room.
        last = self.settings.current.setup(Mode.FRIEND)
        setup = _draft.pop() if start and _draft else Setup(last.variant, last.draws)
        if start and start == Position.start(start.variant):
            setup, start = replace(setup, variant=start.variant), None
        self._form = SetupForm(Mode.FRIEND, setup, start)
        if start and setup.side != Setup.side:
            self._form.setup = setup
        # Choices that differ from the usual room are never hidden.
        self._unusual = bool(start) or setup != Setup()
        self._reader = Reader(self.page, script)
        self._inviting = self._unstored = False

    def title(self) -> str:
        return words.mode(Mode.FRIEND)

    def view(self) -> Html:
        form, name = self._form, self.settings.current.name
        entry = h(
            "input", value=name, maxlength=LONGEST_NAME, autocomplete="nickname", data_input="name"
        )
        pause = bool(form.setup.clock) and h(
            "p.hint", _("Clocks run only while you are both in the room.")
        )
        choices = h(
            "details",
            h("summary", _("Colour, clock and more")),
            h("div.stack", form.colour(), form.clock(), pause, form.rules(), self._start()),
            open=self._unusual,
        )
        playable = not form.start or bool(form.start.legal_moves)
        invite = h(
            "section.sheet",
            h("p", _("Send one link, and play now or a move a day. Your friend needs no account.")),
            field(_("Your name"), entry),
            choices,
            button(
                *(_("Invite a friend"), "invite"),
                kind="primary",
                image="i-send",
                id="invite",
                disabled=not playable,
            ),
            not playable and h("p.complaint", _("The side to move has no move in this position.")),
            self._unstored and h("p.complaint", _why(Status.NO_STORAGE), role="alert"),
            h("p.hint", _("Moves travel sealed through public servers, which cannot read them.")),
        )
        join = h("section.sheet", self._reader.view(_("Got a link? Paste it here"), _("Open")))
        rooms = [self._rooms.view(needing_me=needing) for needing in (True, False)]
        board = h("div.home-board", diagram(form.start or Position.start(form.setup.variant)))
        return h("div.home", board, h("div.stack", h("h1", self.title()), invite, rooms, join))

    def seen(self, *, visible: bool) -> None:
        self._rooms.seen(visible=visible)

    def close(self) -> None:
        self._rooms.close()
        _draft[:] = [] if self._inviting else [self._form.setup]

    def on_name(self, name: str) -> None:
        self.settings.update(name=name.strip()[:LONGEST_NAME])

    async def on_invite(self, _value: str) -> None:
        if self._inviting:
            return
        self._inviting, setup, start = True, self._form.setup, self._form.start
        if not start:
            self.settings.keep_setup(Mode.FRIEND, setup)
        white = Role.INVITER if setup.draw_side() is Color.WHITE else Role.GUEST
        terms = Terms(white, setup.clock, 0 if start else setup.odds, start)
        try:
            variant = start.variant if start else setup.variant
            invitation = await self._room_store.create(variant, setup.draws, terms)
            self.page.go(links.RoomLink(invitation).route)
        except StorageError:
            self._inviting, self._unstored = False, True

    def on_pasted(self, form: str) -> None:
        self._open(json.loads(form)["text"])

    async def on_scan(self, _value: str) -> None:
        if text := await self._reader.scan():
            self._open(text)

    def _start(self) -> Child:
        if not (start := self._form.start):
            address = f"#/analysis/edit?variant={self._form.setup.variant.name}&friend"
            return link(_("Set up a starting position"), address, image="i-pencil")
        facts = words.variant(start.variant), " · ", words.to_move(start.turn)
        usual = link(_("Use the usual start"), "#/play/friend")
        return h("div.chosen-start", diagram(start), h("div.stack", h("p", facts), usual))

    def _open(self, text: str) -> None:
        try:
            self.page.go(links.read(text).route)
        except DamagedInvitationError:
            self._reader.complaint = _why(Status.LINK_DAMAGED)
        except NewerInvitationError:
            self._reader.complaint = _why(Status.LINK_TOO_NEW)


def _why(status: Status) -> str:
    return ". ".join(sentences.state(status))
