"""One room's connections to the relays: what each holds, and what it should be sent."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from shashki.app.rooms.network import Network
from shashki.app.rooms.relay_health import HARMLESS, RelayHealth, prefix
from shashki.room.seat import Mail, Mailbox
from shashki.serialise import Json
from shashki.store.records.room_rows import LIFETIME

LIVE_KIND = 25078
#: Mail older than this is sent again, since no relay promises to keep it.
_REFRESH = 24 * 60 * 60
#: The date of a relay's copy is outbid only if it is no further ahead than this.
_FURTHEST_AHEAD = 24 * 60 * 60


class RelaySockets(Protocol):
    """Each call is answered later, through the method of `Relays` that it names."""

    def dial(self, line: str, url: str, secret: str, filters: list[Json], patience: float) -> None:
        """Connect as `secret`'s key, and ask for its events: `subscribed`, then `closed`."""

    def hang_up(self, line: str) -> None: ...

    def publish(self, line: str, slot: str, event: Json) -> None:
        """`published`. With a slot, the event is read back from the relay first."""


@dataclass
class RelayLine:
    """One relay and one mailbox. A relay that demands sign-in may know only one key a socket."""

    name: str
    url: str
    box: Mailbox
    secret: str
    health: RelayHealth
    dialled: bool = False
    dialled_at: float = 0
    since: float | None = None
    #: Whether it has carried this session's beat.
    greeted: bool = False
    #: By slot: the stamp and the date of the relay's copy, and the mail that is on its way.
    copies: dict[str, tuple[tuple[str, ...], int]] = field(default_factory=dict)
    sending: dict[str, Mail] = field(default_factory=dict)

    @property
    def ready(self) -> bool:
        return self.since is not None


def old_topic_kind(topic: str) -> int:
    """The kind of the events of protocol 1 on a topic."""
    return 20_000 + sum(topic.encode()) % 10_000


