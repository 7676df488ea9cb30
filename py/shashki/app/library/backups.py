"""Making a backup, and restoring one by merging it into what is here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from shashki.app.library.input_file import InputFile
from shashki.app.library.transfer import Transfer
from shashki.notation import NotationError
from shashki.serialise import DamagedError
from shashki.store import backup
from shashki.store.backup import BackupFault, BackupItem, BackupReader, RefusedBackupError
from shashki.store.catalogue.catalogue import catalogue_of
from shashki.store.core.commit import Change, Effect
from shashki.store.core.kind import TooNewError
from shashki.store.core.store import Store
from shashki.store.migrations.version1_games import Converter, is_legacy
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.store.records.settings import SETTINGS

_ITEMS_A_WRITE = 100


class Backup(Transfer):
    """`write` takes the file's text, a line at a time."""

    def __init__(self, store: Store, write: Callable[[str], object]) -> None:
        super().__init__(store)
        self._write = write
        #: Whether storage could not be read, so that the file has only what this tab holds.
        self.partial = False

    async def _work(self) -> None:
        self._write(f"{backup.first_line()}\n")
        records = 0
        async for item in backup.backup_items(self._store):
            if self.stopped:
                return
            if item:
                records += 1
                self._write(f"{item.line()}\n")
            self.partial |= not item
            await self._pace.rest()
        self._write(f"{backup.last_line(records)}\n")


@dataclass
class Tally:
    #: Records written: new games, games that gained moves or notes, and items of progress.
    games: int = 0
    updated: int = 0
    learnt: int = 0
    #: Passed over: games that are here already, and records that cannot be read.
    known: int = 0
    damaged: int = 0
    too_new: int = 0


class Restore(Transfer):
    """Each record is checked by itself, so a damaged file gives up all of it that is sound."""

    def __init__(self, store: Store, file: InputFile) -> None:
        super().__init__(store)
        self._file, self._converter = file, Converter(store)
        #: For each item, the change to its own record and then any that go with it.
        self._waiting: list[list[Change[Any]]] = []
        self._written: set[str] = set()
        self.tally = Tally()
        self.refusal: BackupFault | None = None
        self.unreadable: NotationError | None = None
        self.cut_short = False

    async def _work(self) -> None:
        reader = BackupReader(self._file.size, self._file.read)
        try:
            await self._take(reader)
            self.cut_short = not (reader.whole or self.stopped)
        except NotationError as error:
            self.unreadable = error
        except RefusedBackupError as error:
            self.refusal = error.cause
        if not self.stopped:
            await self._write()
        if self._written and not self.stopped:
            await catalogue_of(self._store).catch_up()

    async def _take(self, reader: BackupReader) -> None:
        folder = ""
        async for item in reader:
            if self.stopped:
                return
            # Notes of version 1 look for their game in storage, so each folder is written in turn.
            before, folder = folder, item.key.partition("/")[0] if item else folder
            if folder != before or len(self._waiting) >= _ITEMS_A_WRITE:
                await self._write()
            try:
                self._waiting.append(await self._changes(item))
            except DamagedError:
                self.tally.damaged += 1
            except TooNewError:
                self.tally.too_new += 1
            self.progress = reader.progress
            await self._pace.rest()

    async def _changes(self, item: BackupItem | None) -> list[Change[Any]]:
        if item and is_legacy(item.key, item.text):
            unfinished = bool(item.unfinished)
            return await self._converter.changes(item.key, item.text, unfinished=unfinished)
        if not (item and (kind := backup.kind_of(item.key))):
            raise DamagedError("a backup holds no such record")
        record_id = item.key.removeprefix(kind.prefix)
        if kind is SETTINGS and record_id:
            raise DamagedError("a backup holds no such record")
        return [Change(kind, record_id, kind.read(record_id, item.text))]

    async def _write(self) -> None:
        waiting, self._waiting = self._waiting, []
        await self._store.commit([change for changes in waiting for change in changes])
        for change, *_aliases in waiting:
            if change.kind in (SETTINGS, COLLECTIONS) or change.stored_id in self._written:
                continue
            if change.effect is Effect.NONE:
                self.tally.known += change.kind is GAMES
            elif change.kind is GAMES:
                self._written.add(change.stored_id)
                is_new = change.effect is Effect.WRITTEN and not change.base
                self.tally.games += is_new
                self.tally.updated += not is_new
            else:
                self.tally.learnt += 1
