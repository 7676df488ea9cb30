"""What each entry does to a room: rounds, requests, results, names and seats."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf

from shashki.room.acts import (
    WATCH_OFF,
    WATCH_ON,
    Phrase,
    RefusedError,
    RequestKind,
    Role,
    Verb,
    clean_name,
    require,
)
from shashki.room.log import LogEntry
from shashki.room.round import Round
from shashki.room.terms import Terms
from shashki.rules import Game

#: No request or phrase is taken after this many entries. The rules bound the rest of the round.
MAX_ENTRIES = 5000
_VOID_KEPT = 64
#: Phrases that are cleared when their author moves.
_BEFORE_A_MOVE = (Phrase.THINKING, Phrase.ONE_MOMENT, Phrase.TOMORROW)
_CENTISECONDS = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Request:
    by: Role
    kind: RequestKind
    #: Its place in the asker's log. An answer names this, so it cannot land on a later request.
    number: int


@dataclass(frozen=True)
class Seating:
    """A seat's latest holder, as the other seat's log names it."""

    fingerprint: str
    #: The length of that log after the entry.
    since: int


@dataclass(frozen=True)
class RoomState:
    """The room after some entries of the two logs."""

    round: Round
    #: None until the inviter's first entry is known.
    terms: Terms | None = None
    earlier: tuple[Round, ...] = ()
    #: How many entries led here.
    length: int = 0
    request: Request | None = None
    #: The request that the last act of play declined or granted, if it did.
    declined: Request | None = None
    granted: Request | None = None
    seats: Mapping[Role, Seating] = field(default_factory=dict)
    names: Mapping[Role, str] = field(default_factory=dict)
    #: Each player's last phrase, until a move outdates it, and its entry's number.
    said: Mapping[Role, tuple[Phrase, int]] = field(default_factory=dict)
    #: Those who have a watch link open.
    broadcasting: frozenset[Role] = frozenset()
    #: Those who have left, with the detail of their entry.
    left: Mapping[Role, str] = field(default_factory=dict)
    #: The author and the number of each of the last entries that had no effect.
    void: tuple[tuple[Role, int], ...] = ()

    def after(self, by: Role, number: int, entry: LogEntry) -> RoomState:
        """An entry against the rules, or one that a crossing entry has overtaken, is skipped."""
        try:
            return replace(self.applied(by, number, entry), length=self.length + 1)
        except ValueError:
            return replace(
                self, length=self.length + 1, void=(*self.void, (by, number))[-_VOID_KEPT:]
            )

    def applied(self, by: Role, number: int, entry: LogEntry) -> RoomState:
        """The entry's effect, or `ValueError`."""
        verb, detail = entry.act.verb, entry.act.detail
        if verb is Verb.OPEN:
            require(by is Role.INVITER and not self.terms, "the room is open already")
            terms = Terms.read(detail, self.round.game.variant)
            return replace(self, terms=terms, round=self._new_round(terms, 1, terms.white))
        require(self.terms, "the room is not open yet")
        if verb in (Verb.ASK, Verb.SAY):
            require(self.length < MAX_ENTRIES, "the log is full")
        match verb:
            case Verb.SEAT:
                return replace(self, seats={**self.seats, by.other: Seating(detail, number + 1)})
            case Verb.NAME:
                return replace(self, names={**self.names, by: clean_name(detail)})
            case Verb.SAY if detail in (WATCH_ON, WATCH_OFF):
                others = self.broadcasting - {by}
                return replace(self, broadcasting=others | {by} if detail == WATCH_ON else others)
            case Verb.SAY:
                return replace(self, said={**self.said, by: (Phrase(detail), number)})
            case Verb.LEAVE:
                return replace(self, left={**self.left, by: detail}, request=None)
            case Verb.BACK:
                return replace(self, left={k: v for k, v in self.left.items() if k is not by})
        require(not self.left, "a player has left")
        require(entry.round == self.round.number, "it was meant for another round")
        return replace(self, declined=None, granted=None)._played(by, number, entry)

    def _played(self, by: Role, number: int, entry: LogEntry) -> RoomState:
        verb, detail, now = entry.act.verb, entry.act.detail, self.round
        if verb is Verb.ASK:
            return self._asked(Request(by, RequestKind(detail), number))
        if verb in (Verb.ACCEPT, Verb.DECLINE, Verb.WITHDRAW):
            request, asker = self.request, by if verb is Verb.WITHDRAW else by.other
            pausing = request and request.kind is RequestKind.PAUSE
            detail, _, time = detail.partition(",") if pausing else (detail, "", "")
            if not request or (request.by, str(request.number)) != (asker, detail):
                raise RefusedError("there is no such request")
            if verb is Verb.ACCEPT:
                return self._granted(request, _seconds(time or "0") * (entry.ply == now.game.ply))
            return replace(self, request=None, declined=request if verb is Verb.DECLINE else None)
        require(not now.over, "the round is over")
        if verb is Verb.RESIGN:
            return replace(self, round=replace(now, resigned=by), request=None)
        crossed = entry.ply + 1 == now.game.ply and now.is_turn_of(by)
        if verb is Verb.CLAIM and crossed and not detail:
            # Under a released app's claim, the move that crossed it cost all of its player's time.
            return replace(self, round=now.charged(inf))
        require(entry.ply == now.game.ply, "it was meant for another position")
        if verb is Verb.MOVE:
            return self._moved(by, entry)
        runs = now.timed and not now.paused
        require(runs and now.is_turn_of(by) != (verb is Verb.CLAIM), "no such clock runs")
        if verb is Verb.CHARGE:
            return replace(self, round=now.charged(_seconds(detail)))
        loser = by if verb is Verb.FLAG else by.other
        return replace(self, round=replace(now, out_of_time=loser), request=None)

    def _moved(self, by: Role, entry: LogEntry) -> RoomState:
        route, _, time = entry.act.detail.partition(",")
        played = self.round.after_move(by, route, _seconds(time or "0"))
        request, declined = self.request, None
        # A move answers the other's request with no. One's own offer stands, as over the board.
        if request and request.by is not by and request.number < entry.seen:
            request, declined = None, request
        if played.over or (request and request.by is by and request.kind is RequestKind.TAKE_BACK):
            request = None
        said = {
            role: (phrase, number)
            for role, (phrase, number) in self.said.items()
            if (phrase not in _BEFORE_A_MOVE if role is by else number >= entry.seen)
        }
        return replace(self, round=played, request=request, declined=declined, said=said)

    def _asked(self, request: Request) -> RoomState:
        if request.kind in (RequestKind.DRAW, RequestKind.TAKE_BACK):
            require(not self.round.over, "the round is over")
        if request.kind is RequestKind.TAKE_BACK:
            require(self.round.before_last_move_of(request.by) >= 0, "no move to take back")
        if request.kind in (RequestKind.PAUSE, RequestKind.RESUME):
            fits = self.round.paused == (request.kind is RequestKind.RESUME)
            require(self.round.timed and fits, "no such clock")
        if self.request is None:
            return replace(self, request=request)
        # Two players who ask for the same thing have agreed. Take-backs are of different moves,
        # and a pause needs the time that its acceptance gives.
        crossed = self.request.by is not request.by and self.request.kind is request.kind
        alike = request.kind not in (RequestKind.TAKE_BACK, RequestKind.PAUSE)
        require(crossed and alike, "another request is open")
        return self._granted(self.request)

    def _granted(self, request: Request, spent: float = 0) -> RoomState:
        state, now = replace(self, request=None, granted=request), self.round
        if request.kind is RequestKind.DRAW:
            return replace(state, round=replace(now, drawn_by_agreement=True))
        if request.kind is RequestKind.TAKE_BACK:
            return replace(state, round=now.until(now.before_last_move_of(request.by)))
        if request.kind in (RequestKind.PAUSE, RequestKind.RESUME):
            return replace(state, round=now.with_pause(request.kind is RequestKind.PAUSE, spent))
        white = now.white.other if request.kind is RequestKind.SWAPPED_ROUND else now.white
        fresh = self._new_round(self.terms or Terms(), now.number + 1, white)
        return replace(state, round=fresh, earlier=(*self.earlier, now))

    def _new_round(self, terms: Terms, number: int, white: Role) -> Round:
        game = self.round.game
        start = terms.start(game.variant, white)
        return Round(number, Game(start, draws=game.draws), white, terms.clock)


def timed_detail(seconds: float) -> str:
    return str(round(100 * seconds))


def _seconds(detail: str) -> float:
    require(_CENTISECONDS.fullmatch(detail), "not a time")
    return int(detail) / 100
