"""What the store needs of the browser, and the ways in which that fails."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Protocol

from shashki.store.core.pace import Pace

#: Texts by key; None stands for no record.
Texts = Mapping[str, str | None]
#: The first page is small so that a list opens at once, and later ones grow.
_FIRST_PAGE, _LARGEST_PAGE = 32, 512
_LOCAL = "shashki."


class Trouble(Enum):
    """What the player is told about storage."""

    REFUSED = auto()
    FULL = auto()
    DAMAGED = auto()
    TOO_NEW = auto()
    FORKED = auto()
    #: A record that is open on the screen.
    DELETED = auto()


OnTrouble = Callable[[Trouble], None]


class StorageError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.name)
        self.trouble = trouble


class Backend(Protocol):
    """Texts under text keys, shared by all tabs. Every call may raise `StorageError`."""

    async def read(self, keys: Sequence[str]) -> Texts: ...

    async def keys(self, prefix: str, *, without: str = "", limit: int | None = None) -> list[str]:
        """The keys under a prefix, lowest first, but none under the longer prefix `without`."""

    async def scan(
        self, prefix: str, *, before: str | None = None, limit: int | None = None
    ) -> list[tuple[str, str]]:
        """The keys and texts under a prefix, highest key first."""

    async def write(self, changes: Texts, expected: Texts) -> bool:
        """Make all the changes, or none and return False if a record is not as `expected`."""


class LocalStorage(Protocol):
    """Small texts that are read and written at once. Every call may raise `StorageError`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str | None) -> None:
        """None removes the text."""

    def under(self, prefix: str) -> dict[str, str]: ...


class LocalBackend:
    """Records in local storage, under `shashki.<key>`. Keys with a further dot are not records."""

    def __init__(self, local: LocalStorage) -> None:
        self._local = local

    async def read(self, keys: Sequence[str]) -> Texts:
        return {key: self._local.get(_LOCAL + key) for key in keys}

    async def keys(self, prefix: str, *, without: str = "", limit: int | None = None) -> list[str]:
        keys = (key for key, _ in reversed(await self.scan(prefix)))
        return [key for key in keys if not (without and key.startswith(without))][:limit]

    async def scan(
        self, prefix: str, *, before: str | None = None, limit: int | None = None
    ) -> list[tuple[str, str]]:
        found = [(k.removeprefix(_LOCAL), t) for k, t in self._local.under(_LOCAL + prefix).items()]
        wanted = [(k, t) for k, t in found if "." not in k and (before is None or k < before)]
        return sorted(wanted, reverse=True)[:limit]

    async def write(self, changes: Texts, expected: Texts) -> bool:
        if await self.read(list(expected)) != expected:
            return False
        for key, text in changes.items():
            self._local.set(_LOCAL + key, text)
        return True


async def texts_under(backend: Backend, prefix: str) -> AsyncIterator[tuple[str, str]]:
    """Every key and text under a prefix, highest key first, a page at a time."""
    before, limit, pace = None, _FIRST_PAGE, Pace()
    while True:
        found = await backend.scan(prefix, before=before, limit=limit)
        for key, text in found:
            yield key, text
            await pace.rest()
        if len(found) < limit or found[-1][0] == prefix:
            return
        before, limit = found[-1][0], min(2 * limit, _LARGEST_PAGE)
