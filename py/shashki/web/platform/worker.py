"""What the worker exports to the page."""

from __future__ import annotations

import gc
import zipfile
from functools import cache
from typing import TYPE_CHECKING, Any

from shashki.web.platform.unpacking import RestOfStdlib, install_wheel, unpack

if TYPE_CHECKING:
    from shashki.app.jobs.runner import Runner
    from shashki.app.library.batches import BatchReader

_rest = RestOfStdlib()


@cache
def _runner() -> Runner:
    # The engine's bundle is installed after this module is imported.
    from shashki.app.jobs.runner import Runner

    return Runner()


@cache
def _batch_reader() -> BatchReader:
    """A worker that reads a file does nothing else."""
    from shashki.app.library.batches import BatchReader

    # A game's tree is garbage once the next is read, so it need not be looked at before that.
    gc.set_threshold(20_000)
    return BatchReader()


def install_rest(archive: Any) -> None:
    """Take the rest of the standard library."""
    _rest.archive = archive


def install(archive: Any) -> bool:
    """Unpack a bundle, and say whether it was whole."""
    try:
        unpack(archive.to_bytes())
    except zipfile.BadZipFile:
        return False
    if _runner.cache_info().currsize:
        _runner().data_arrived()
    return True


async def install_extra(named: Any) -> None:
    """Take a wheel's file name and its bytes."""
    await install_wheel(*named)


def call(text: str) -> str:
    return _runner().handle(text)


def read(message: Any) -> str:
    return _batch_reader().handle(message if isinstance(message, str) else message.to_bytes())
