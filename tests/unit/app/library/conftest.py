import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from shashki.app.library.backup import Backup
from shashki.app.library.importing import Import
from shashki.app.library.listing import Listing
from shashki.app.library.restoring import Restore
from shashki.app.library.study_store import StudyStore
from shashki.notation import read_pdn
from shashki.store.game import Mode, SavedGame
from shashki.store.game_store import GameStore
from shashki.store.settings import SettingsStore
from stand_ins import MemoryRecords, MemorySlots


class Profile:
    """One browser's storage, with each of the library's jobs as a plain call."""

    def __init__(self):
        self.records, self.troubles = MemoryRecords(), []
        self.texts, self.report = self.records.texts, self.troubles.append
        self.settings = SettingsStore(MemorySlots(), self.report)
        self.games = GameStore(self.records, self.report)
        self.studies = StudyStore(self.records, self.report)
        self.listing = Listing(
            self.records, self.report, lambda e: f"{e.white} {e.black} {e.event}"
        )

    def wait(self, work):
        """In a thread, since Playwright may keep a loop running in this one."""
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()

    def play(self, moves, mode=Mode.LOCAL, **more):
        saved = SavedGame(mode, next(read_pdn(moves)).game(), **more)
        return self.wait(self.games.save(saved))

    def take(self, *files):
        named = [
            (f"{n}.pdn", f if isinstance(f, bytes) else f.encode()) for n, f in enumerate(files)
        ]
        return self.run(Import(self.records, self.report, named))

    def backup(self):
        return "\n".join(
            self.run(Backup(self.records, self.report, self.settings.current)).lines
        ).encode()

    def restore(self, data):
        return self.run(Restore(self.records, self.report, self.settings, data))

    def listed(self, **narrowed):
        self.listing.narrow(**narrowed)
        self.wait(self.listing.load())
        return self.listing.entries

    def study(self, entry):
        return self.wait(self.studies.load(entry.id))

    def run(self, transfer):
        self.wait(transfer.run())
        return transfer


@pytest.fixture
def here():
    return Profile()


@pytest.fixture
def there():
    return Profile()
