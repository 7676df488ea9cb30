"""Sends a seat's updates and heartbeats, using relays only where a data channel will not do."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from shashki.app.rooms.carriers import RoomCarriers
from shashki.app.rooms.presence import Path, Presence
from shashki.room.messages import MAX_FRAME, Heartbeat
from shashki.room.seat import Audience, Mail, Seat

#: Seconds for which mail waits while the friend is there: the channel may make it needless, and
#: an acknowledgement may go with a quick reply.
_HOLD = 1.5


class Outbox:
    def __init__(self, seat: Seat, carriers: RoomCarriers, presence: Presence) -> None:
        self._seat, self._carriers, self._presence = seat, carriers, presence
        #: Mail that no frame can hold, and that only a link can carry.
        self.too_long: Mail | None = None
        self._on_channel: dict[tuple[Audience, str], Mail] = {}
        self._farewell = "", ""
        self._latest: tuple[Mail | None, float] = None, -inf

    @property
    def waiting(self) -> bool:
        """Whether some relay is still to be sent mail that it would take."""
        return any(self._carriers.lacking(m) for m in self._seat.mail() if m != self.too_long)

    def channels_changed(self) -> None:
        self._on_channel = {}

    async def flush(self, now: float, heartbeat: Callable[[], Heartbeat]) -> None:
        presence = self._presence
        owed, presence.owed = presence.owed, set()
        for mail in self._seat.mail():
            if mail != self.too_long:
                await self._send(mail, owed if mail.private else set(), now, heartbeat)
            if mail.audience is Audience.PAIR and presence.friend_session != self._farewell[0]:
                frame = await self._seat.frame(mail, presence.farewell())
                self._farewell = presence.friend_session, frame

    def say_farewell(self, now: float) -> None:
        """The page is closing."""
        presence, frame = self._presence, self._farewell[1]
        if frame and len(frame) <= MAX_FRAME and presence.present and presence.together(now):
            self._carriers.direct.send(frame)
            for relay in () if presence.answering(now) else self._carriers.live(Audience.PAIR):
                relay.send_live(frame)

    async def _send(
        self, mail: Mail, owed: set[Path], now: float, heartbeat: Callable[[], Heartbeat]
    ) -> None:
        presence, carriers, place = self._presence, self._carriers, (mail.audience, mail.slot)
        changed = mail.private and mail != self._latest[0]
        if changed:
            self._latest = mail, now
        answering, together = presence.answering(now), presence.together(now)
        direct = carriers.direct.open and (
            Path.DIRECT in owed or self._on_channel.get(place) != mail
        )
        speak = Path.RELAY in owed or (changed and mail.news and together and not answering)
        posts = [] if self._held(mail, now) and not speak else carriers.lacking(mail)
        # The friend may be waiting on a relay that has not carried this session's heartbeat yet.
        greet = mail.private and presence.present and not answering
        lives = [
            relay
            for relay in carriers.live(mail.audience)
            if relay not in posts and (speak or (greet and not relay.greeted))
        ]
        if not (direct or posts or lives):
            return
        # Mail that is sent from another screen does not pass for the player's presence.
        live = mail.private and (presence.present or direct or speak)
        frame = await self._seat.frame(mail, heartbeat() if live else None)
        if len(frame) > MAX_FRAME:
            self.too_long = mail
            return
        if direct:
            self._on_channel[place] = mail
            self._carriers.direct.send(frame)
            if live:
                presence.sent(Path.DIRECT, now)
        for relay in posts:
            relay.post(mail.slot, mail.stamp, frame)
        for relay in lives:
            relay.send_live(frame)
        for relay in (*posts, *lives) if live else ():
            relay.greeted = True
            presence.sent(Path.RELAY, now)

    def _held(self, mail: Mail, now: float) -> bool:
        presence = self._presence
        if mail.audience is Audience.LOBBY or not presence.present:
            return mail.audience is Audience.PAIR and not mail.news and presence.answering(now)
        recent = now - self._latest[1] < _HOLD
        if presence.answering(now):
            return recent or not mail.news
        return not mail.news and (presence.economical(now) or (recent and presence.together(now)))
