"""What this device keeps on the relays."""

from __future__ import annotations

from dataclasses import replace

from shashki.app.devices.packing import HEAD, KeyedVersion, ShardUse, arrange, pack, unpack
from shashki.channel.exchange import SlotExchange
from shashki.links.codec import decode, encode
from shashki.serialise import from_data
from shashki.store.core.commit import Change
from shashki.store.core.store import Store
from shashki.store.history.replica import Replica
from shashki.store.history.versions import live
from shashki.store.records.devices import OWN_SLOTS, DeviceHead, OwnSlot

#: A head is written again after so many seconds, so that the others know that the device is in use.
_SIGN_OF_LIFE = 20 * 60 * 60


class OwnSlots:
    """Each change is stored before it counts. It raises `StorageError` or `ConflictError`."""

    def __init__(self, store: Store, replica: Replica, slots: dict[str, OwnSlot]) -> None:
        self._store, self._replica, self.slots = store, replica, slots
        #: The versions for which the relays have no room.
        self.left_out: list[KeyedVersion] = []
        self._head: list[KeyedVersion] = []
        self._versions: dict[str, KeyedVersion] = {}

    @property
    def unsent(self) -> set[str]:
        """The keys of the records that are in a slot which no relay has yet."""
        held = (name for slot in self.slots.values() if not slot.sent for name in slot.holds)
        return {self._versions[name].key for name in held if name in self._versions}

    async def rearrange(self, date: int) -> None:
        """Bring the shards in line with the histories. `write_head` must follow."""
        histories, versions = self._replica.histories, {}
        for key, history in histories.items():
            for version in history.versions:
                if version.id not in history.sources:
                    name = f"{key} {version.id}"
                    versions[name] = self._versions.get(name) or KeyedVersion(key, version)
        deleted = {key for key, each in histories.items() if not live(each.versions)}
        uses = {n: ShardUse(s.holds, len(s.content) * 3 // 4) for n, s in self.slots.items()}
        arranged = arrange(versions.values(), uses, deleted)
        await self._write(
            {name: (pack(held), held) for name, held in arranged.shards.items()}, date
        )
        self._versions, self._head, self.left_out = versions, arranged.head, arranged.left_out

    async def write_head(self, head: DeviceHead) -> bool:
        """Says whether it has changed. Fewer versions than before are no reason to write it."""
        shards = {name: slot.counter for name, slot in self.slots.items() if name != HEAD}
        head = replace(head, shards=shards)
        if stored := self.slots.get(HEAD):
            heading, held = unpack(decode(stored.content))
            before: DeviceHead = from_data(DeviceHead, heading)
            recent = abs(head.date - before.date) < _SIGN_OF_LIFE
            histories = self._replica.histories
            deleted = any(
                each.version.text
                and each.key in histories
                and not live(histories[each.key].versions)
                for each in held
            )
            has_all = {each.name for each in self._head} <= set(stored.holds)
            if recent and has_all and not deleted and replace(before, date=head.date) == head:
                return False
        await self._write({HEAD: (pack(self._head, head), self._head)}, head.date)
        return True

    async def erase(self, date: int) -> None:
        """Empty every slot."""
        self._head = []
        await self._write({name: (pack([]), []) for name in self.slots if name != HEAD}, date)

    def offer(self, name: str, exchange: SlotExchange) -> None:
        if slot := self.slots.get(name):
            exchange.offer(name, slot.counter, decode(slot.content))

    async def note_copies(self, name: str, exchange: SlotExchange) -> None:
        """A slot counts as sent once a relay has it, and no longer when none that answers does."""
        if not (slot := self.slots.get(name)) or not (copies := exchange.copies(name)):
            return
        sent = slot.counter in copies or (slot.sent and exchange.mailbox.busy)
        if sent != slot.sent:
            await self._store.commit([Change(OWN_SLOTS, name, replace(slot, sent=sent), slot)])
            self.slots[name] = replace(slot, sent=sent)

    async def _write(
        self, contents: dict[str, tuple[bytes, list[KeyedVersion]]], date: int
    ) -> None:
        # The date keeps counters rising even if the browser's storage is put back to an old state.
        counter = max(date, max((each.counter for each in self.slots.values()), default=0) + 1)
        slots = {
            name: OwnSlot(counter, encode(content), tuple(each.name for each in held))
            for name, (content, held) in contents.items()
        }
        if slots:
            await self._store.commit(
                [Change(OWN_SLOTS, n, slots[n], self.slots.get(n)) for n in slots]
            )
            self.slots |= slots
