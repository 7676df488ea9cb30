"""The tab's one import, export, backup or restore. It goes on when the player leaves Games."""

from __future__ import annotations

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable
from functools import partial

from js import location, navigator

from shashki.app.library.backups import Backup, Restore
from shashki.app.library.exporting import Export
from shashki.app.library.importing import Import
from shashki.app.library.removal import Removal, Undoing
from shashki.app.library.transfer import Transfer
from shashki.app.routes import AppRoute
from shashki.rules import RUSSIAN
from shashki.store.core.store import Store
from shashki.web.platform.thread import WorkerThread
from shashki.web.screens.library.files import Files, is_backup
from shashki.web.screens.library.words import names_in
from shashki.web.ui.i18n import _
from shashki.web.ui.saving import PDN_TYPE, OutgoingFile, TextWriter
from shashki.web.ui.screen import Page, Visit


class ActiveTransfer:
    def __init__(self, page: Page, store: Store) -> None:
        self._page, self._store = page, store
        #: The work under way, or the last, until its report is closed.
        self.transfer: Transfer | None = None
        #: What it has made, and whether a download of that has begun.
        self.file: OutgoingFile | None = None
        self.downloading = False
        #: The other player into whose storage it restores, if any.
        self.profile: str | None = None
        #: Set by the Games screen while it is open.
        self.finished: Callable[[], None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self.transfer and self.transfer.running)

    def clear(self) -> None:
        if not self.busy:
            self.transfer = self.file = None

    async def take(self, visit: Visit, files: Files) -> None:
        """Restore a backup, or import games: the content tells which it is."""
        if len(files) == 1 and await is_backup(files[0]):
            self.start(Restore(visit.store, files[0], asks=True))
        else:
            cores = navigator.hardwareConcurrency
            # Workers of its own, so that the computer can go on thinking in the usual one.
            reader = partial(WorkerThread, export="read")
            self.start(Import(visit.store, files, RUSSIAN, reader, cores))

    def back_up(self, visit: Visit) -> None:
        name, writer = f"shashki-backup-{time.strftime('%Y-%m-%d')}.jsonl", TextWriter()
        self.start(
            Backup(visit.store, writer.write), OutgoingFile(name, "application/jsonl", writer)
        )

    def export(
        self, visit: Visit, ids: Callable[[], Awaitable[list[str]]], title: str = ""
    ) -> None:
        name, writer = title or f"shashki-{time.strftime('%Y-%m-%d')}", TextWriter()
        if not self.busy:
            work = Export(visit.store, ids(), names_in(visit), writer.write)
            self.start(work, OutgoingFile(f"{name}.pdn", PDN_TYPE, writer))

    def delete_own(self, earlier: Removal) -> None:
        self.start(Removal(self._store, asyncio.sleep(0, earlier.own), earlier=earlier))

    def undo(self, work: Removal | Undoing) -> None:
        self.start(Undoing(self._store, work.undoing))

    def start(self, transfer: Transfer, file: OutgoingFile | None = None) -> None:
        """`file` holds the `TextWriter` that the transfer writes to."""
        if self.busy:
            self._page.announce(_("Wait until the work in Games is done, or stop it."))
        else:
            self.transfer, self.file, self.profile = transfer, None, None
            self._page.run(self._run(transfer, file))
            self._page.refresh()

    async def _run(self, transfer: Transfer, file: OutgoingFile | None) -> None:
        # Looking through the whole app for garbage would stop the page for a tenth of a second.
        gc.freeze()
        try:
            await transfer.run(self._progressed)
        finally:
            gc.unfreeze()
        if file and not (transfer.stopped or transfer.storage_failed):
            self.file = file._replace(content=file.content.blob())
        self.downloading = bool(self.file and self.file.download())
        if self.finished:
            self.finished()
        elif location.hash != AppRoute.GAMES.address():
            self._page.announce(_("The work in Games is done."))

    def _progressed(self) -> None:
        if self.finished:
            self._page.refresh()


_of_tab: dict[Store, ActiveTransfer] = {}


def active_transfer(visit: Visit) -> ActiveTransfer:
    return _of_tab.setdefault(visit.store, ActiveTransfer(visit.page, visit.store))
