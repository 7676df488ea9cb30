"""The backup file: a heading, one checksummed line for each record, and a last line that counts."""

from __future__ import annotations

import codecs
import io
import re
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from shashki.notation.decoding import encoding_of
from shashki.serialise import DamagedError, Json, from_data, members, parse_object, to_json
from shashki.store.core.backend import StorageError, texts_under
from shashki.store.core.ids import now
from shashki.store.core.kind import Format, Kind, TooNewError
from shashki.store.core.store import Store
from shashki.store.history.replica import Replica
from shashki.store.history.versions import Version
from shashki.store.migrations.version1_keys import MARKERS, STUDIES
from shashki.store.records import progress
from shashki.store.records.classes import CLASSES, ENROLMENTS
from shashki.store.records.friends import FRIENDS
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.store.records.homework import HOMEWORK, RESULTS
from shashki.store.records.online_tournaments import PARTICIPATIONS
from shashki.store.records.repertoire import REPERTOIRE
from shashki.store.records.settings import SETTINGS
from shashki.store.records.stars import STARS
from shashki.store.records.task_sets import SETS
from shashki.store.records.tournaments import TOURNAMENTS

#: Rooms and their seat keys stay out. A key belongs to the first kind whose prefix it has.
BACKED_UP: tuple[Kind[Any], ...] = (
    SETTINGS,
    GAMES,
    COLLECTIONS,
    REPERTOIRE,
    FRIENDS,
    SETS,
    HOMEWORK,
    RESULTS,
    TOURNAMENTS,
    CLASSES,
    ENROLMENTS,
    PARTICIPATIONS,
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
#: Lines of earlier versions read as they are. The number makes an older app ask to be updated.
_FIRST_LINE = Format[Json](Json, dict.fromkeys((1, 2), dict))
_PIECE, _LONGEST_LINE = 1 << 20, 4 << 20
#: Characters that are no record: after the heading, and above it. A short line costs the least.
_JUNK_ALLOWED, _ABOVE_HEADING, _LEAST_COST = 8 << 20, 160_000, 400
_HEADING = rf'"format"\s*:\s*"{_NAME}"'
#: The bytes in which the heading is looked for.
_HEAD = 400
BackupFault = Literal["not-a-backup", "too-new", "too-large", "too-damaged"]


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
    #: The record's versions as JSON. The text of one that equals the record is left out.
    history: str | None = None

    @classmethod
    def of(cls, key: str, text: str, replica: Replica) -> BackupItem:
        versions = [
            replace(v, text="") if v.text == text else v for v in replica.versions_of(key, text)
        ]
        return cls(key, text, history=to_json({"versions": versions}) if versions else None)

    @property
    def versions(self) -> tuple[Version, ...]:
        """Raises `DamagedError`."""
        listed = parse_object(self.history).get("versions") if self.history else []
        versions = from_data(tuple[Version, ...], listed)
        return tuple(replace(each, text=each.text or self.text) for each in versions)

    @property
    def checksum(self) -> int:
        lines = "\n".join((self.key, self.text, *filter(None, [self.history])))
        return zlib.crc32(lines.encode(errors="surrogatepass"))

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
    replica = Replica(store)
    # With storage full, what has no version yet goes into the backup without one.
    with suppress(StorageError, TooNewError):
        await replica.find_edits()
    for kind in BACKED_UP:
        try:
            async for key, text in store[kind].texts():
                if kind_of(key) is kind:
                    yield replace(
                        BackupItem.of(key, text, replica), unfinished=key in marked or None
                    )
            if kind is GAMES:
                async for key, text in texts_under(store.backend, STUDIES):
                    yield BackupItem(key, text)
        except StorageError:
            yield None


def _decoder(head: bytes) -> io.IncrementalNewlineDecoder:
    """An editor may have saved the file again as UTF-16, or with other line ends."""
    decoder = codecs.getincrementaldecoder(
        encoding_of(head) if b"\0" in head[:_HEAD] else "utf-8-sig"
    )
    return io.IncrementalNewlineDecoder(decoder("replace"), translate=True)


def looks_like_backup(data: bytes) -> bool:
    return bool(re.search(_HEADING, _decoder(data).decode(data[:_HEAD])))


class BackupReader:
    """Yields each item, and None for a damaged line. It holds one piece of the file at a time.

    Raises `RefusedBackupError`, and whatever `read` raises.
    """

    def __init__(self, size: int, read: Callable[[int, int], Awaitable[bytes]]) -> None:
        self._size, self._read = size, read
        self.progress = 0.0
        #: Whether the last line has been met, and every record that it counts.
        self.whole = False
        self._count = 0

    async def __aiter__(self) -> AsyncIterator[BackupItem | None]:
        if self._size > MOST_MEGABYTES << 20:
            raise RefusedBackupError("too-large")
        lines, allowance = self._lines(), _JUNK_ALLOWED
        await _read_heading(lines)
        async for line in lines:
            counted, item = self._count, self._item(line)
            # A sound line pays for two others, since an editor may have put a blank after each.
            allowance += max(len(line), _LEAST_COST) * (2 if item else -1)
            if allowance < 0:
                raise RefusedBackupError("too-damaged")
            if self._count > counted:
                yield item

    def _item(self, line: str) -> BackupItem | None:
        """Counts the line if it is a record, sound or not."""
        if not line.strip() or (self.whole and "{" not in line):
            return None
        item = None
        with suppress(DamagedError):
            data = parse_object(line)
            if "records" in data:
                self.whole = from_data(int, data["records"]) <= self._count
                return None
            found = from_data(BackupItem, data)
            item = found if found.checksum == data.get("crc") else None
        self._count += 1
        return item

    async def _lines(self) -> AsyncIterator[str]:
        decoder, unended = _decoder(await self._read(0, _HEAD)), ""
        for start in range(0, self._size, _PIECE):
            piece = await self._read(start, start + _PIECE)
            text = unended + decoder.decode(piece, final=start + _PIECE >= self._size)
            *lines, unended = text.split("\n")
            if len(unended) > _LONGEST_LINE:
                lines, unended = [*lines, unended], ""
            for number, line in enumerate(lines, 1):
                self.progress = (start + len(piece) * number / len(lines)) / self._size
                yield line
        yield unended


async def _read_heading(lines: AsyncIterator[str]) -> None:
    """A title or blank lines may stand above it."""
    passed, line = 0, ""
    async for line in lines:
        passed += max(len(line), _LEAST_COST)
        if re.search(_HEADING, line[:_HEAD]) or passed > _ABOVE_HEADING:
            break
    try:
        _FIRST_LINE.decode(line if re.search(_HEADING, line[:_HEAD]) else "")
    except TooNewError:
        raise RefusedBackupError("too-new") from None
    except DamagedError:
        raise RefusedBackupError("not-a-backup") from None
