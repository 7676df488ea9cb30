"""The browser's storage, behind the store's `Backend` and `LocalStorage`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from js import shashki, window
from pyodide.ffi import JsException

from shashki.store.core.backend import StorageError, Texts, Trouble


@contextmanager
def as_storage_error() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        full = error.name == "QuotaExceededError"
        raise StorageError(Trouble.FULL if full else Trouble.REFUSED) from error


class IndexedBackend:
    """The records of the tab's player, or of the one whose storage has this name."""

    def __init__(self, name: str = "") -> None:
        self._records = shashki.recordsOf(name) if name else shashki
        self._asked_to_persist = False

    async def read(self, keys: Sequence[str]) -> Texts:
        with as_storage_error():
            texts = json.loads(await self._records.readRecords(json.dumps(keys)))
        return dict(zip(keys, texts, strict=True))

    async def keys(self, prefix: str, *, without: str = "", limit: int | None = None) -> list[str]:
        with as_storage_error():
            return list(json.loads(await self._records.listKeys(prefix, without, limit)))

    async def scan(
        self, prefix: str, *, before: str | None = None, limit: int | None = None
    ) -> list[tuple[str, str]]:
        with as_storage_error():
            found = (await self._records.scanRecords(prefix, before, limit)).to_py()
        return list(zip(found[::2], found[1::2], strict=True))

    async def write(self, changes: Texts, expected: Texts) -> bool:
        # Asked only now that there is something to keep: Firefox puts the question to the player.
        if not self._asked_to_persist:
            self._asked_to_persist = True
            shashki.askToPersist()
        texts = (json.dumps(dict(each), ensure_ascii=False) for each in (changes, expected))
        with as_storage_error():
            return bool(await self._records.writeRecords(*texts))


class BrowserLocalStorage:
    """The keys that begin with `shashki.` are kept under this name: usually the tab's player's."""

    def __init__(self, name: str = "") -> None:
        self._prefix = f"{name or shashki.storageName}."

    def real_key(self, key: str) -> str:
        return key.replace("shashki.", self._prefix, 1)

    def get(self, key: str) -> str | None:
        with as_storage_error():
            text = window.localStorage.getItem(self.real_key(key))
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str | None) -> None:
        with as_storage_error():
            if text is None:
                window.localStorage.removeItem(self.real_key(key))
            else:
                window.localStorage.setItem(self.real_key(key), text)

    def under(self, prefix: str) -> dict[str, str]:
        with as_storage_error():
            entries = window.Object.entries(window.localStorage).to_py()
        real = self.real_key(prefix)
        return {prefix + key[len(real) :]: text for key, text in entries if key.startswith(real)}
