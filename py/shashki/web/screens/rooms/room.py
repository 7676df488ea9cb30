"""A room: the board, and all that two players far apart can do at it."""

from __future__ import annotations

import asyncio
import json
import math
import time
from dataclasses import replace
from typing import Any

from js import document

from shashki.app.rooms.links import RoomLink
from shashki.app.rooms.rounds import as_game
from shashki.app.rooms.status import Status, why_no_board
from shashki.room.acts import UNSEATED, Act, Role, Verb, clean_name
from shashki.room.admission import check_number
from shashki.room.letter import Letter
from shashki.room.reading import Receipt
from shashki.room.record import Delivery
from shashki.room.state import Request
from shashki.rules import Color, Move
from shashki.store.core.ids import now
from shashki.store.records.games.record import GameRecord, Mode
from shashki.web.board.view import View
from shashki.web.screens.rooms import dialogs, panels, sentences
from shashki.web.screens.rooms.lifecycle import RoomLifecycle
from shashki.web.screens.rooms.outside import outside
from shashki.web.screens.rooms.seat_actions import SeatActions
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit

_LONGEST_ENTRY = 5


class RoomScreen(SeatActions):
    def __init__(self, visit: Visit, script: Any, lifecycle: RoomLifecycle) -> None:
        super().__init__(visit, script, lifecycle)
        self._saved = self._current_game()
        #: The player's move, from the tap until the session has stored it.
        self._moving: Move | None = None
        self._entered = self._replayed = self._was_hidden = False
        #: A tap on the board does not take the focus from the name's field.
        self._typed_name = ""
        self._shown: object = None
        self._was_wanted: object = None

    async def enter(self, link: RoomLink, *, anew: bool) -> None:
        """Take in what the link carries, before the first drawing. `anew` unless on a reload."""
        done = asyncio.Event()

        async def take() -> None:
            session = self.session
            try:
                # A link that moves a seat is not signed, and has served in entering the room.
                if link.letter and link.letter.signature:
                    self._explain(link.letter, await session.open_link(link.letter))
                if anew and session.record.state.left.get(session.record.role) == UNSEATED:
                    await session.act(Act(Verb.BACK), session.record.state.round)
                await self._stepped()
            finally:
                done.set()

        self.lifecycle.attach(self._stepped)
        self.lifecycle.connection.do(take)
        # Another tab may take the seat meanwhile, and then nothing more is done here.
        await asyncio.wait([asyncio.ensure_future(done.wait())], timeout=_LONGEST_ENTRY)
        self._entered = True
        if link.offer:
            self.answer_offer(link.offer)

    @property
    def saved(self) -> GameRecord:
        return self._saved

    @property
    def may_move(self) -> bool:
        return self.session.record.my_move and not self._moving

    @property
    def may_premove(self) -> bool:
        """A premove is not stored, so it is offered only while the reply may come at any moment."""
        return self.session.connected

    def title(self) -> str:
        if why := self._why_outside:
            return sentences.state(why)[0]
        if request := self._question:
            return sentences.friend_asks(request.wish)
        waited_for = self.may_move and self.session.record.friend
        return _("Your move") if waited_for else words.mode(Mode.FRIEND)

    def name(self, side: Color) -> str:
        record = self.session.record
        if side is self.saved.player:
            return self._own_name or _("You")
        return record.friend_name or _("Friend")

    def beside_name(self, side: Color) -> Child:
        typed = None if self._own_name else self._typed_name
        return panels.beside(self.session, self._role(side), typed)

    def seconds_left(self, side: Color) -> float | None:
        return self.session.seconds_left(self._role(side))

    def view(self) -> Html:
        if not (why := self._why_outside):
            return h("div.room", super().view(), data_room=self.session.status.value)
        record, more = self.session.record, list[Child]()
        if why is Status.ASKING:
            number = _("They will be asked for this number: {number}")
            more.append(
                h("strong", number.format(number=check_number(self.session.seat.keys.public)))
            )
        if why in (Status.ASKING, Status.JOINING, Status.LEFT) and record.needs_carrying:
            told = why is not Status.LEFT or (record.friend and record.delivery is Delivery.SAVED)
            delivery = h("p.hint", sentences.delivery(record.delivery, move=False))
            more.append(bool(told) and (delivery, panels.move_link(record, self.sharing)))
        if why is Status.FULL and record.moved_last:
            more.append(
                h("p", _("Somebody else opened the link too, so your move does not count."))
            )
        return outside(why, panels.storage_warning(self.session), more, role=record.role)

    def board_view(self) -> View:
        """The player's own move is drawn at once, though it is not stored yet."""
        view, move = super().board_view(), self._moving
        if move and move in view.position.legal_moves and not self.cursor.is_back(self.saved.game):
            return replace(view, position=view.position.play(move), last=move)
        return view

    def request(self) -> Child:
        session, record = self.session, self.session.record
        if record.petitions:
            asked = panels.seat_question(record.petitions[0], friend_here=session.connected)
            return panels.storage_warning(session), asked
        if request := self._question:
            news = panels.storage_warning(session), panels.result(self.saved)
            question = panels.question(request, my_move=record.my_move)
            return news, question, panels.move_link(record, self.sharing)
        return None

    def game_status(self) -> Child:
        fault = self.lifecycle.site.fault
        state = panels.room_status(self.session, self.saved, self.sharing, fault)
        return panels.storage_warning(self.session), state

    def actions(self) -> Child:
        return panels.room_actions(self.session, can_share=self.script.canShare())

    def drawn(self) -> None:
        if self._why_outside:
            return
        super().drawn()
        game = self.saved.game
        self.board.mark_accepted(game.position, connected=self.session.connected)
        if not self._replayed and game.ply and game.position.turn is self.saved.player:
            self.board.replay(game.positions[-2])
        self._replayed = True

    def seen(self, *, visible: bool) -> None:
        if visible and self._was_hidden:
            self.lifecycle.connection.do(self.session.wake)
        self._was_hidden = not visible

    def close(self) -> None:
        self.lifecycle.detach(self._stepped)
        super().close()

    def play(self, move: Move) -> None:
        self._moving = move
        self._act(Act(Verb.MOVE, str(move)))

    def on_ask(self, wish: str) -> None:
        self._act(Act(Verb.ASK, wish))

    def on_accept(self, number: str) -> None:
        self._act(Act(Verb.ACCEPT, number))

    def on_decline(self, number: str) -> None:
        self._act(Act(Verb.DECLINE, number))

    def on_withdraw(self, number: str) -> None:
        self._act(Act(Verb.WITHDRAW, number))

    def on_ask_round(self, _value: str) -> None:
        self.dialog = dialogs.new_round

    def on_ask_resign(self, _value: str) -> None:
        number = self.session.record.state.round.number

        def while_it_stands() -> Html | None:
            played = self.session.record.state.round
            return dialogs.resign() if played.number == number and not played.over else None

        self.dialog = while_it_stands

    def on_resign(self, _value: str) -> None:
        self._act(Act(Verb.RESIGN))

    def on_show_phrases(self, _value: str) -> None:
        self.dialog = dialogs.phrases

    def on_say(self, phrase: str) -> None:
        self._act(Act(Verb.SAY, phrase))

    def on_name(self, name: str) -> None:
        self.settings.update(name=clean_name(name))
        self._typed_name = ""

    def on_name_typed(self, name: str) -> None:
        self._typed_name = name

    def on_name_form(self, form: str) -> None:
        self.on_name(json.loads(form)["name"])

    def on_ask_leave(self, _value: str) -> None:
        self.dialog = dialogs.leave

    def on_leave(self, _value: str) -> None:
        self._act(Act(Verb.LEAVE, UNSEATED if self.session.record.provisional else ""))

    def on_come_back(self, _value: str) -> None:
        self._act(Act(Verb.BACK))

    @property
    def _own_name(self) -> str:
        record = self.session.record
        return clean_name(self.settings.current.name) or record.state.names.get(record.role, "")

    @property
    def _why_outside(self) -> Status | None:
        expired = Status.EXPIRED if self.lifecycle.stored_room.expired else None
        return self.lifecycle.ended or expired or why_no_board(self.session.record)

    @property
    def _question(self) -> Request | None:
        record, request = self.session.record, self.session.record.state.request
        return request if request and request.by is not record.role else None

    def _role(self, side: Color) -> Role:
        played = self.session.record.state.round
        return played.white if side is Color.WHITE else played.white.other

    def _current_game(self) -> GameRecord:
        record = self.session.record
        return as_game(record.state.round, record, self._own_name, now())

    def _explain(self, letter: Letter, receipt: Receipt | None) -> None:
        record = self.session.record
        if self._why_outside:
            return
        overtaken = letter.length < len(record.friend_log) or (
            record.last_act and record.last_act[0] >= letter.seen and not record.my_move
        )
        if receipt is Receipt.OWN and letter.to:
            self.page.tell(_("That link was made here. It is for your friend."))
        elif receipt is Receipt.OLD and letter.to and overtaken:
            self.page.tell(_("That is an older link. Here is the game as it stands."))
        elif receipt in (Receipt.GAP, Receipt.DIFFERENT, Receipt.STRANGER):
            claims = bool(letter.claim)
            self.dialog = lambda: dialogs.unusable_link(receipt, record.role, claims_seat=claims)

    def _act(self, act: Act) -> None:
        async def perform() -> None:
            repeated = self.session.record.last_act
            if not await self.session.act(act, meant_for) and not (repeated and repeated[1] == act):
                self.answer(lambda: _("Your friend was a moment quicker, so that did not count."))
            self._shown = None
            if act.verb is Verb.MOVE:
                self._saved, self._moving = self._current_game(), None

        if self._typed_name:
            self.on_name(self._typed_name)
        self.dialog, meant_for = None, self.session.record.state.round
        self.cursor.follow()
        self.lifecycle.connection.do(perform)

    async def _stepped(self) -> None:
        session, lifecycle = self.session, self.lifecycle
        if lifecycle.closed and not lifecycle.ended:
            self.on_reenter("")
        if not lifecycle.closed:
            await self._give_name()
            await self.sharing.update(session.seat, time.monotonic(), connected=session.connected)
        clocks = [math.ceil(session.seconds_left(role) or 0) for role in Role]
        flags = session.status, session.unsaved, self._why_outside
        shown = session.record, flags, clocks, self.sharing.move, self.sharing.invitation
        if shown != self._shown:
            self._shown = shown
            self._changed()

    async def _give_name(self) -> None:
        session, act = self.session, Act(Verb.NAME, self._own_name)
        record = session.record
        new = act.detail != record.state.names.get(record.role, "")
        if new and not (self._why_outside or session.unsaved) and record.allows(act):
            await session.change(record.with_act(act))

    def _changed(self) -> None:
        session, before = self.session, self._saved
        self._saved = self._current_game()
        if self.lifecycle.ended or (self.swapping and session.status is Status.DIRECT):
            self.dialog = self.swap = None
        moved = self.saved.game.ply == before.game.ply + 1
        if not moved and self.saved.moves != before.moves:
            self.cursor.follow()
        record = session.record
        wanted = self._question or record.petitions or (record.friend and record.my_move)
        newly_wanted = self._entered and wanted and wanted != self._was_wanted
        if self._entered and self.saved.ending and not before.ending:
            self.sound("end")
        # The board sounds each move; that is call enough for a player who is looking at it.
        elif newly_wanted and not (moved and document.hasFocus()):
            self.sound("attention")
        self._was_wanted = wanted
        self.page.refresh()
