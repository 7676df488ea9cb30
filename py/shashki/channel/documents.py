"""A member's document: named items in as few slots as they fit.

A reader takes each item by itself, and merges it into what it has. So items may move from slot to
slot, and an old slot does no harm.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from shashki.channel.exchange import Relays, SlotExchange
from shashki.channel.slots import LARGEST_CONTENT, Slot
from shashki.links.codec import LinkFormat
from shashki.serialise import DamagedError, Json, from_data, parse_object, to_json

MOST_PARTS = 8
_VERSION, _RAW_DEFLATE = 1, -15
#: It leaves room for sealing a part to one reader.
_LARGEST_PART = LARGEST_CONTENT - 100
_PART = LinkFormat("document", _VERSION, longest_code=0, longest_data=400_000)
#: Seconds from a change to its sending, and between two sendings once a burst is used up. A minute
#: then has no more than the ten events that some relays allow a key.
_GATHER, _BETWEEN, _BURST = 1.0, 9.0, 3
#: Seconds after which a relay that has not taken a part is not expected to.
_PATIENCE = 15.0


class SendingState(Enum):
    SENDING = auto()
    #: Some relay has served all of it back.
    SENT = auto()
    UNREACHABLE = auto()


class LargeDocumentError(ValueError):
    """It would need more than `MOST_PARTS` slots."""


def pack_parts(items: Mapping[str, object]) -> list[bytes]:
    """Raises `LargeDocumentError`."""
    parts = list(_halved(sorted(items.items())))
    if len(parts) > MOST_PARTS:
        raise LargeDocumentError
    return parts


def _halved(items: list[tuple[str, object]]) -> Iterator[bytes]:
    text = to_json({"version": _VERSION, "items": dict(items)}).encode(errors="replace")
    packed = zlib.compress(text, 6, _RAW_DEFLATE)
    if len(packed) <= _LARGEST_PART and len(text) <= _PART.longest_data:
        yield packed
    elif len(items) > 1:
        yield from _halved(items[: len(items) // 2])
        yield from _halved(items[len(items) // 2 :])
    else:
        raise LargeDocumentError


def unpack_part(content: bytes | None) -> Json:
    """Its items. A damaged part has none, and neither has one of a later version."""
    with suppress(ValueError):
        part = parse_object(_PART.inflate(content or b"").decode())
        if part.get("version") == _VERSION:
            items: Json = from_data(Json, part.get("items"))
            return items
    return {}


def items_of(items: Json, prefix: str, kind: Any) -> dict[str, Any]:
    """Those whose names begin so and that are of this kind, by the rest of their names."""
    found = {}
    for name, data in items.items():
        if name.startswith(prefix):
            with suppress(DamagedError):
                found[name.removeprefix(prefix)] = from_data(kind, data)
    return found


class _Standing(NamedTuple):
    counter: int
    plain: bytes | None
    content: bytes


class DocumentWriter:
    """Pass it the member's own slots with `heard`, and then call `step`.

    It stores nothing: it compares the document with the relays' copy. With a `reader`, the document
    is sealed to that public key.
    """

    def __init__(self, exchange: SlotExchange, relays: Relays, name: str, reader: str = "") -> None:
        self._exchange, self._relays, self._name, self._reader = exchange, relays, name, reader
        self._wanted: dict[str, bytes] = {}
        self._standing: dict[str, _Standing] = {}
        #: What this writer has put in each slot. Two devices that differ must not take turns.
        self._written: dict[str, bytes] = {}
        self._send_at = self._rested_at = -inf
        self._too_large = False

    @property
    def delivery(self) -> SendingState:
        exchange, unwritten = self._exchange, self._unwritten()
        stored = (each.counter in exchange.copies(name) for name, each in self._standing.items())
        if self._too_large or not (exchange.mailbox.ready or exchange.mailbox.trying):
            return SendingState.UNREACHABLE
        if exchange.mailbox.ready and self._wanted and not unwritten and all(stored):
            return SendingState.SENT
        late = self._relays.clock() > self._rested_at + _PATIENCE
        refused = late and self._written and not unwritten and not exchange.mailbox.busy
        return SendingState.UNREACHABLE if refused else SendingState.SENDING

    def set(self, items: Mapping[str, object]) -> None:
        if not self._unwritten():
            self._send_at = self._relays.clock() + _GATHER
        try:
            parts, self._too_large = pack_parts(items), False
            self._wanted = {f"{self._name} {place}": part for place, part in enumerate(parts)}
        except LargeDocumentError:
            self._too_large = True

    def hurry(self) -> None:
        """For a page that may be about to close."""
        self._send_at = -inf
        self._rested_at = min(self._rested_at, self._relays.clock() + (_BURST - 1) * _BETWEEN)

    async def heard(self, slot: Slot) -> None:
        known = self._standing.get(slot.name)
        is_part = slot.name.rpartition(" ")[0] == self._name
        if is_part and (not known or slot.counter > known.counter):
            plain: bytes | None = slot.content
            if self._reader:
                plain = await self._exchange.channel.open_from(self._reader, slot.content)
            self._standing[slot.name] = _Standing(slot.counter, plain, slot.content)

    async def step(self) -> None:
        if not self._exchange.is_read:
            return
        now = self._relays.clock()
        for name in self._unwritten():
            if now >= max(self._send_at, self._rested_at - (_BURST - 1) * _BETWEEN):
                self._rested_at = max(self._rested_at, now) + _BETWEEN
                await self._write(name, self._wanted[name])
        waiting = self._unwritten()
        for name, each in self._standing.items():
            if name not in waiting:
                self._exchange.offer(name, each.counter, each.content)
        await self._exchange.write()

    def _unwritten(self) -> list[str]:
        return [
            name
            for name, plain in self._wanted.items()
            if name not in self._standing
            or plain not in (self._standing[name].plain, self._written.get(name))
        ]

    async def _write(self, name: str, plain: bytes) -> None:
        channel, known = self._exchange.channel, self._standing.get(name)
        content = await channel.seal_for(self._reader, plain) if self._reader else plain
        # The date keeps the counter rising after the relays have forgotten.
        last = max((known.counter if known else 0, *self._exchange.copies(name)))
        counter = max(last + 1, self._relays.date())
        self._standing[name], self._written[name] = _Standing(counter, plain, content), plain
