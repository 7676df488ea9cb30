"""The two logs, and the one order in which their entries take effect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from shashki.room.acts import Act, Role, Verb, require
from shashki.room.log import Log, LogEntry
from shashki.room.round import Round
from shashki.room.state import RoomState
from shashki.rules import Draws, Game, Position, Variant

#: The most entries in one log.
MAX_LOG = 6000
_RANK = {verb: rank for rank, verb in enumerate(Verb)}


@dataclass(frozen=True)
class History:
    """`state` is a function of the two logs alone, whatever the order in which they arrived."""

    logs: Mapping[Role, Log]
    state: RoomState = field(compare=False)
    #: The lengths of the two logs' prefixes whose order is final, and the state after them.
    _settled: tuple[int, int, RoomState] = field(compare=False)

    @classmethod
    def empty(cls, variant: Variant, draws: Draws) -> History:
        state = RoomState(Round(1, Game(Position.start(variant), draws=draws)))
        return cls(dict.fromkeys(Role, Log()), state, (0, 0, state))

    def entry(self, by: Role, act: Act) -> LogEntry:
        """The entry that this act makes, for a player who has seen all of this history."""
        played = self.state.round
        return LogEntry(len(self.logs[by.other]), played.number, played.game.ply, act)

    def allows(self, by: Role, act: Act) -> bool:
        try:
            self.state.applied(by, len(self.logs[by]), self.entry(by, act))
        except ValueError:
            return False
        return len(self.logs[by]) < MAX_LOG

    def with_act(self, by: Role, act: Act) -> History:
        return self.extended({by: [self.entry(by, act)]})

    def extended(self, added: Mapping[Role, Sequence[LogEntry]]) -> History:
        """Raises `RefusedError` where the entries cannot have been made in any order."""
        logs = dict(self.logs)
        for role, entries in added.items():
            require(len(logs[role]) + len(entries) <= MAX_LOG, "the log is full")
            run = pairwise((*logs[role].entries[-1:], *entries))
            require(all(a.seen <= b.seen for a, b in run), "an entry has seen less than the last")
            logs[role] = logs[role].extended(entries)
        ours, theirs = logs[Role.INVITER].entries, logs[Role.GUEST].entries
        i, j, state = settled = self._settled
        while i < len(ours) or j < len(theirs):
            both_known = i < len(ours) and j < len(theirs)
            inviter = ours[i] if i < len(ours) and ours[i].seen <= j else None
            guest = theirs[j] if j < len(theirs) and theirs[j].seen <= i else None
            if inviter and not (guest and _RANK[guest.act.verb] < _RANK[inviter.act.verb]):
                state, i = state.after(Role.INVITER, i, inviter), i + 1
            else:
                require(guest, "an entry has seen what is not there")
                state, j = state.after(Role.GUEST, j, theirs[j]), j + 1
            if both_known:
                settled = i, j, state
        return History(logs, state, settled)
