"""The list of games: searching it, and deleting from it with undo."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from shashki.store.analysis import REVIEWS
from shashki.store.backend import StorageError
from shashki.store.commit import Change
from shashki.store.game import Mode
from shashki.store.game_row import PLAYED, UNFINISHED, GameRow
from shashki.store.games import GAMES, game_rows
from shashki.store.store import Store

PAGE = 25
ALL, IMPORTED, ANALYSED = "all", Mode.IMPORTED.value, Mode.ANALYSED.value
#: The index's groups that each choice of the list shows.
CATEGORIES = {
    ALL: (UNFINISHED, PLAYED, IMPORTED, ANALYSED),
    PLAYED: (UNFINISHED, PLAYED),
    IMPORTED: (IMPORTED,),
    ANALYSED: (ANALYSED,),
}
_GAMES_A_WRITE = 50


def _folded(text: str) -> str:
    return text.casefold().replace("ё", "е")


async def newest_first(store: Store, groups: Sequence[str]) -> AsyncIterator[GameRow]:
    sources = [game_rows(store, group) for group in groups]
    heads = await asyncio.gather(*(anext(source, None) for source in sources))
    while rows := [row for row in heads if row]:
        newest = max(rows, key=lambda row: (row.order, row.id))
        if newest.plies or not newest.mode.played:
            yield newest
        index = heads.index(newest)
        heads[index] = await anext(sources[index], None)


class Listing:
    """`describe` gives the words that the list shows for a row, which a search also meets."""

    def __init__(self, store: Store, describe: Callable[[GameRow], str]) -> None:
        self._store, self._describe = store, describe
        self.category, self.search, self.wanted = ALL, "", PAGE
        self.rows: list[GameRow] = []
        self.has_more = self.searching = False
        #: The player's losses, draws and wins against each level that has been met.
        self.results: dict[str, list[int]] = {}
        self._loads = 0
        #: For each deletion, the changes that would undo it.
        self._deletions: list[list[Change[Any]]] = []

    @property
    def last_deleted(self) -> int:
        """How many games `undo` would bring back."""
        return sum(each.kind is GAMES for last in self._deletions[-1:] for each in last)

    def narrow(self, *, category: str | None = None, search: str | None = None) -> None:
        self.category = category or self.category
        self.search = self.search if search is None else search
        self.wanted, self.searching = PAGE, True

    async def load(self) -> None:
        """Fill the list. A later call overtakes an earlier one."""
        self._loads = number = self._loads + 1
        found: list[GameRow] = []
        async for row in self.matches(lambda: number == self._loads):
            found.append(row)
            if len(found) > self.wanted:
                break
        if number == self._loads:
            self.rows, self.has_more = found[: self.wanted], len(found) > self.wanted
            self.searching = False

    async def count_results(self) -> None:
        results: dict[str, list[int]] = {}
        async for row in newest_first(self._store, [PLAYED]):
            if row.level and row.points is not None:
                results.setdefault(row.level, [0, 0, 0])[row.points] += 1
        self.results = results

    async def matches(self, go_on: Callable[[], bool] = lambda: True) -> AsyncIterator[GameRow]:
        """Every row of the category that has all the words searched for."""
        words = _folded(self.search).split()
        async for row in newest_first(self._store, CATEGORIES[self.category]):
            if not go_on():
                return
            text = words and _folded(f"{self._describe(row)} {row.other_tags} {row.date}")
            if all(word in text for word in words):
                yield row

    async def delete(self, rows: Sequence[GameRow]) -> None:
        """Delete games with their reviews."""
        undo: list[Change[Any]] = []
        try:
            for start in range(0, len(rows), _GAMES_A_WRITE):
                ids = [row.id for row in rows[start : start + _GAMES_A_WRITE]]
                undo += await self._store.delete(GAMES, ids)
                undo += await self._store.delete(REVIEWS, ids)
        except StorageError as error:
            self._store.failed(error)
        if undo:
            self._deletions.append(undo)

    async def undo(self) -> None:
        undo = self._deletions.pop() if self._deletions else []
        try:
            while undo:
                await self._store.commit(undo[-_GAMES_A_WRITE:])
                del undo[-_GAMES_A_WRITE:]
        except StorageError as error:
            self._deletions.append(undo)
            self._store.failed(error)

    def close(self) -> None:
        self._loads += 1
