"""What the worker exports to the page."""

from __future__ import annotations

import zipfile
from functools import cache
from typing import TYPE_CHECKING, Any

from shashki.web.platform.blocking_download import download_now
from shashki.web.platform.unpacking import RestOfStdlib, unpack

if TYPE_CHECKING:
    from shashki.app.jobs.runner import Runner


@cache
def _runner() -> Runner:
    # The engine's bundle is installed after this module is imported.
    from shashki.app.jobs.runner import Runner

    return Runner()


@cache
def _reach_rest_of_stdlib(url: str) -> None:
    RestOfStdlib(lambda: download_now(url))


def install(archive: Any, rest_of_stdlib: str) -> bool:
    """Unpack a bundle, and say whether it was whole."""
    _reach_rest_of_stdlib(rest_of_stdlib)
    try:
        unpack(archive.to_bytes())
    except zipfile.BadZipFile:
        return False
    if _runner.cache_info().currsize:
        _runner().data_arrived()
    return True


def call(text: str) -> str:
    return _runner().handle(text)
