"""All that a player can do in an open room, and what its screen needs to know."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

from shashki.app.rooms.links import RoomLink
from shashki.app.rooms.open_room import OpenRoom
from shashki.app.rooms.rounds import as_game
from shashki.app.rooms.sharing import Sharing
from shashki.app.rooms.status import Status, why_no_board
from shashki.room import admission
from shashki.room.acts import UNSEATED, Act, RequestKind, Role, Verb, clean_name
from shashki.room.invitation import TICKET_BYTES
from shashki.room.reading import ReadResult
from shashki.room.record import RoomRecord
from shashki.room.state import Request
from shashki.room.update import SignedUpdate
from shashki.rules import Color, Move
from shashki.store.core.ids import now
from shashki.store.records.games.record import GameRecord
from shashki.store.records.settings import LiveSettings

#: Seconds that entering may take, and that the relays have to hear of a withdrawn request.
_LONGEST_ENTRY, _LONGEST_FAREWELL = 5, 4


class RoomNews(Enum):
    """What the screen does beside drawing again."""

    #: The player has just acted.
    ACTED = auto()
    #: The player is wanted: for a move after the friend's, or for anything else.
    YOUR_TURN = auto()
    ATTENTION = auto()
    GAME_OVER = auto()
    #: The moves have changed other than by one more: a take-back or a new round.
    REWOUND = auto()
    #: The player's act crossed one of the friend's, and was not made.
    TOO_LATE = auto()
    #: Another tab has written the record, so the room must be entered again.
    STALE = auto()


class RoomListener(Protocol):
    def __call__(self, *news: RoomNews) -> None:
        """Something on the screen has changed."""


class RoomController:
    """One screen's time in a room, from `enter` to `close`."""

    def __init__(self, room: OpenRoom, settings: LiveSettings, changed: RoomListener) -> None:
        self._room, self._settings, self._changed = room, settings, changed
        self.session, self.sharing = room.session, Sharing()
        self.broadcast, self.origin = room.broadcast, room.stored.origin
        self.saved = self._current_game()
        #: The player's move, from the tap until it is stored.
        self.moving: Move | None = None
        #: Anything else whose change should redraw the screen.
        self.watched: Callable[[], object] = lambda: None
        #: A name in its field. A tap on the board does not take the focus from there.
        self.typed_name = ""
        self._entered = False
        self._shown: object = None
        self._was_wanted: object = None

    @property
    def record(self) -> RoomRecord:
        return self.session.record

    @property
    def address(self) -> str:
        return self._room.address

    @property
    def own_name(self) -> str:
        return clean_name(self._settings.current.name) or self.record.state.names.get(
            self.record.role, ""
        )

    @property
    def why_no_board(self) -> Status | None:
        expired = Status.EXPIRED if self._room.stored.expired else None
        behind = Status.BEHIND if self.session.behind else None
        return self._room.ended or expired or why_no_board(self.record) or behind

    @property
    def question(self) -> Request | None:
        """The friend's request that waits for an answer."""
        request = self.record.state.request
        return request if request and request.by is not self.record.role else None

    @property
    def may_move(self) -> bool:
        return self.record.my_move and not self.moving

    @property
    def may_premove(self) -> bool:
        """A premove is not stored, so it is offered only while the reply may come at any moment."""
        return self.session.connected

    def seconds_left(self, side: Color) -> float | None:
        return self.session.seconds_left(self.role(side))

    def role(self, side: Color) -> Role:
        white = self.record.state.round.white
        return white if side is Color.WHITE else white.other

    async def enter(self, link: RoomLink, *, anew: bool) -> ReadResult | None:
        """Take in what the link carries. `anew` unless on a reload.

        The result is given only where the player should be told of it.
        """
        results: list[ReadResult | None] = []

        async def take() -> None:
            session, result = self.session, None
            # A link that moves a seat is not signed, and has served in entering the room.
            if (update := link.update) and update.signature:
                result = self._worth_telling(update, await session.open_link(update))
            if anew and self.record.state.left.get(self.record.role) == UNSEATED:
                await session.act(Act(Verb.BACK), self.record.state.round)
            results.append(result)

        self._room.attach(self._stepped)
        self._room.do(take)
        await self._room.wait_until(lambda: results, _LONGEST_ENTRY)
        self._entered = True
        return next(iter(results), None)

    def close(self) -> None:
        self._room.detach(self._stepped)

    def close_room(self) -> None:
        """So that the next entry reads storage and takes the seat anew."""
        self._room.close()

    def wake(self) -> None:
        self._room.do(self.session.wake)

    def set_name(self, name: str) -> None:
        self._settings.update(name=clean_name(name))
        self.typed_name = ""

    def play(self, move: Move) -> None:
        self.moving = move
        self.act(Verb.MOVE, str(move))

    def ask(self, kind: RequestKind) -> None:
        self.act(Verb.ASK, kind.value)

    @property
    def leaving_resigns(self) -> bool:
        return Act(Verb.RESIGN) in self.session.leaving_acts

    def leave(self) -> None:
        for act in self.session.leaving_acts:
            self.act(act.verb, act.detail)

    def come_back(self) -> None:
        """Undo leaving, or the room's expiry."""
        if self.why_no_board is Status.LEFT:
            self.act(Verb.BACK)
        else:
            self._room.do(self._room.renew)

    def act(self, verb: Verb, detail: str = "") -> None:
        """In the round and, for a move, the position that the player sees now."""
        act, meant_for = Act(verb, detail), self.record.state.round

        async def perform() -> None:
            last = self.record.last_act
            if not await self.session.act(act, meant_for) and not (last and last[1] == act):
                self._changed(RoomNews.TOO_LATE)
            self._shown = None
            if verb is Verb.MOVE:
                self.moving = None
                self._report()

        if self.typed_name:
            self.set_name(self.typed_name)
        self._room.do(perform)
        self._changed(RoomNews.ACTED)

    def start_showing(self) -> None:
        self._room.do(self.broadcast.start)

    def stop_showing(self) -> None:
        self._room.do(self.broadcast.stop)
        self._changed(RoomNews.ACTED)

    def offer_seat(self) -> None:
        self._change(lambda record: record.offering(os.urandom(TICKET_BYTES)))

    def cancel_offer(self) -> None:
        self._change(lambda record: record.offering(b""))

    def give_seat(self, key: str) -> None:
        self._answer_seat_request(key, admission.seated)

    def refuse_seat(self, key: str) -> None:
        self._answer_seat_request(key, admission.refused)

    async def withdraw_seat_request(self) -> None:
        """Tell the friend, and delete this browser's record of the room."""
        self._change(lambda record: admission.refused(record, self.session.seat.keys.public))
        await self._room.until_idle(_LONGEST_FAREWELL)
        self.close()
        self._room.close()
        await self._room.stored.forget()

    def _answer_seat_request(
        self, key: str, answer: Callable[[RoomRecord, str], RoomRecord]
    ) -> None:
        def answered(record: RoomRecord) -> RoomRecord:
            still_asks = any(each.key == key for each in record.seat_requests)
            return answer(record, key) if still_asks else record

        self._change(answered)

    def _change(self, change: Callable[[RoomRecord], RoomRecord]) -> None:
        self._room.do(lambda: self.session.change(change(self.record)))
        self._changed(RoomNews.ACTED)

    def _current_game(self) -> GameRecord:
        return as_game(self.record.state.round, self.record, self.own_name, now())

    def _worth_telling(self, update: SignedUpdate, result: ReadResult | None) -> ReadResult | None:
        record = self.record
        answered = record.last_act and record.last_act[0] >= update.seen and not record.my_move
        outdated = answered or update.length < len(record.friend_log)
        quiet = {
            ReadResult.NEWS: True,
            ReadResult.CAUGHT_UP: True,
            ReadResult.OWN: not update.to,
            ReadResult.OLD: not (update.to and outdated),
        }
        return None if self.why_no_board or (result and quiet.get(result)) else result

    async def _stepped(self) -> None:
        session, room = self.session, self._room
        if room.closed and not room.ended:
            self._changed(RoomNews.STALE)
        if not room.closed:
            await self._send_name()
            presence = session.presence if session.connected else None
            await self.sharing.update(session.seat, session.clock(), presence=presence)
        self._report()

    async def _send_name(self) -> None:
        record, act = self.record, Act(Verb.NAME, self.own_name)
        new = act.detail != record.state.names.get(record.role, "")
        if new and not (self.why_no_board or self.session.unsaved) and record.allows(act):
            await self.session.change(record.with_act(act))

    def _report(self) -> None:
        session, record, sharing = self.session, self.record, self.sharing
        clocks = [math.ceil(session.seconds_left(role) or 0) for role in Role]
        flags = session.status, session.unsaved, session.may_claim, session.online
        extras = self.why_no_board, self.watched(), self.broadcast.link, self.broadcast.is_cut_off
        shown = record, flags, extras, clocks, sharing.move, sharing.invitation, sharing.reminder
        if shown == self._shown:
            return
        before, self.saved, self._shown = self.saved, self._current_game(), shown
        moved = self.saved.game.ply == before.game.ply + 1
        news = [RoomNews.REWOUND] if not moved and self.saved.moves != before.moves else []
        wanted = self.question or record.seat_requests or (record.friend and record.my_move)
        if self._entered and self.saved.ending and not before.ending:
            news.append(RoomNews.GAME_OVER)
        elif self._entered and wanted and wanted != self._was_wanted:
            news.append(RoomNews.YOUR_TURN if moved else RoomNews.ATTENTION)
        self._was_wanted = wanted
        self._changed(*news)
