"""Saving and finding games. Where storage fails, they are kept for as long as the tab is open."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from shashki.store.backend import Records, Report, StorageError, open_record
from shashki.store.game import SavedGame

GAMES = "games/"
#: A key here marks a game that "Continue" offers.
UNFINISHED = "unfinished/"


class GameStore:
    def __init__(self, records: Records, report: Report) -> None:
        self._records = records
        self.report = report
        self._unsaved: dict[str, SavedGame] = {}
        self._abandoned: set[str] = set()
        #: The latest state of each game that is waiting for its turn to be written, by its writer.
        self.queued: dict[object, SavedGame] = {}

    def unwritten(self) -> list[SavedGame]:
        """The games of which storage may not have the latest state."""
        latest = self._unsaved | {saved.id: saved for saved in self.queued.values()}
        return [saved for saved in latest.values() if saved.id not in self._abandoned]

    async def load(self, game_id: str) -> SavedGame | None:
        if game_id in self._unsaved:
            return self._unsaved[game_id]
        try:
            return await open_record(self._records, GAMES + game_id, SavedGame.decode, self.report)
        except StorageError as error:
            self.report(error.trouble)
            return None

    async def unfinished(self) -> list[SavedGame]:
        """The games to continue, the one last played first."""
        ids = self._unsaved.keys() - self._abandoned
        try:
            ids |= {key.removeprefix(UNFINISHED) for key, _ in await self._records.scan(UNFINISHED)}
        except StorageError as error:
            self.report(error.trouble)
        games = [await self.load(game_id) for game_id in ids]
        going_on = [saved for saved in games if saved and not saved.result]
        return sorted(going_on, key=lambda saved: (saved.updated, saved.id), reverse=True)

    async def save(self, saved: SavedGame) -> SavedGame | None:
        """The game as it now stands in storage, or None if another tab has changed it there."""
        key, text = GAMES + saved.id, saved.encode()
        self._unsaved[saved.id] = saved
        changes = {key: text, UNFINISHED + saved.id: None if saved.result else ""}
        try:
            written = await self._records.write(changes, {key: saved.stored})
        except StorageError as error:
            self.report(error.trouble)
            return saved
        self._unsaved.pop(saved.id, None)
        return replace(saved, stored=text) if written else None

    async def abandon(self, saved: SavedGame) -> None:
        """Stop offering a game to continue. It stays in storage, unless it has no move."""
        self._abandoned.add(saved.id)
        changes: dict[str, str | None] = {UNFINISHED + saved.id: None}
        if not saved.game.ply:
            changes[GAMES + saved.id] = None
        try:
            await self._records.write(changes, {GAMES + saved.id: saved.stored})
        except StorageError as error:
            self.report(error.trouble)

    def watch(self, changed: Callable[[str], None]) -> Callable[[], None]:
        """Hear the id of each game that another tab saves."""

        def hear(keys: list[str]) -> None:
            for key in keys:
                if key.startswith(GAMES):
                    changed(key.removeprefix(GAMES))

        return self._records.watch(hear)