class Relays:
    """`clock` is monotonic. `date` is the best guess at the true time, in seconds."""

    def __init__(
        self,
        network: Network,
        sockets: RelaySockets,
        health: dict[str, RelayHealth],
        clock: Callable[[], float],
        date: Callable[[], float],
    ) -> None:
        self._kind, self._sockets, self._clock, self._date = network.mail_kind, sockets, clock, date
        self._health = {url: health.setdefault(url, RelayHealth()) for url in network.relays}
        self._lines: dict[str, RelayLine] = {}
        self._lines_made = 0
        #: Where an app of protocol 1 may be calling.
        self.old_topic = ""

    @property
    def reachable(self) -> bool:
        return any(line.ready for line in self._lines.values())

    @property
    def trying(self) -> bool:
        """Whether some relay has neither answered nor failed yet."""
        return any(not (line.ready or line.health.failing) for line in self._lines.values())

    @property
    def busy(self) -> bool:
        return self.trying or any(line.sending for line in self._lines.values())

    def use(self, secrets: Mapping[Mailbox, str]) -> None:
        """Listen to these mailboxes and no others."""
        for line in list(self._lines.values()):
            if secrets.get(line.box) != line.secret:
                self._sockets.hang_up(self._lines.pop(line.name).name)
        have = {line.box for line in self._lines.values()}
        for box, secret in secrets.items():
            for url, health in self._health.items() if box not in have else ():
                self._lines_made += 1
                name = str(self._lines_made)
                self._lines[name] = RelayLine(name, url, box, secret, health)

    def tick(self) -> None:
        now = self._clock()
        for line in sorted(self._lines.values(), key=lambda line: line.box is Mailbox.LOBBY):
            if line.dialled or now < line.health.dial_at:
                continue
            if line.health.takes_another_socket(now) or not any(
                other.dialled and other.url == line.url for other in self._lines.values()
            ):
                line.dialled, line.dialled_at = True, now
                filters: list[Json] = [{"kinds": [self._kind, LIVE_KIND]}]
                if self.old_topic and line.box is Mailbox.LOBBY:
                    kinds = [old_topic_kind(self.old_topic)]
                    filters.append({"kinds": kinds, "#x": [self.old_topic], "limit": 0})
                self._sockets.dial(line.name, line.url, line.secret, filters, line.health.patience)

    def start_over(self, *, network_changed: bool, only: Mailbox | None = None) -> None:
        """Connect again. After a freeze or a change of network, open sockets may be dead."""
        for line in self._lines.values():
            if line.ready and only in (None, line.box):
                self._sockets.hang_up(line.name)
                self._reset(line)
            if network_changed:
                line.health.network_changed()

    def subscribed(self, name: str) -> None:
        if line := self._lines.get(name):
            line.since = self._clock()
            line.health.subscribed(line.since)

    def closed(self, name: str, *, opened: bool) -> None:
        if (line := self._lines.get(name)) and line.dialled:
            now = self._clock()
            lasted = 0 if line.since is None else now - line.since
            line.health.closed(
                now, unanswered=0 if opened else now - line.dialled_at, lasted=lasted
            )
            # What ended a working socket has probably ended its twin, which may not know yet.
            for twin in self._lines.values() if line.ready else ():
                if twin.url == line.url and twin.dialled and twin is not line:
                    self._sockets.hang_up(twin.name)
                    self._reset(twin)
            self._reset(line)

    def arrived(self, name: str, slot: str, date: int, content: str) -> tuple[str, bool]:
        """The frame in an event, and whether the event is new rather than stored."""
        if not (line := self._lines.get(name)):
            return "", False
        *stamp, frame = content.split("~", 2) if slot else (content,)
        if slot and not line.ready and len(line.copies) < 100:
            known = line.copies.get(slot, ((), 0))
            line.copies[slot] = max((tuple(stamp), date), known, key=lambda copy: copy[1])
        return frame, line.ready

    def published(self, name: str, slot: str, refusal: str) -> Mail | None:
        """The mail that a relay now holds, if that is what this says."""
        if not (line := self._lines.get(name)):
            return None
        mail = line.sending.pop(slot, None)
        if not refusal or prefix(refusal) in HARMLESS:
            line.health.accepted()
            if mail:
                line.copies[slot] = mail.stamp, line.copies[slot][1]
            return None if refusal else mail
        line.health.refused(refusal, self._clock(), mail=bool(slot))
        line.greeted = line.greeted and prefix(refusal) != "invalid"
        return None

    def lacking(self, mail: Mail) -> list[RelayLine]:
        """The lines whose relay should be sent this mail now."""
        now, found = self._clock(), []
        for line in self._ready(mail.box):
            stamp, date = line.copies.get(mail.slot, ((), 0))
            aged = self._date() - date > _REFRESH
            news = mail.news and (aged or stamp[:1] != mail.stamp[:1])
            receipt = (
                stamp != mail.stamp and mail.box is Mailbox.PAIR and now >= line.health.live_at
            )
            if (news or receipt) and now >= line.health.mail_at and mail.slot not in line.sending:
                found.append(line)
        return found

    def holding(self, mail: Mail) -> bool:
        copies = (line.copies.get(mail.slot, ((), 0))[0] for line in self._ready(mail.box))
        return any(stamp[:1] == mail.stamp[:1] for stamp in copies)

    def live(self, box: Mailbox) -> list[RelayLine]:
        return [line for line in self._ready(box) if self._clock() >= line.health.live_at]

    def post(self, line: RelayLine, mail: Mail, frame: str) -> None:
        """Dates rise strictly, or the relay would keep its older copy."""
        stamp, last = line.copies.get(mail.slot, ((), 0))
        today = int(self._date())
        date = max(today + line.health.shift, last + 1 if last < today + _FURTHEST_AHEAD else 0)
        line.sending[mail.slot], line.copies[mail.slot] = mail, (stamp, date)
        tags = [["d", mail.slot], ["expiration", str(today + LIFETIME // 1000)]]
        content = "~".join((*mail.stamp, frame))
        self._sockets.publish(line.name, mail.slot, _event(self._kind, date, tags, content))

    def send_live(self, line: RelayLine, frame: str, *, to_old_app: bool = False) -> None:
        kind = old_topic_kind(self.old_topic) if to_old_app else LIVE_KIND
        tags = [["x", self.old_topic]] if to_old_app else []
        date = int(self._date()) + line.health.shift
        self._sockets.publish(line.name, "", _event(kind, date, tags, frame))

    def _ready(self, box: Mailbox) -> Iterator[RelayLine]:
        return (line for line in self._lines.values() if line.ready and line.box is box)

    @staticmethod
    def _reset(line: RelayLine) -> None:
        line.dialled, line.since, line.greeted = False, None, False
        # The dates are kept: a relay that serves a stale copy still holds the later one.
        line.copies = {slot: ((), date) for slot, (_stamp, date) in line.copies.items()}
        line.sending = {}


def _event(kind: int, date: int, tags: list[list[str]], content: str) -> Json:
    return {"kind": kind, "created_at": date, "tags": tags, "content": content}
