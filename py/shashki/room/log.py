"""The append-only log: signed entries, each chained to the one before by its hash."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from shashki.room.encoding import digest
from shashki.room.invitation import Invitation
from shashki.room.state import Act, Role, RoomState, Round, Verb
from shashki.rules import Game, Position

_LINE = re.compile(r"([a-z]{1,9}) ([a-z]{1,9}) ([\w:,-]{0,200}) ([\w-]{1,100})", re.ASCII)


@dataclass(frozen=True)
class LogEntry:
    """
    >>> str(LogEntry.parse("guest move f6-e5 c2lnbmVk"))
    'guest move f6-e5 c2lnbmVk'
    """

    by: Role
    act: Act
    signature: str

    def __str__(self) -> str:
        return f"{self.by.value} {self.act.verb.value} {self.act.detail} {self.signature}"

    @classmethod
    def parse(cls, line: object) -> LogEntry:
        match = _LINE.fullmatch(line) if isinstance(line, str) else None
        if not match:
            raise ValueError("not a log entry")
        return cls(Role(match[1]), Act(Verb(match[2]), match[3]), match[4])


@dataclass(frozen=True)
class Log:
    """`hashes[n]` and `states[n]` are what the first `n` entries lead to."""

    entries: tuple[LogEntry, ...]
    hashes: tuple[str, ...]
    states: tuple[RoomState, ...]

    @classmethod
    def of(cls, invitation: Invitation, entries: Iterable[LogEntry] = ()) -> Log:
        """Replay entries against the rules. Their signatures were checked when they arrived."""
        game = Game(Position.start(invitation.variant), draws=invitation.draws)
        log = cls((), (invitation.room,), (RoomState(Round(1, game)),))
        for entry in entries:
            log = log.extended(entry)
        return log

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def state(self) -> RoomState:
        return self.states[-1]

    def statement(self, by: Role, act: Act) -> str:
        """What a player signs to make this act the next entry, and no other."""
        return f"entry {self._place(len(self))} {by.value} {act.verb.value} {act.detail}"

    def acknowledgement(self, by: Role, length: int) -> str:
        """What a player signs to say that they have stored the first `length` entries."""
        return f"stored {self._place(length)} {by.value}"

    def extended(self, entry: LogEntry) -> Log:
        """The log with one more entry, or `RefusedError`."""
        state = self.state.after(entry.by, entry.act)
        # The hash leaves the signature out, since ECDSA signs one statement in many ways.
        head = digest(self.statement(entry.by, entry.act))
        return Log((*self.entries, entry), (*self.hashes, head), (*self.states, state))

    def _place(self, number: int) -> str:
        return f"{self.hashes[0]} {self.states[number].round.number} {number} {self.hashes[number]}"
