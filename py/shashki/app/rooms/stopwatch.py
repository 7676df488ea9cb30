"""The time of the present turn. It runs only while both players are there."""

from __future__ import annotations

from shashki.room.acts import Act, Role, Verb
from shashki.room.messages import Heartbeat
from shashki.room.round import Round
from shashki.room.state import timed_detail

#: Seconds by which the friend's count may fall short of what this side has waited.
ALLOWANCE = 3.0
#: A longer gap between two ticks means that the page was frozen.
_LONGEST_TICK = 2.0


class Stopwatch:
    """Each player counts their own turn, so lag is charged to nobody."""

    def __init__(self, role: Role, played: Round, now: float) -> None:
        self.running, self.spent = False, 0.0
        self._role, self._round, self._at = role, played, now
        #: How long the friend's own heartbeats have shown them to be thinking.
        self._waited, self._heartbeat_at = 0.0, 0.0
        #: `spent` as it stood at the friend's last heartbeat.
        self._known = 0.0
        self._friend_running = self._counted_throughout = False

    def left(self, played: Round, role: Role, now: float) -> float | None:
        if not played.clock:
            return None
        if played.out_of_time is role:
            return 0.0
        spent = self.spent + self._since_tick(now) if played.timed else 0
        to_move = played.game.position.turn is played.color(role)
        return played.clock.after_waiting(spent).left(to_move=to_move)

    def tick(self, played: Round, now: float, *, together: bool, heard: bool) -> Act | None:
        """The entry that time calls for, if any: a flag, a claim, or a charge for a slow move.

        `heard` while the friend's app is known to be reachable, even if the friend has left.
        """
        self._friend_running &= together and now - self._at < _LONGEST_TICK
        before, waited = self._round, self._waited - ALLOWANCE
        self.spent += self._since_tick(now)
        self._round, self._at, self.running = played, now, together and played.timed
        if (played.number, played.game.ply) != (before.number, before.game.ply):
            self.spent = self._waited = self._known = 0.0
            self._friend_running, self._counted_throughout = False, True
            answered = played.game.ply == before.game.ply + 1 and played.timed and waited > 0
            if answered and played.charged(waited).clock != played.clock:
                return Act(Verb.CHARGE, timed_detail(waited))
        elif played.clock and played.timed:
            left = played.clock.left(to_move=True)
            if played.is_turn_of(self._role):
                return Act(Verb.FLAG) if self.running and self.spent >= left else None
            if not self.running and heard:
                self._known = self.spent
            elif not self.running:
                # The friend may have been gone ever since their last heartbeat.
                self.spent = self._known
            return Act(Verb.CLAIM) if waited > left else None
        return None

    def heard(self, heartbeat: Heartbeat, now: float) -> None:
        """A heartbeat from a friend who has the same history."""
        if self._round.is_turn_of(self._role):
            if not self._counted_throughout:
                # A reload does not give the turn's time back.
                self.spent = max(self.spent, heartbeat.spent)
        elif heartbeat.running:
            if self._friend_running and self.running:
                self._waited += now - self._heartbeat_at
            self.spent, self._at = max(heartbeat.spent, self._waited - ALLOWANCE), now
            self._known = self.spent
        self._counted_throughout, self._friend_running, self._heartbeat_at = (
            True,
            heartbeat.running,
            now,
        )

    def _since_tick(self, now: float) -> float:
        return now - self._at if self.running and now - self._at < _LONGEST_TICK else 0.0
