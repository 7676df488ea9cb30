"""The engine gives no help with a room's round in progress."""

from __future__ import annotations

from shashki.notation import write_fen
from shashki.rules import Node
from shashki.store.backend import Records
from shashki.store.game import now
from shashki.store.open_rooms import open_rooms


class FairPlay:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._in_play: set[tuple[str, str]] = set()

    async def look(self) -> None:
        rooms = await open_rooms(self._records)
        self._in_play = {(r.variant, r.fen) for r in rooms if r.fen and not r.expired(now())}

    def bars(self, node: Node) -> bool:
        """Whether a room stands at this position, or at the one before it."""
        positions = (each.position for each in (node, node.parent) if each and self._in_play)
        return any((each.variant.name, write_fen(each)) in self._in_play for each in positions)
