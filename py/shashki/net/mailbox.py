"""One address on several relays: slots that the relays store, and live frames that they pass on."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from shashki.net.connection import RelayEvent
from shashki.net.health import prefix
from shashki.net.relay import Relay, RelayPool, Subscription
from shashki.serialise import Json

LIVE_KIND = 25078
#: Seconds after which a stored frame is sent again, since no relay promises to keep it.
_REFRESH = 24 * 60 * 60
#: Frames that arrive while this many wait are dropped, so a flood cannot fill the memory.
LONGEST_QUEUE = 1000
_MOST_SLOTS = 100

#: Two short words that the writer chooses, by which an outdated copy is known without unsealing it.
Stamp = tuple[str, ...]


@dataclass(frozen=True)
class MailboxAddress:
    #: The Nostr secret key that this side writes and signs in with.
    secret: str
    #: The addressable kind of its stored events.
    kind: int
    #: Seconds after which relays are asked to delete a stored frame.
    lifetime: int
    #: With a tag, it receives every key's frames under that tag; without, only its own key's.
    tag: str = ""
    #: False to write under the tag, and still receive only its own key's frames.
    hears_others: bool = True


class ReceivedFrame(NamedTuple):
    text: str
    #: False if a relay had stored it before this subscription began.
    fresh: bool


class Mailbox:
    """Take frames from `inbox` when `changed` is called. Send through `ready` relays."""

    def __init__(
        self,
        pool: RelayPool,
        urls: Iterable[str],
        address: MailboxAddress,
        changed: Callable[[], None],
    ) -> None:
        self.address = address
        self.inbox: deque[ReceivedFrame] = deque()
        self._relays = [MailboxRelay(pool[url], address, self.inbox, changed) for url in urls]

    @property
    def ready(self) -> list[MailboxRelay]:
        return [each for each in self._relays if each.subscription.ready]

    @property
    def trying(self) -> bool:
        """Whether some relay has neither answered nor failed yet."""
        return any(each.subscription.trying for each in self._relays)

    @property
    def busy(self) -> bool:
        return self.trying or any(each.posting for each in self._relays)

    def tick(self) -> None:
        for each in self._relays:
            each.relay.tick()

    def read_again(self) -> None:
        for each in self.ready:
            each.subscription.detach()

    def reconnect(self, *, network_changed: bool) -> None:
        for each in self._relays:
            each.relay.reconnect(network_changed=network_changed)

    def close(self) -> None:
        relays, self._relays = self._relays, []
        for each in relays:
            each.relay.remove(each.subscription)


class MailboxRelay:
    """What one relay holds of a mailbox, and what it will take now."""

    def __init__(
        self,
        relay: Relay,
        address: MailboxAddress,
        inbox: deque[ReceivedFrame],
        changed: Callable[[], None],
    ) -> None:
        self.relay, self._address, self._inbox, self._changed = relay, address, inbox, changed
        self._transport, self._health = relay.transport, relay.health
        self._author = relay.transport.public_key(address.secret)
        self._tags = [["t", address.tag]] if address.tag else []
        #: For the user to set once its greeting has gone out. It is cleared if that may be lost.
        self.greeted = False
        #: The slots whose frames are on their way.
        self.posting: set[str] = set()
        #: By slot, for this key's copy on the relay.
        self._stamps: dict[str, Stamp] = {}
        self._dates: dict[str, int] = {}
        by_tag = address.tag and address.hears_others
        wanted: Json = {"#t": [address.tag]} if by_tag else {"authors": [self._author]}
        wanted["kinds"] = [address.kind, LIVE_KIND]
        self.subscription = Subscription(
            relay, address.secret, wanted, self._received, self._subscription_changed
        )

    @property
    def takes_live(self) -> bool:
        """False while the relay's ration is kept for what must be stored."""
        return self._transport.clock() >= self._health.live_at

    def takes_post(self, slot: str) -> bool:
        return self._transport.clock() >= self._health.mail_at and slot not in self.posting

    def stamp(self, slot: str) -> Stamp:
        """That of the copy which the relay has served; empty if there is none."""
        return self._stamps.get(slot, ())

    def is_old(self, slot: str, after: float = _REFRESH) -> bool:
        return self._transport.date() - self._dates.get(slot, 0) > after

    def post(self, slot: str, stamp: Stamp, frame: str) -> None:
        """Replace the slot's frame. Dates rise strictly, or the relay would keep its older copy."""
        date = max(self.relay.date(), self._dates.get(slot, 0) + 1)
        expiry = int(self._transport.date()) + self._address.lifetime
        tags = [["d", slot], ["expiration", str(expiry)], *self._tags]

        def done(refusal: str) -> None:
            self.posting.discard(slot)
            if prefix(refusal) != "invalid":
                self._dates[slot] = date
            if self._taken(refusal, stored=True):
                self._stamps[slot] = stamp
            self._changed()

        self.posting.add(slot)
        content = "~".join((*stamp, frame))
        event = {"kind": self._address.kind, "created_at": date, "tags": tags, "content": content}
        self.subscription.publish(event, done)

    def send_live(self, frame: str) -> None:
        def done(refusal: str) -> None:
            if not self._taken(refusal, stored=False):
                self._changed()

        date = self.relay.date()
        event = {"kind": LIVE_KIND, "created_at": date, "tags": self._tags, "content": frame}
        self.subscription.publish(event, done)

    def _taken(self, refusal: str, *, stored: bool) -> bool:
        word = prefix(refusal)
        # `mute` means that nobody was listening for an ephemeral event.
        if not refusal or word in ("duplicate", "mute"):
            self._health.accepted()
            return True
        self._health.refused(refusal, self._transport.clock(), mail=stored)
        self.greeted = self.greeted and word != "invalid"
        return False

    def _received(self, event: RelayEvent) -> None:
        fresh, slot = self.subscription.ready, event.slot
        *stamp, frame = event.content.split("~", 2) if slot else (event.content,)
        own = slot and event.author == self._author
        if own and not fresh and (slot in self._dates or len(self._dates) < _MOST_SLOTS):
            self._stamps[slot] = tuple(stamp)
            self._dates[slot] = max(event.date, self._dates.get(slot, 0))
        if len(self._inbox) < LONGEST_QUEUE:
            self._inbox.append(ReceivedFrame(frame, fresh))
            self._changed()

    def _subscription_changed(self) -> None:
        if not self.subscription.ready:
            # The dates are kept: a relay that serves a stale copy still holds the later one.
            self.greeted, self.posting, self._stamps = False, set(), {}
        self._changed()
