"""The list of games: searching it, and deleting from it with undo."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence

from shashki.app.library.catalogue import Catalogue
from shashki.app.library.entry import ANALYSED, IMPORTED, Entry
from shashki.app.library.study import ENTRIES, REVIEWS, STUDIES
from shashki.store.backend import Records, Report, StorageError
from shashki.store.game_store import GAMES, UNFINISHED

PAGE = 25
ALL, PLAYED = "all", "played"
SHELVES = (ALL, PLAYED, IMPORTED, ANALYSED)
_GAMES_A_WRITE = 50
#: What was deleted together: for each game, its records by key.
_Deletion = list[dict[str, str]]


def _folded(text: str) -> str:
    return text.casefold().replace("ё", "е")


class Listing:
    """`describe` gives the words that the list shows for an entry, which a search also meets."""

    def __init__(self, records: Records, report: Report, describe: Callable[[Entry], str]) -> None:
        self._records, self._report, self._describe = records, report, describe
        self._catalogue = Catalogue(records, report)
        self.shelf, self.search, self.wanted = ALL, "", PAGE
        self.entries: list[Entry] = []
        self.has_more = self.searching = False
        self.results: dict[str, list[int]] = {}
        self._loads = 0
        self._deletions: list[_Deletion] = []

    @property
    def last_deleted(self) -> int:
        """How many games `undo` would bring back."""
        return len(self._deletions[-1]) if self._deletions else 0

    def narrow(self, *, shelf: str | None = None, search: str | None = None) -> None:
        self.shelf = shelf or self.shelf
        self.search = self.search if search is None else search
        self.wanted, self.searching = PAGE, True

    async def load(self) -> None:
        """Fill the list. A later call overtakes an earlier one."""
        self._loads = number = self._loads + 1
        found: list[Entry] = []
        try:
            async for entry in self.matches(lambda: number == self._loads):
                found.append(entry)
                if len(found) > self.wanted:
                    break
        except StorageError as error:
            self._report(error.trouble)
        if number == self._loads:
            self.entries, self.has_more = found[: self.wanted], len(found) > self.wanted
            self.searching = False

    async def count_results(self) -> None:
        try:
            self.results = await self._catalogue.results_by_level()
        except StorageError as error:
            self._report(error.trouble)

    async def matches(self, go_on: Callable[[], bool] = lambda: True) -> AsyncIterator[Entry]:
        """Every entry on the shelf that has all the words searched for."""
        shelf, words, catalogue = self.shelf, _folded(self.search).split(), self._catalogue
        source = {ALL: catalogue.everything, PLAYED: catalogue.played}.get(shelf, catalogue.studies)
        async for entry in source():
            if not go_on():
                return
            if shelf in (ALL, PLAYED, entry.kind):
                text = words and _folded(f"{self._describe(entry)} {entry.other_tags} {entry.date}")
                if all(word in text for word in words):
                    yield entry

    async def delete(self, entries: Sequence[Entry]) -> None:
        """Delete games with their notes and reviews."""
        deletion: _Deletion = []
        try:
            for start in range(0, len(entries), _GAMES_A_WRITE):
                some = entries[start : start + _GAMES_A_WRITE]
                games = await asyncio.gather(*map(self._records_of, some))
                await self._records.write({key: None for texts in games for key in texts})
                deletion += filter(None, games)
        except StorageError as error:
            self._report(error.trouble)
        if deletion:
            self._deletions.append(deletion)

    async def undo(self) -> None:
        deletion = self._deletions.pop() if self._deletions else []
        try:
            while some := deletion[-_GAMES_A_WRITE:]:
                texts = {key: text for game in some for key, text in game.items()}
                if not await self._records.write(texts, dict.fromkeys(texts)):
                    # Another tab has saved one of these since, and its version is the later.
                    for key, text in texts.items():
                        await self._records.write({key: text}, {key: None})
                del deletion[-_GAMES_A_WRITE:]
        except StorageError as error:
            self._deletions.append(deletion)
            self._report(error.trouble)

    def close(self) -> None:
        self._loads += 1

    async def _records_of(self, entry: Entry) -> dict[str, str]:
        prefixes = (GAMES, UNFINISHED) if entry.played else (ENTRIES,)
        keys = [prefix + entry.id for prefix in (*prefixes, STUDIES, REVIEWS)]
        texts = [await self._records.read(key) for key in keys]
        return {key: text for key, text in zip(keys, texts, strict=True) if text is not None}
