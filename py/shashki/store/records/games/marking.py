"""Finding the imported games that are the player's own, among very many."""

from __future__ import annotations

from contextlib import suppress

from shashki.serialise import DamagedError
from shashki.store.core.backend import StorageError, texts_under
from shashki.store.core.kind import INDEX, MARKED, TooNewError
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES, IMPORTED

#: Stands once the games that were stored without a mark have been looked through.
_COMPLETE = f"{INDEX}marks-complete"
#: More than these are looked through only if the caller can wait.
_QUICKLY_READ = 2_000


async def own_imported_keys(store: Store, *, thorough: bool = False) -> list[str]:
    """Raises `StorageError`."""
    backend = store.backend
    marks: dict[str, str] = {}
    if not (await backend.read([_COMPLETE]))[_COMPLETE]:
        count = len(await backend.keys(IMPORTED, limit=_QUICKLY_READ + 1))
        if count and (thorough or count <= _QUICKLY_READ):
            async for key, text in texts_under(backend, IMPORTED):
                with suppress(DamagedError, TooNewError):
                    if '"own":false' not in text and GAMES.format.decode(text).own:
                        marks[MARKED + key] = "1"
            # With storage full, they are looked for again next time.
            with suppress(StorageError):
                await backend.write(marks | {_COMPLETE: "1"}, {})
    return sorted(key.removeprefix(MARKED) for key in {*marks, *await backend.keys(MARKED)})
