"""Whether the player has a class or an online tournament, which is known without their code."""

from __future__ import annotations

from contextlib import suppress

from shashki.store.core.backend import StorageError
from shashki.store.core.store import Store

CLUB, ENROLLED, TAKING_PART = "club/", "club/enrolment/", "club/tournament/"


async def club_keys(store: Store, prefix: str = CLUB) -> list[str]:
    with suppress(StorageError):
        return list(await store.backend.keys(prefix))
    return []
