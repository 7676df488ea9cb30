"""Making a backup, and restoring one by merging it into what is here."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from shashki.app.library.input_file import InputFile
from shashki.app.library.transfer import Transfer
from shashki.notation import NotationError
from shashki.store import backup
from shashki.store.backup import BackupFault, BackupReader, RefusedBackupError
from shashki.store.backup_owner import BackupOwner
from shashki.store.catalogue.catalogue import catalogue_of
from shashki.store.core.store import Store
from shashki.store.restoring import ItemMerger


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


class Restore(Transfer):
    """Each record is checked by itself, so a damaged file gives up all of it that is sound.

    With `asks`, a backup that may be another player's is not restored, and `stranger` is set.
    """

    def __init__(self, store: Store, file: InputFile, *, asks: bool = False) -> None:
        super().__init__(store)
        self.file, self._merger, self._asks = file, ItemMerger(store, undeletes=True), asks
        #: The name in such a backup, which may be empty.
        self.stranger: str | None = None
        self.tally = self._merger.tally
        self.refusal: BackupFault | None = None
        self.unreadable: NotationError | None = None
        self.cut_short = False

    async def _work(self) -> None:
        if self._asks and (owner := await self._owner()).may_be_another and not self.stopped:
            self.stranger = owner.name
            return
        reader = BackupReader(self.file.size, self.file.read)
        try:
            await self._take(reader)
            self.cut_short = not (reader.whole or self.stopped)
        except NotationError as error:
            self.unreadable = error
        except RefusedBackupError as error:
            self.refusal = error.cause
        if not self.stopped:
            await self._merger.write()
        if self._merger.written_games and not self.stopped:
            await catalogue_of(self._store).catch_up()

    async def _owner(self) -> BackupOwner:
        await (owner := BackupOwner(self._store)).look()
        # The reading that restores meets the same fault, and tells of it.
        with suppress(NotationError, RefusedBackupError):
            async for item in BackupReader(self.file.size, self.file.read):
                if owner.is_settled or self.stopped:
                    break
                if item:
                    await owner.see(item)
                await self._pace.rest()
        return owner

    async def _take(self, reader: BackupReader) -> None:
        async for item in reader:
            if self.stopped:
                return
            await self._merger.add(item)
            self.progress = reader.progress
            await self._pace.rest()
