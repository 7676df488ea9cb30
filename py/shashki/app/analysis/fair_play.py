"""The engine gives no help with a room's round in progress."""

from __future__ import annotations

from shashki.notation import write_fen
from shashki.rules import Node
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.room_rows import open_rooms


class FairPlay:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_play: set[tuple[str, str]] = set()

    async def look(self) -> None:
        rooms = await open_rooms(self._store)
        self._in_play = {(r.variant.name, r.fen) for r in rooms if r.fen and not r.expired(now())}

    def bars(self, node: Node) -> bool:
        """Whether a room stands at this position, or at the one before it."""
        positions = (each.position for each in (node, node.parent) if each and self._in_play)
        return any((each.variant.name, write_fen(each)) in self._in_play for each in positions)
