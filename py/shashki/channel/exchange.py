"""One group of a channel's slots on the relays: reading the others' and keeping one's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from shashki.channel.slots import Channel, NewerSlotError, Slot
from shashki.net.config import NetworkConfig
from shashki.net.mailbox import Mailbox, MailboxAddress, MailboxRelay
from shashki.net.relay import RelayPool

_DAY = 24 * 60 * 60
#: Relays are asked to keep a slot so long, and get it again once their copy is so old.
_LIFETIME, _REFRESH = 400 * _DAY, 30 * _DAY
#: Whoever has the secret can make up any number of members.
_MOST_SLOTS = 2_000


@dataclass(frozen=True)
class Relays:
    """The tab's sockets, and the relays that it may use."""

    pool: RelayPool
    config: NetworkConfig

    def clock(self) -> float:
        return self.pool.transport.clock()

    def date(self) -> int:
        return max(int(self.pool.transport.date()), 0)


@dataclass
class _Offer:
    counter: int
    content: bytes
    frame: str = ""


class SlotExchange:
    """Call `read` and then `write` a few times a second, and soon after `changed` is called."""

    def __init__(
        self,
        channel: Channel,
        group: str,
        relays: Relays,
        changed: Callable[[], None],
        *,
        hears_others: bool = True,
    ) -> None:
        self.channel, self.opened_at = channel, relays.clock()
        kind, tag = relays.config.channel_kind, channel.address(group)
        address = MailboxAddress(channel.relay_key, kind, _LIFETIME, tag, hears_others)
        self.mailbox = Mailbox(relays.pool, relays.config.relays, address, changed)
        #: The highest counter read, by author and name.
        self.counters: dict[tuple[str, str], int] = {}
        #: Whether a member runs a version whose slots this one cannot read.
        self.met_newer = False
        self._offers: dict[str, _Offer] = {}

    @property
    def is_read(self) -> bool:
        """Whether some relay has served all that it has, and `read` has returned it."""
        return bool(self.mailbox.ready) and not self.mailbox.inbox

    @property
    def is_settled(self) -> bool:
        """Whether every relay that answers has been read, and has all offers that it will take."""
        return self.is_read and not (self.mailbox.busy or self._due())

    async def read(self, *, own: bool = False) -> list[Slot]:
        """The others' slots that are later than any returned before; with `own`, its own too."""
        self.mailbox.tick()
        found = []
        while self.mailbox.inbox:
            try:
                slot = await self.channel.open(self.mailbox.inbox.popleft().text)
            except NewerSlotError:
                self.met_newer = True
                continue
            if slot and (own or slot.author != self.channel.key.public):
                known = self.counters.get((slot.author, slot.name))
                if len(self.counters) < _MOST_SLOTS if known is None else known < slot.counter:
                    self.counters[slot.author, slot.name] = slot.counter
                    found.append(slot)
        return found

    def offer(self, name: str, counter: int, content: bytes) -> None:
        """Store the counter first, so that a crash cannot give two contents the same one."""
        if name not in self._offers or self._offers[name].counter != counter:
            self._offers[name] = _Offer(counter, content)

    def withdraw(self, name: str) -> None:
        """Stop posting an offer. The relays keep what they have."""
        self._offers.pop(name, None)

    async def write(self) -> None:
        """Post each offer to each relay whose copy is missing, other or old."""
        for name in dict.fromkeys(name for name, _ in self._due()):
            offer = self._offers[name]
            offer.frame = offer.frame or await self.channel.frame(
                name, offer.counter, offer.content
            )
        for name, relay in self._due():
            if (offer := self._offers[name]).frame:
                relay.post(self.channel.relay_name(name), (str(offer.counter), ""), offer.frame)

    async def send_live(self, name: str, counter: int, content: bytes) -> None:
        """A slot that no relay stores, for members who are reading now."""
        frame = await self.channel.frame(name, counter, content)
        for relay in self.mailbox.ready:
            if relay.takes_live:
                relay.send_live(frame)

    def copies(self, name: str) -> list[int]:
        """For each relay that answers, the counter of its copy of an own slot; 0 if it has none."""
        return [self._counter_at(relay, name) for relay in self.mailbox.ready]

    def close(self) -> None:
        self.mailbox.close()

    def _counter_at(self, relay: MailboxRelay, name: str) -> int:
        stamp = relay.stamp(self.channel.relay_name(name))
        return int(stamp[0]) if stamp and stamp[0].isdecimal() and len(stamp[0]) < 20 else 0

    def _due(self) -> list[tuple[str, MailboxRelay]]:
        return [
            (name, relay)
            for name, offer in self._offers.items()
            for relay in self.mailbox.ready
            if relay.takes_post(slot := self.channel.relay_name(name))
            and (self._counter_at(relay, name) != offer.counter or relay.is_old(slot, _REFRESH))
        ]
