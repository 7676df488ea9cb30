"""Up to `SHARD_SIZE` games as columns of codes, and their moves as buckets of sorted keys.

A set of games is a mask: an integer with a byte for each game, 255 for those in the set. So sets
are made and joined without a Python loop over the games.
"""

from __future__ import annotations

import base64
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from shashki.serialise import DamagedError
from shashki.store.catalogue.facts import BUCKETS, Columns, GameFacts, GameKind
from shashki.store.catalogue.names import folded
from shashki.store.core.ids import new_id
from shashki.store.core.kind import Format

SHARD_SIZE = 2_000
#: The byte that `results` gives for each result. A removed game has 0.
RESULT_CODES = {"1-0": 1, "1/2-1/2": 2, "0-1": 3, "*": 4}


@dataclass(frozen=True)
class StoredShard:
    ids: str
    orders: str
    #: For each column its distinct values, a line each; and all columns' codes.
    values: dict[str, str]
    codes: str


_FORMAT = Format[StoredShard](StoredShard)


def pack(numbers: array[int]) -> str:
    return base64.b64encode(zlib.compress(numbers, 1)).decode()


def unpack(kind: str, text: str) -> array[int]:
    """Raises `DamagedError`."""
    try:
        return array(kind, zlib.decompress(base64.b64decode(text)))
    except (ValueError, zlib.error) as error:
        raise DamagedError("the numbers cannot be unpacked") from error


class Shard:
    def __init__(self, name: str = "", text: str = "") -> None:
        """A new one, or a stored one. Raises `DamagedError` or `TooNewError`."""
        blank = StoredShard("", pack(array("Q")), dict.fromkeys(Columns._fields, ""), "")
        stored = _FORMAT.decode(text) if text else blank
        self.name, self._ids = name or new_id(), stored.ids
        #: Changes with each write. Empty while the shard differs from what is stored.
        self.stamp = ""
        self.orders = unpack("Q", stored.orders)
        codes, size = unpack("H", stored.codes) if text else array("H"), len(self.orders)
        #: Each column's values. The first is empty.
        self.values = {name: stored.values.get(name, "").split("\n") for name in Columns._fields}
        self.codes = {name: codes[n * size :][:size] for n, name in enumerate(Columns._fields)}
        ids_fit = stored.ids.count(" ") == max(size - 1, 0)
        if not ids_fit or any(
            max(self.codes[n], default=0) >= len(v) for n, v in self.values.items()
        ):
            raise DamagedError("the columns do not fit")
        #: They are here only while games are being added.
        self.buckets: list[array[int]] | None = (
            None if text else [array("Q") for _ in range(BUCKETS)]
        )
        self._code_of: dict[str, dict[str, int]] = {}
        self._folded: dict[str, str] = {}
        self._results: int | None = None

    def __len__(self) -> int:
        return len(self.orders)

    @cached_property
    def ids(self) -> list[str]:
        return self._ids.split()

    def add(self, facts: GameFacts) -> None:
        assert self.buckets
        number = len(self)
        self.ids.append(facts.id)
        self.orders.append(int(facts.order, 16))
        for name, value in zip(Columns._fields, facts.columns, strict=True):
            if name not in self._code_of:
                self._code_of[name] = {each: code for code, each in enumerate(self.values[name])}
            code = self._code_of[name].setdefault(value, len(self.values[name]))
            if code == len(self.values[name]):
                self.values[name].append(value)
            self.codes[name].append(code)
        for key in array("Q", base64.b64decode(facts.moves)):
            bucket = key % BUCKETS
            self.buckets[bucket].append(key - bucket + number)
        self._changed()

    def remove(self, number: int) -> None:
        self.codes["kind"][number] = 0
        self._changed()

    def text(self) -> str:
        codes = array("H", b"".join(map(bytes, self.codes.values())))
        values = {name: "\n".join(each) for name, each in self.values.items()}
        return _FORMAT.encode(
            StoredShard(" ".join(self.ids), pack(self.orders), values, pack(codes))
        )

    @property
    def results(self) -> int:
        """Each game's byte is its code in `RESULT_CODES`."""
        if self._results is None:
            kinds = map(GameKind.of, self.values["kind"])
            self._results = self._spread("kind", [RESULT_CODES.get(k.result, 0) for k in kinds])
        return self._results

    def where(self, column: str, holds: Callable[[str], object]) -> int:
        """The mask of the games whose value passes the test."""
        return self._spread(column, [255 if holds(value) else 0 for value in self.values[column]])

    def containing(self, column: str, part: str, holds: Callable[[str], object] = bool) -> int:
        """As `where`, among the values that have the folded text `part`. It is far quicker."""
        if column not in self._folded:
            self._folded[column] = folded("\n".join(self.values[column]))
        if part not in self._folded[column]:
            return 0
        lines = self._folded[column].split("\n")
        return self._spread(column, [255 if part in v and holds(v) else 0 for v in lines])

    def bytes_of(self, mask: int) -> bytes:
        return mask.to_bytes(len(self), "little")

    def numbers(self, mask: int) -> Iterator[int]:
        return compress(range(len(self)), self.bytes_of(mask))

    def count(self, column: str, mask: int) -> Counter[str]:
        """How many of these games have each value."""
        codes = Counter(compress(self.codes[column], self.bytes_of(mask)))
        return Counter({self.values[column][code]: games for code, games in codes.items()})

    def _spread(self, column: str, by_code: list[int]) -> int:
        if not any(by_code):
            return 0
        return int.from_bytes(bytes(map(by_code.__getitem__, self.codes[column])), "little")

    def _changed(self) -> None:
        self.stamp, self._results = "", None
        self._folded.clear()
