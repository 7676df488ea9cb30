"""The tab's one import, export, backup or restore. It goes on when the player leaves Games."""

from __future__ import annotations

import time
from collections.abc import Callable

from shashki.app.library.backups import Backup, Restore
from shashki.app.library.exporting import Export
from shashki.app.library.importing import Import
from shashki.app.library.transfer import Transfer
from shashki.rules import RUSSIAN, Variant
from shashki.store.backup import looks_like_backup
from shashki.store.store import Store
from shashki.web.screens.library.files import Files
from shashki.web.screens.library.words import names_in
from shashki.web.ui.i18n import _
from shashki.web.ui.saving import PDN_TYPE, OutgoingFile
from shashki.web.ui.screen import Page, Visit


class ActiveTransfer:
    def __init__(self, page: Page) -> None:
        self._page = page
        #: The work under way, or the last, until its report is closed.
        self.transfer: Transfer | None = None
        #: What it has made, and whether a download of that has begun.
        self.file: OutgoingFile | None = None
        self.downloading = False
        #: Set by the Games screen while it is open.
        self.finished: Callable[[], None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self.transfer and self.transfer.running)

    def take(self, visit: Visit, files: Files, variant: Variant = RUSSIAN) -> None:
        """Restore a backup, or import games: the content tells which it is."""
        if len(files) == 1 and looks_like_backup(files[0][1]):
            self.start(Restore(visit.store, files[0][1]))
        else:
            self.start(Import(visit.store, files, names_in(visit), variant))

    def start(self, transfer: Transfer) -> None:
        if self.busy:
            self._page.announce(_("Wait until the work in Games is done, or stop it."))
        else:
            self.transfer, self.file = transfer, None
            self._page.run(self._run(transfer))
            self._page.refresh()

    async def _run(self, transfer: Transfer) -> None:
        await transfer.run(self._progressed)
        whole, today = not (transfer.stopped or transfer.storage_failed), time.strftime("%Y-%m-%d")
        if whole and isinstance(transfer, Backup):
            text = "\n".join([*transfer.lines, ""])
            self.file = OutgoingFile(f"shashki-backup-{today}.jsonl", "application/jsonl", text)
        elif whole and isinstance(transfer, Export):
            self.file = OutgoingFile(f"shashki-{today}.pdn", PDN_TYPE, "\n".join(transfer.games))
        self.downloading = bool(self.file and self.file.download())
        if self.finished:
            self.finished()
        else:
            self._page.announce(_("The work in Games is done."))

    def _progressed(self) -> None:
        if self.finished:
            self._page.refresh()


_of_tab: dict[Store, ActiveTransfer] = {}


def active_transfer(visit: Visit) -> ActiveTransfer:
    return _of_tab.setdefault(visit.store, ActiveTransfer(visit.page))
