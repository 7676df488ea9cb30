"""Whether the friend is there now, on which path, and when a heartbeat is due."""

from __future__ import annotations

from enum import Enum
from math import inf

from shashki.app.rooms.timers import Backoff
from shashki.room.messages import MOST_SECONDS, Heartbeat, Signal
from shashki.room.turn_time import ClockReport


class Path(Enum):
    #: A WebRTC data channel, found through the relays or by swapped codes.
    DIRECT = "direct"
    RELAY = "relay"


# Seconds between heartbeats, and of silence before a path is lost. Some relays allow a key ten
# events a minute, and both seats write with one key.
_DIRECT, _TIMED_RELAY, _RELAY = (1.5, 5.0), (30.0, 40.0), (45.0, 100.0)
#: Seconds that an acknowledgement may take while `Presence.economical`.
SLOWEST_ACKNOWLEDGEMENT = _TIMED_RELAY[1]
_SESSIONS_REMEMBERED = 16
#: One greeting comes through every relay, and needs one answer.
_ANSWER_LASTS = 2.0
_ANSWER_DUE = 8.0


class Presence:
    """A nonce and a sequence number prevent replay."""

    def __init__(self, nonce: str) -> None:
        #: Whether the room is on this player's screen, and on the friend's as last heard.
        self.present = self.friend_present = False
        #: Whether a clock is to run.
        self.timed = False
        self.friend_session = ""
        #: The paths on which a heartbeat is to go out, and what goes with it.
        self.owed: set[Path] = set()
        self.signal: Signal | None = None
        self._nonce, self._number = nonce, 0
        self._numbers: dict[str, int] = {}
        self._heard_until = dict.fromkeys(Path, -inf)
        self._sent_at = dict.fromkeys(Path, -inf)
        self._answered = "", -inf
        #: Whether the friend's latest session has shown that it hears this one.
        self._echoed = False
        self._search = Backoff(3, 300)

    def path(self, now: float) -> Path | None:
        """The best path on which the friend's app is being heard."""
        return next((path for path in Path if now < self._heard_until[path]), None)

    def together(self, now: float) -> bool:
        return self.friend_present and self.path(now) is not None

    def answering(self, now: float) -> bool:
        """Whether the data channel has not missed a heartbeat."""
        return self._heard_until[Path.DIRECT] - now > _DIRECT[1] - 2 * _DIRECT[0]

    def economical(self, now: float) -> bool:
        """Whether a clock runs through relays, so acknowledgements wait for the next message."""
        return self.timed and self.present and self.friend_present and self.path(now) is Path.RELAY

    def forget(self, *paths: Path) -> None:
        self._heard_until |= dict.fromkeys(paths, -inf)

    def take(self, heartbeat: Heartbeat, path: Path, now: float) -> bool:
        """Whether the heartbeat shows that the friend is there and hears this session."""
        if not heartbeat.number and (heartbeat.session, heartbeat.echo) == (
            self.friend_session,
            self._nonce,
        ):
            self.friend_present = False
        last = self._numbers.get(heartbeat.session, 0)
        # A relay may have been quicker with the same frame, and nobody can replay on a channel.
        if heartbeat.number < max(last, 1) or (heartbeat.number == last and path is Path.RELAY):
            return False
        self._numbers[heartbeat.session] = heartbeat.number
        if len(self._numbers) > _SESSIONS_REMEMBERED:
            del self._numbers[next(iter(self._numbers))]
        self.friend_session, heard = heartbeat.session, heartbeat.echo == self._nonce
        self._echoed = heard
        if heard:
            self._heard_until[path] = now + self._timing(path)[1]
            self.friend_present = heartbeat.present
            self._search.restart(now)
        question = f"{heartbeat.session} {heard}"
        repeated = question == self._answered[0] and now - self._answered[1] < _ANSWER_LASTS
        if path is Path.DIRECT:
            self.owed |= {path} if heartbeat.wants_reply and heartbeat.number > last else set()
        elif (
            (heartbeat.wants_reply or not heard)
            and heartbeat.present
            and self.present
            and not repeated
        ):
            self._answered = question, now
            self.owed.add(path)
        return heard

    def tick(self, now: float, *, channel_open: bool) -> None:
        path = self.path(now)
        if channel_open and now - self._sent_at[Path.DIRECT] >= _DIRECT[0]:
            self.owed.add(Path.DIRECT)
        if not (self.present and self.friend_present):
            return
        if path is Path.RELAY and now - self._sent_at[path] >= self._timing(path)[0]:
            self.owed.add(path)
        elif path is None and self._search.fires(now):
            self.owed.add(Path.RELAY)

    def heartbeat(self, now: float, clock: ClockReport | None, *, asks: bool) -> Heartbeat:
        self._number += 1
        spent = clock.spent if clock else None
        return Heartbeat(
            *(self._nonce, self._number, self.friend_session),
            wants_reply=asks or not self._echoed or self.path(now) is None,
            present=self.present,
            running=spent is not None,
            spent=min(max(spent or 0, 0), MOST_SECONDS),
            signal=self.signal,
            clock=clock,
        )

    def farewell(self) -> Heartbeat:
        """The last heartbeat. It is sealed beforehand, since a closing page has no time to."""
        return Heartbeat(self._nonce, 0, self.friend_session, False, False, False, 0, None)

    def doubt(self, now: float) -> None:
        """The relay's path is lost unless the friend answers soon."""
        self._heard_until[Path.RELAY] = min(self._heard_until[Path.RELAY], now + _ANSWER_DUE)

    def sent(self, path: Path, now: float) -> None:
        self._sent_at[path] = now
        if path is Path.RELAY:
            self.signal = None

    def _timing(self, path: Path) -> tuple[float, float]:
        return _DIRECT if path is Path.DIRECT else _TIMED_RELAY if self.timed else _RELAY
