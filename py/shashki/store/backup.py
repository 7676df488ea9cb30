"""The backup file: a heading, one checksummed line for each record, and a last line that counts."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from shashki.notation.decoding import wide_encoding
from shashki.serialise import DamagedError, Json, from_data, members, parse_object, to_json
from shashki.store.core.backend import StorageError, texts_under
from shashki.store.core.ids import now
from shashki.store.core.kind import Format, Kind, TooNewError
from shashki.store.core.store import Store
from shashki.store.migrations.version1_keys import MARKERS, STUDIES
from shashki.store.records import progress
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.store.records.homework import HOMEWORK, RESULTS
from shashki.store.records.repertoire import REPERTOIRE
from shashki.store.records.settings import SETTINGS
from shashki.store.records.stars import STARS
from shashki.store.records.task_sets import SETS

#: Rooms and their seat keys stay out. A key belongs to the first kind whose prefix it has.
BACKED_UP: tuple[Kind[Any], ...] = (
    SETTINGS,
    GAMES,
    COLLECTIONS,
    REPERTOIRE,
    SETS,
    HOMEWORK,
    RESULTS,
    progress.LESSONS,
    progress.PUZZLES,
    progress.MISTAKES,
    progress.RATING,
    progress.DAY,
    progress.RUN,
    STARS,
    progress.STREAK,
    progress.OTHER_PROGRESS,
)
MOST_MEGABYTES = 512
_NAME = "shashki-backup"
#: Version 2 has the lines of version 1. The number makes an older app ask to be updated.
_FIRST_LINE = Format[Json](Json, {1: lambda heading: heading})
_LONGEST_LINE = 4 << 20
_HEADING = rf'"format"\s*:\s*"{_NAME}"'
#: The bytes in which the heading is looked for.
_HEAD = 400
BackupFault = Literal["not-a-backup", "too-new", "too-large"]


class RefusedBackupError(ValueError):
    def __init__(self, cause: BackupFault) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class BackupItem:
    key: str
    text: str
    #: Whether Continue offered this game of version 1.
    unfinished: bool | None = None

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{self.key}\n{self.text}".encode(errors="surrogatepass"))

    def line(self) -> str:
        fields = {name: value for name, value in members(self).items() if value is not None}
        # All ASCII, so that no editor's choice of code page can damage it.
        return to_json(fields | {"crc": self.checksum}, ascii_only=True)


def kind_of(key: str) -> Kind[Any] | None:
    return next((kind for kind in BACKED_UP if key.startswith(kind.prefix)), None)


def first_line() -> str:
    return _FIRST_LINE.encode({"format": _NAME, "made": now()})


def last_line(records: int) -> str:
    return to_json({"records": records})


async def backup_items(store: Store) -> AsyncIterator[BackupItem | None]:
    """All that the tab has, stored or not and migrated or not. None stands for a refused read."""
    marked: set[str] = set()
    with suppress(StorageError):
        marked = {key.replace(MARKERS, GAMES.prefix) for key in await store.backend.keys(MARKERS)}
    for kind in BACKED_UP:
        try:
            async for key, text in store[kind].texts():
                if kind_of(key) is kind:
                    yield BackupItem(key, text, key in marked or None)
            if kind is GAMES:
                async for key, text in texts_under(store.backend, STUDIES):
                    yield BackupItem(key, text)
        except StorageError:
            yield None


def _text_of(source: io.BytesIO) -> io.TextIOWrapper:
    """An editor may have saved the file again as UTF-16, or with other line ends."""
    encoding = wide_encoding(source.read(_HEAD)) or "utf-8-sig"
    source.seek(0)
    return io.TextIOWrapper(source, encoding, "replace")


def looks_like_backup(data: bytes) -> bool:
    return bool(re.search(_HEADING, _text_of(io.BytesIO(data[:_HEAD])).read()))


class BackupReader:
    """Raises `RefusedBackupError` at once, or yields each item, and None for a damaged line."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_MEGABYTES << 20:
            raise RefusedBackupError("too-large")
        self._source, self._size = io.BytesIO(data), len(data)
        self._text = _text_of(self._source)
        #: Whether the last line has been met, and every record that it counts.
        self.whole = False
        # A title or blank lines may stand above the heading.
        lines = (self._text.readline(_HEAD) for _ in range(_HEAD))
        try:
            _FIRST_LINE.decode(next((line for line in lines if re.search(_HEADING, line)), ""))
        except TooNewError:
            raise RefusedBackupError("too-new") from None
        except DamagedError:
            raise RefusedBackupError("not-a-backup") from None

    @property
    def progress(self) -> float:
        return self._source.tell() / self._size

    def __iter__(self) -> Iterator[BackupItem | None]:
        count = 0
        while line := self._text.readline(_LONGEST_LINE):
            if line.isspace() or (self.whole and "{" not in line):
                continue
            try:
                data = parse_object(line)
                if "records" in data:
                    self.whole = from_data(int, data["records"]) <= count
                    continue
                item = from_data(BackupItem, data)
                sound = item.checksum == data.get("crc")
            except DamagedError:
                sound = False
            count += 1
            yield item if sound else None
