"""The backup file: a heading, one checksummed line for each record, and a last line that counts."""

from __future__ import annotations

import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from shashki.app.library.catalogue import texts_under
from shashki.app.library.study import STUDIES
from shashki.app.library.transfer import Transfer
from shashki.notation.decoding import wide_encoding
from shashki.store.backend import Records, Report
from shashki.store.formats import DamagedError, Fields, TooNewError, decode, encode
from shashki.store.game import now
from shashki.store.game_store import GAMES, UNFINISHED
from shashki.store.settings import Settings

VERSION = 1
FORMAT = "shashki-backup"
SETTINGS, PROGRESS = "settings", "progress/"
#: All that a backup holds. Rooms and their seat keys are not among it.
PREFIXES = (GAMES, STUDIES, PROGRESS)
MOST_MEGABYTES = 512
_LONGEST_LINE = 4 << 20
_HEADING = rf'"format"\s*:\s*"{FORMAT}"'
#: The bytes in which the heading is looked for.
_HEAD = 400
Refusal = Literal["not-a-backup", "too-new", "too-large"]


class RefusedBackupError(ValueError):
    def __init__(self, cause: Refusal) -> None:
        super().__init__(cause)
        self.cause = cause


class Item(NamedTuple):
    key: str
    text: str
    #: Whether "Continue" offered this game.
    unfinished: bool = False

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{self.key}\n{self.text}".encode(errors="surrogatepass"))

    def line(self) -> str:
        fields = {"key": self.key, "text": self.text, "crc": self.checksum}
        # All ASCII, so that no editor's choice of code page can damage it.
        return json.dumps(fields | ({"unfinished": True} if self.unfinished else {}))


class Backup(Transfer):
    def __init__(self, records: Records, report: Report, settings: Settings) -> None:
        super().__init__(records, report)
        heading = encode(VERSION, {"format": FORMAT, "made": now()})
        self.lines = [heading, Item(SETTINGS, settings.encode()).line()]

    async def _work(self) -> None:
        unfinished = {
            key.removeprefix(UNFINISHED) for key, _ in await self._records.scan(UNFINISHED)
        }
        for prefix in PREFIXES:
            async for key, text in texts_under(self._records, prefix):
                if self.stopped:
                    return
                self.lines.append(Item(key, text, key.removeprefix(GAMES) in unfinished).line())
                await self._pace.rest()
        self.lines.append(json.dumps({"records": len(self.lines) - 1}))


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
            decode(next((line for line in lines if re.search(_HEADING, line)), ""), VERSION)
        except TooNewError:
            raise RefusedBackupError("too-new") from None
        except DamagedError:
            raise RefusedBackupError("not-a-backup") from None

    @property
    def progress(self) -> float:
        return self._source.tell() / self._size

    def __iter__(self) -> Iterator[Item | None]:
        count = 0
        while line := self._text.readline(_LONGEST_LINE):
            if line.isspace() or (self.whole and "{" not in line):
                continue
            try:
                fields = Fields.parse(line)
                if fields.has("records"):
                    self.whole = fields.get("records", int) <= count
                    continue
                unfinished = fields.has("unfinished") and fields.get("unfinished", bool)
                item = Item(fields.get("key", str), fields.get("text", str), unfinished)
                sound = item.checksum == fields.get("crc", int)
            except DamagedError:
                sound = False
            count += 1
            yield item if sound else None
