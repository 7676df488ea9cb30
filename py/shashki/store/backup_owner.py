"""Whether a backup is of the player into whose storage it is about to go."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from shashki.serialise import DamagedError
from shashki.store.backup import BackupItem
from shashki.store.core.kind import MARKED, Kind, TooNewError
from shashki.store.core.store import Store
from shashki.store.records import progress
from shashki.store.records.classes import CLASSES, ENROLMENTS
from shashki.store.records.friends import FRIENDS
from shashki.store.records.games.kind import GAMES, IMPORTED
from shashki.store.records.homework import HOMEWORK, RESULTS
from shashki.store.records.repertoire import REPERTOIRE
from shashki.store.records.settings import SETTINGS
from shashki.store.records.task_sets import SETS
from shashki.store.records.tournaments import TOURNAMENTS

#: What would be mixed up with another player's. An imported game is anybody's, and a rating
#: without a tried puzzle is only the answer to a newcomer's question.
_PERSONAL = tuple(
    kind.prefix
    for kind in (
        *(GAMES, SETS, HOMEWORK, RESULTS, REPERTOIRE, TOURNAMENTS, CLASSES, ENROLMENTS, FRIENDS),
        *(progress.LESSONS, progress.PUZZLES, progress.MISTAKES),
    )
)
#: Ids that were drawn at random, which two players never have in common. A game's has its time
#: first, which begins with 0 for centuries.
_DRAWN = (f"{GAMES.prefix}0", SETS.prefix, TOURNAMENTS.prefix, CLASSES.prefix, ENROLMENTS.prefix)
_SCHEDULED: tuple[Kind[Any], ...] = (progress.PUZZLES, progress.MISTAKES, REPERTOIRE)


def _is_personal(item: BackupItem) -> bool:
    if item.key.startswith(IMPORTED):
        return '"own":true' in item.text
    return item.key.startswith(_PERSONAL)


class BackupOwner:
    """Give `see` the items until `is_settled`. Both it and `look` may raise `StorageError`."""

    def __init__(self, store: Store) -> None:
        self._store, self._keys, self._own_name = store, set[str](), ""
        #: The name in the backup, if it has one.
        self.name = ""
        #: Whether the player here has nothing to mix up, or something in common with the backup.
        self.is_settled = False
        self._is_personal = False

    @property
    def may_be_another(self) -> bool:
        return self._is_personal and not self.is_settled

    async def look(self) -> None:
        store = self._store
        await store.settled()
        for prefix in _PERSONAL:
            bulk = IMPORTED if prefix == GAMES.prefix else ""
            self._keys.update(await store.backend.keys(prefix, without=bulk))
        self._keys.update(key.removeprefix(MARKED) for key in await store.backend.keys(MARKED))
        settings = await store[SETTINGS].get("")
        self._own_name, self.is_settled = settings.name if settings else "", not self._keys

    async def see(self, item: BackupItem) -> None:
        self._is_personal |= _is_personal(item)
        with suppress(DamagedError, TooNewError):
            if item.key == SETTINGS.prefix:
                self.name = SETTINGS.format.decode(item.text).name
                self.is_settled |= self.name.casefold() == self._own_name.casefold() != ""
            elif item.key in self._keys:
                self.is_settled |= item.key.startswith(_DRAWN) or await self._is_same_work(item)

    async def _is_same_work(self, item: BackupItem) -> bool:
        """Whether both have a try or a game from the same millisecond, or one pupil's homework."""
        for kind in _SCHEDULED:
            if item.key.startswith(kind.prefix):
                here = await self._store[kind].get(item.key.removeprefix(kind.prefix))
                return bool(here and 0 < here.updated == kind.format.decode(item.text).updated)
        if item.key.startswith(HOMEWORK.prefix):
            begun = await self._store[HOMEWORK].get(item.key.removeprefix(HOMEWORK.prefix))
            return bool(begun and begun.work.pupil == HOMEWORK.format.decode(item.text).work.pupil)
        if item.key.startswith((IMPORTED, f"{GAMES.prefix}a")):
            game = await self._store[GAMES].get(item.key.removeprefix(GAMES.prefix))
            return bool(
                game and game.own and game.created == GAMES.format.decode(item.text).created
            )
        return False
