"""Taking in versions from another device."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from shashki.app.devices.packing import KeyedVersion
from shashki.serialise import DamagedError
from shashki.store.core.kind import TooNewError
from shashki.store.core.pace import Pace
from shashki.store.history.replica import Replica, check_versions
from shashki.store.history.versions import Version, latest


async def take_versions(replica: Replica, versions: Iterable[KeyedVersion], source: str) -> bool:
    """Damaged ones are dropped. Returns False if some need a later version of the app."""
    arrivals: dict[str, list[Version]] = {}
    whole, pace = True, Pace()
    for each in versions:
        history = replica.histories.get(each.key)
        known = history.versions if history else ()
        if latest((*known, each.version)) == known:
            continue
        try:
            with suppress(DamagedError):
                check_versions(each.key, [each.version])
                arrivals.setdefault(each.key, []).append(each.version)
        except TooNewError:
            whole = False
        await pace.rest()
    await replica.merge(arrivals, source)
    return whole
