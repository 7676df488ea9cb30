"""A browser's storage in plain Python, for the tests and the fuzzer."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from shashki.store.core.backend import StorageError, Texts, Trouble
from shashki.store.core.store import Store
from shashki.store.maintenance import Maintenance
from shashki.store.records.settings import LiveSettings


class Profile:
    """What the tabs of one browser share."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts, self.local = dict(texts or {}), dict[str, str]()
        self.tabs: list[MemoryTab] = []
        #: How writes fail, if they do. `REFUSED` fails reads too.
        self.trouble: Trouble | None = None
        self.local_trouble: Trouble | None = None
        #: In characters. A write that would pass it fails whole, and a smaller one may still fit.
        self.quota: int | None = None


class MemoryTab:
    """One tab, with its `Store`. It is that store's `Backend` and its `LocalStorage`."""

    def __init__(self, profile: Profile | None = None) -> None:
        self.profile = profile or Profile()
        self.profile.tabs.append(self)
        self.texts = self.profile.texts
        self.troubles: list[Trouble] = []
        #: Whether the player is being warned that something is not saved.
        self.warned = self.crashed = False
        self.store = Store(self, self, self._report, self._recovered)
        self.settings = LiveSettings(self.store, lambda: None)
        self.maintenance = Maintenance(
            self.store, lambda _bundle: asyncio.sleep(0, True), lambda: None
        )

    def another(self) -> MemoryTab:
        return MemoryTab(self.profile)

    def crash(self) -> None:
        """Nothing that the tab has begun reaches storage any more."""
        self.crashed = True
        self.profile.tabs.remove(self)

    async def read(self, keys: Sequence[str]) -> Texts:
        await self._turn()
        return {key: self.texts.get(key) for key in keys}

    async def keys(self, prefix: str, *, without: str = "", limit: int | None = None) -> list[str]:
        await self._turn()
        keys = sorted(key for key in self.texts if key.startswith(prefix))
        return [key for key in keys if not (without and key.startswith(without))][:limit]

    async def scan(
        self, prefix: str, *, before: str | None = None, limit: int | None = None
    ) -> list[tuple[str, str]]:
        await self._turn()
        if before is not None and before <= prefix:
            raise StorageError(Trouble.REFUSED)  # IndexedDB has no empty range of keys.
        keys = (k for k in self.texts if k.startswith(prefix) and (before is None or k < before))
        return [(key, self.texts[key]) for key in sorted(keys, reverse=True)[:limit]]

    async def write(self, changes: Texts, expected: Texts) -> bool:
        await self._turn()
        if any(self.texts.get(key) != text for key, text in expected.items()):
            return False
        if self.profile.trouble and any(text is not None for text in changes.values()):
            raise StorageError(self.profile.trouble)
        if self.profile.quota is not None and any(changes.values()):
            after = {**self.texts, **changes}
            if (
                sum(len(key) + len(text) for key, text in after.items() if text)
                > self.profile.quota
            ):
                raise StorageError(Trouble.FULL)
        for key, text in changes.items():
            _put(self.texts, key, text)
        self._broadcast(list(changes))
        await self._turn(failing=False)
        return True

    def get(self, key: str) -> str | None:
        return self._local.get(key)

    def set(self, key: str, text: str | None) -> None:
        if self.profile.local_trouble and text is not None:
            raise StorageError(self.profile.local_trouble)
        if not self.crashed:
            _put(self._local, key, text)
            self._broadcast([key.removeprefix("shashki.")] if key == "shashki.settings" else [])

    def under(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self._local.items() if key.startswith(prefix)}

    @property
    def _local(self) -> dict[str, str]:
        if self.profile.local_trouble is Trouble.REFUSED:
            raise StorageError(Trouble.REFUSED)
        return self.profile.local

    async def _turn(self, *, failing: bool = True) -> None:
        await asyncio.sleep(0)
        if self.crashed:
            await asyncio.Future()
        if failing and self.profile.trouble is Trouble.REFUSED:
            raise StorageError(Trouble.REFUSED)

    def _broadcast(self, keys: list[str]) -> None:
        for tab in self.profile.tabs:
            if keys and tab is not self:
                asyncio.get_running_loop().call_soon(tab.store.heard, keys)

    def _report(self, trouble: Trouble) -> None:
        self.troubles.append(trouble)
        self.warned |= trouble in (Trouble.FULL, Trouble.REFUSED)

    def _recovered(self) -> None:
        self.warned = False


def _put(texts: dict[str, str], key: str, text: str | None) -> None:
    if text is None:
        texts.pop(key, None)
    else:
        texts[key] = text
