"""Restoring a backup, by merging it into what is here."""

from __future__ import annotations

import asyncio
from collections import Counter

from shashki.app.library.backup import (
    PREFIXES,
    PROGRESS,
    SETTINGS,
    BackupReader,
    Item,
    Refusal,
    RefusedBackupError,
)
from shashki.app.library.catalogue import Catalogue
from shashki.app.library.merging import merge, merged_settings
from shashki.app.library.transfer import Transfer
from shashki.store.backend import Records, Report
from shashki.store.formats import DamagedError, TooNewError
from shashki.store.settings import SettingsStore

_ITEMS_A_WRITE = 100


class Tally:
    def __init__(self) -> None:
        #: Records written: games, and items of progress.
        self.games = self.learnt = 0
        #: Records passed over.
        self.known = self.damaged = self.too_new = 0

    def add(self, other: Tally) -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)


class Restore(Transfer):
    """Each record is checked by itself, so a damaged file gives up all of it that is sound."""

    def __init__(
        self, records: Records, report: Report, settings: SettingsStore, data: bytes
    ) -> None:
        super().__init__(records, report)
        self._settings, self._data = settings, data
        self._in_library: Counter[str] = Counter()
        self.tally = Tally()
        self.refusal: Refusal | None = None
        self.cut_short = False

    async def _work(self) -> None:
        data, self._data = self._data, b""
        try:
            reader = BackupReader(data)
        except RefusedBackupError as error:
            self.refusal = error.cause
            return
        self._in_library = await Catalogue(self._records, self._report).fingerprints()
        waiting: dict[str, Item] = {}
        for item in reader:
            if self.stopped:
                return
            if item and item.key == SETTINGS:
                self._take_settings(item.text)
            elif item and item.key.startswith(PREFIXES):
                if item.key in waiting or len(waiting) >= _ITEMS_A_WRITE:
                    await self._take(list(waiting.values()))
                    waiting = {}
                waiting[item.key] = item
            else:
                self.tally.damaged += 1
            self.progress = reader.progress
            await self._pace.rest()
        await self._take(list(waiting.values()))
        self.cut_short = not reader.whole

    def _take_settings(self, text: str) -> None:
        try:
            self._settings.update(**merged_settings(self._settings.current, text))
        except DamagedError:
            self.tally.damaged += 1
        except TooNewError:
            self.tally.too_new += 1

    async def _take(self, items: list[Item]) -> None:
        """Merge the items in one write, and afresh if another tab writes one of them first."""
        while items:
            keys = [item.key for item in items]
            texts = await asyncio.gather(*map(self._records.read, keys))
            tally, copies = Tally(), []
            changes: dict[str, str | None] = {}
            for item, here in zip(items, texts, strict=True):
                await self._pace.rest()
                try:
                    merged = merge(item, here)
                except DamagedError:
                    tally.damaged += 1
                    continue
                except TooNewError:
                    tally.too_new += 1
                    continue
                if merged.copy:
                    copies.append(merged.copy)
                elif not merged.changes or self._in_library[merged.pristine]:
                    tally.known += 1
                else:
                    changes |= merged.changes
                    tally.learnt += item.key.startswith(PROGRESS)
                    tally.games += merged.listed
            if await self._records.write(changes, dict(zip(keys, texts, strict=True))):
                self.tally.add(tally)
                items = copies
