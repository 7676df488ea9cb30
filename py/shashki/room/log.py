"""One seat's append-only log. Each entry is chained to the one before by its hash."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from shashki.room.acts import Act, Verb
from shashki.room.digest import digest

_LINE = re.compile(r"([0-9]{1,5}) ([0-9]{1,5}) ([0-9]{1,5}) ([a-z]{1,9}) ([^\n]{0,200})")
_HASH_LENGTH = 11


@dataclass(frozen=True)
class LogEntry:
    """
    >>> str(LogEntry.parse("3 1 1 move f6-e5"))
    '3 1 1 move f6-e5'
    """

    #: How many of the other seat's entries its author had.
    seen: int
    #: The round and the ply that its author saw.
    round: int
    ply: int
    act: Act

    def __str__(self) -> str:
        return f"{self.seen} {self.round} {self.ply} {self.act.verb.value} {self.act.detail}"

    @classmethod
    def parse(cls, line: str) -> LogEntry:
        if not (match := _LINE.fullmatch(line)):
            raise ValueError("not a log entry")
        return cls(int(match[1]), int(match[2]), int(match[3]), Act(Verb(match[4]), match[5]))


@dataclass(frozen=True)
class Log:
    """`hashes[n]` is the hash of the first `n` entries."""

    entries: tuple[LogEntry, ...] = ()
    hashes: tuple[str, ...] = ("",)

    def __len__(self) -> int:
        return len(self.entries)

    def extended(self, entries: Sequence[LogEntry]) -> Log:
        hashes = list(self.hashes)
        for entry in entries:
            hashes.append(digest("entry", hashes[-1], str(entry))[:_HASH_LENGTH])
        return Log((*self.entries, *entries), tuple(hashes))
