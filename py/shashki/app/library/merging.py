"""What to write so that a record of a backup joins the library, and nothing of either is lost."""

from __future__ import annotations

import re
from dataclasses import fields, replace
from types import MappingProxyType
from typing import NamedTuple

from shashki.app.library.backup import PROGRESS, Item
from shashki.app.library.covering import covers
from shashki.app.library.entry import ANALYSED, Entry
from shashki.app.library.study import ENTRIES, NOTES, STUDIES, Study, fingerprint_of
from shashki.store.backend import Texts
from shashki.store.formats import DamagedError, Fields, TooNewError
from shashki.store.game import SavedGame
from shashki.store.game_store import GAMES, UNFINISHED
from shashki.store.settings import Settings

_TIME_IN_ID = 12
#: That of `app.learn.items`, whose bundle may not be loaded.
_PROGRESS_VERSION = 1


class Merge(NamedTuple):
    """Nothing at all means that the library has it already."""

    changes: Texts = MappingProxyType({})
    #: The same record under an id of its own, where the two versions have parted.
    copy: Item | None = None
    #: The fingerprint of an imported game that has not been changed since.
    pristine: str = ""

    @property
    def listed(self) -> bool:
        """Whether the changes add to the list of games, or bring one of them up to date."""
        return any(key.startswith((GAMES, ENTRIES)) for key in self.changes)


def merge(item: Item, here: str | None) -> Merge:
    """`here` is the library's text under the same key. Raises `DamagedError` or `TooNewError`."""
    if item.text == here:
        return Merge()
    if item.key.startswith(PROGRESS):
        return _progress(item, here)
    if item.key.startswith(GAMES):
        return _game(item, here)
    if item.key.startswith(STUDIES):
        return _study(item, here)
    raise DamagedError("a backup holds no such record")


def merged_settings(here: Settings, text: str) -> dict[str, object]:
    """The backup's choice of each setting that has not been chosen on this device."""
    theirs, usual = Settings.decode(text), Settings()
    names = [field.name for field in fields(Settings)]
    unchosen = [name for name in names if getattr(here, name) == getattr(usual, name)]
    return {name: getattr(theirs, name) for name in unchosen} | {
        "setups": {**theirs.setups, **here.setups}
    }


def _updated(text: str) -> float:
    record = Fields.parse(text)
    if record.get("version", int) > _PROGRESS_VERSION:
        raise TooNewError("the progress is of a later version")
    return record.get("updated", float)


def _progress(item: Item, here: str | None) -> Merge:
    updated = _updated(item.text)
    try:
        later = here is None or updated > _updated(here)
    except DamagedError:
        later = True
    except TooNewError:
        later = False
    return Merge({item.key: item.text}) if later else Merge()


def _check_id(item: Item, own_id: str) -> None:
    if item.key.partition("/")[2] != own_id or not re.fullmatch(r"[\w-]{1,80}", own_id, re.ASCII):
        raise DamagedError("the record is not under its own id")


def _copy_id(item: Item, own_id: str) -> str:
    """The same each time, so that restoring twice makes one copy."""
    return own_id[:_TIME_IN_ID] + fingerprint_of(item.text)


def _game(item: Item, here: str | None) -> Merge:
    theirs = SavedGame.decode(item.text)
    _check_id(item, theirs.id)
    Entry.of_played(item.text)
    offered = "" if item.unfinished and not theirs.result else None
    take = Merge({item.key: item.text, UNFINISHED + theirs.id: offered})
    if here is None:
        return take
    try:
        mine = SavedGame.decode(here)
    except (DamagedError, TooNewError):
        pass
    else:
        if _continues(mine, theirs):
            return Merge()
        if _continues(theirs, mine) and theirs.updated >= mine.updated:
            return take
    copy = replace(theirs, id=_copy_id(item, theirs.id))
    return Merge(copy=Item(GAMES + copy.id, copy.encode(), item.unfinished))


def _continues(longer: SavedGame, shorter: SavedGame) -> bool:
    begins = longer.game.positions[: shorter.game.ply + 1] == shorter.game.positions
    return begins and shorter.stopped in (None, longer.stopped)


def _study(item: Item, here: str | None) -> Merge:
    theirs = Study.decode(item.text)
    _check_id(item, theirs.id)
    take: dict[str, str | None] = {item.key: item.text, **theirs.entry_text()}
    if here is None:
        return Merge(take, pristine=theirs.fingerprint if theirs.pristine else "")
    try:
        mine = Study.decode(here)
    except (DamagedError, TooNewError):
        pass
    else:
        if theirs.updated > mine.updated and covers(theirs.record.root, mine.record.root):
            return Merge(take)
        if covers(mine.record.root, theirs.record.root):
            return Merge()
    theirs.id = _copy_id(item, theirs.id)
    theirs.kind = ANALYSED if theirs.kind == NOTES else theirs.kind
    return Merge(copy=Item(STUDIES + theirs.id, theirs.encode()))
