"""Loading the parts of the app that the first screen does not need."""

from __future__ import annotations

import asyncio
import importlib
import io
import json
import zipfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from js import URL, document, shashki
from pyodide.ffi import JsException

from shashki.web.platform.unpacking import PACKAGE, RestOfStdlib, install_wheel, unpack
from shashki.web.ui import i18n

#: The build's list of the site's files.
SITE: dict[str, Any] = json.loads(document.getElementById("site").textContent)

#: The offline cache takes these files only once they have been asked for.
_OPTIONAL = "assets/optional/"

rest = RestOfStdlib(lambda: _once("stdlib", _fetch_rest))
#: The loads that are under way or have succeeded. One that failed begins again when asked for.
_loads: dict[str, asyncio.Future[Any]] = {}
_styled: set[str] = set()
#: Files that came damaged, which the browser's cache must not answer for again.
_distrusted: set[str] = set()


class DownloadError(Exception):
    """A file of the site did not arrive whole. The message is its name."""


def absolute(name: str) -> str:
    return str(URL.new(name, document.baseURI).href)


def is_optional(name: str) -> bool:
    return name.startswith(_OPTIONAL)


async def fetch(name: str) -> Any:
    """A file of the site, as a JavaScript byte array. A download that stalls fails in 20 s."""
    download = shashki.fetchAndKeep if is_optional(name) else shashki.fetchBytes
    try:
        return await download(name, name in _distrusted)
    except JsException as error:
        raise DownloadError(name) from error


def distrust(name: str) -> None:
    """Say that what `fetch` gave for this file was damaged."""
    _distrusted.add(name)


def with_needs(name: str) -> list[str]:
    """The bundle and all that it needs, in the order to load them."""
    earlier = [each for need in SITE["bundles"][name]["needs"] for each in with_needs(need)]
    return list(dict.fromkeys([*earlier, name]))


def add_catalogues(bundle: str) -> None:
    for path in PACKAGE.glob(f"locales/*/{bundle}.mo"):
        i18n.add_catalogue(path.parent.name, path.read_bytes())


def _once(key: str, begin: Callable[[], Awaitable[Any]]) -> asyncio.Future[Any]:
    """Share one load among all who ask for it. It goes on if they are cancelled."""

    def forget_failure(load: asyncio.Future[Any]) -> None:
        if load.exception():
            del _loads[key]

    if key not in _loads:
        _loads[key] = asyncio.ensure_future(begin())
        _loads[key].add_done_callback(forget_failure)
    return _loads[key]


async def _joined(key: str, begin: Callable[[], Awaitable[Any]]) -> Any:
    load = _once(key, begin)
    if not load.done():
        await asyncio.wait([load])
    return load.result()


async def load(name: str) -> Any:
    """Make a bundle importable, with its words and styles. Returns its script's exports.

    It waits for no bundle that it does not need, and can be called again after a failure.
    """
    parts = [each for each in with_needs(name) if each != "core"]
    loads = [_once(each, partial(_load_one, each)) for each in parts]
    if waiting := [each for each in loads if not each.done()]:
        await asyncio.wait(waiting, return_when=asyncio.FIRST_EXCEPTION)
    scripts = [each.result() for each in loads if each.done()]
    return scripts[-1] if scripts else None


async def _load_one(name: str) -> Any:
    bundle = SITE["bundles"][name]
    if "lateStdlib" in bundle:
        await load_rest()
    try:
        unpack((await fetch(bundle["archive"])).to_bytes())
        if bundle["style"] and name not in _styled:
            await shashki.addStyle(bundle["style"])
            _styled.add(name)
        script = bundle["script"] and await shashki.importScript(bundle["script"])
    except (JsException, zipfile.BadZipFile) as error:
        distrust(bundle["archive"])
        raise DownloadError(bundle["archive"]) from error
    add_catalogues(name)
    return script


async def fetch_archive(name: str) -> Any:
    archive = await fetch(name)
    if not zipfile.is_zipfile(io.BytesIO(archive.to_bytes())):
        distrust(name)
        raise DownloadError(name)
    return archive


async def _fetch_rest() -> None:
    rest.archive = await fetch_archive(SITE["stdlibRest"])


async def load_rest() -> None:
    if not rest.archive:
        await _joined("stdlib", _fetch_rest)


async def take_cached_rest() -> None:
    """Have the rest of the standard library at hand, if that costs no download."""
    with suppress(JsException):
        rest.archive = rest.archive or await shashki.cachedBytes(SITE["stdlibRest"])


async def extra(name: str) -> ModuleType:
    """A package of requirements/extras.txt, installed by micropip on first use."""
    await _joined(f"extra {name}", partial(_install, name))
    return importlib.import_module(name)


async def _install(name: str) -> None:
    await load_rest()
    await _joined("micropip", _load_micropip)
    address = SITE["wheels"][name]
    await install_wheel(Path(address).name, await fetch_archive(address))


async def _load_micropip() -> None:
    unpack((await fetch_archive(SITE["wheels"]["micropip"])).to_bytes())


async def keep_extras(bundle: str) -> None:
    """Fetch the packages that a worker's bundle needs, so that they are there offline."""
    with suppress(DownloadError):
        for name in SITE["bundles"][bundle]["extras"]:
            if not await shashki.isKept(SITE["wheels"][name]):
                await fetch_archive(SITE["wheels"][name])
