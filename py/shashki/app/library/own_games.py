"""Recognises a game that was played here when its own PDN or link is opened."""

from __future__ import annotations

from shashki.app.library.exporting import Names
from shashki.store.core.store import Store
from shashki.store.records.games.content_ids import content_id
from shashki.store.records.games.kind import GAMES, game_rows
from shashki.store.records.games.notes import (
    OWN_EVENT,
    as_pdn,
    from_pdn,
    tree_of,
    united,
    with_tree,
)
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.games.row import PLAYED, UNFINISHED


class OwnGames:
    def __init__(self, store: Store, names: Names) -> None:
        self._store, self._names = store, names
        #: The played games under the ids that their PDN would get. Each date is read once.
        self._twins: dict[str, list[str]] = {}
        self._unread: dict[str, list[str]] | None = None

    async def take(self, arrived: GameRecord) -> tuple[GameRecord, GameRecord] | None:
        """The played game with the arrival's notes added, and as it was. Each is given once."""
        if arrived.tags.get("Event") != OWN_EVENT:
            return None
        await self._read(arrived.tags.get("Date", ""))
        twins = self._twins.get(content_id(arrived))
        if not (twins and (own := await self._store[GAMES].get(twins.pop(0)))):
            return None
        if not arrived.notes:
            return own, own
        return with_tree(own, united(tree_of(own), tree_of(arrived))), own

    async def _read(self, date: str) -> None:
        if self._unread is None:
            self._unread = {}
            for group in (UNFINISHED, PLAYED):
                async for row in game_rows(self._store, group):
                    self._unread.setdefault(row.date, []).append(row.id)
        for game_id in self._unread.pop(date, ()):
            if own := await self._store[GAMES].get(game_id):
                exported = from_pdn(as_pdn(own, self._names(own)), Mode.IMPORTED)
                self._twins.setdefault(content_id(exported), []).append(game_id)
