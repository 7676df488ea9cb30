"""Loading the parts of the app that the first screen does not need."""

from __future__ import annotations

import asyncio
import importlib
import json
import zipfile
from types import ModuleType
from typing import Any

import pyodide_js
from js import URL, document, shashki
from pyodide.ffi import JsException

from shashki.web.platform.blocking_download import download_now
from shashki.web.platform.unpacking import PACKAGE, RestOfStdlib, unpack
from shashki.web.ui import i18n

#: The build's list of the site's files.
SITE: dict[str, Any] = json.loads(document.getElementById("site").textContent)

_rest = RestOfStdlib(lambda: download_now(SITE["stdlibRest"]))
_scripts: dict[str, Any] = {"core": None}
_loading = asyncio.Lock()


class DownloadError(Exception):
    """A file of the site did not arrive whole. The message is its name."""


def absolute(name: str) -> str:
    return str(URL.new(name, document.baseURI).href)


async def fetch(name: str) -> Any:
    """A file of the site, as a JavaScript byte array."""
    try:
        return await shashki.fetchBytes(name)
    except JsException as error:
        raise DownloadError(name) from error


def with_needs(name: str) -> list[str]:
    """The bundle and all that it needs, in the order to load them."""
    earlier = [each for need in SITE["bundles"][name]["needs"] for each in with_needs(need)]
    return list(dict.fromkeys([*earlier, name]))


def add_catalogues(bundle: str) -> None:
    for path in PACKAGE.glob(f"locales/*/{bundle}.mo"):
        i18n.add_catalogue(path.parent.name, path.read_bytes())


async def load(name: str) -> Any:
    """Make a bundle importable, with its words and styles. Returns its script's exports."""
    if name not in _scripts:
        async with _loading:
            missing = [each for each in with_needs(name) if each not in _scripts]
            await asyncio.gather(*map(_load_one, missing))
    return _scripts[name]


async def _load_one(name: str) -> None:
    bundle = SITE["bundles"][name]
    try:
        unpack((await fetch(bundle["archive"])).to_bytes())
        if bundle["style"]:
            await shashki.addStyle(bundle["style"])
        script = bundle["script"] and await shashki.importScript(bundle["script"])
    except (JsException, zipfile.BadZipFile) as error:
        raise DownloadError(bundle["archive"]) from error
    add_catalogues(name)
    _scripts[name] = script


async def extra(name: str) -> ModuleType:
    """A package of requirements/extras.txt, installed by micropip on first use."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        pass
    if not _rest.present:
        _rest.store((await fetch(SITE["stdlibRest"])).to_bytes())
    try:
        await pyodide_js.loadPackage(absolute(SITE["wheels"]["micropip"]))
        micropip = importlib.import_module("micropip")
        await micropip.install(absolute(SITE["wheels"][name]), deps=False)
    except (JsException, ImportError, OSError, ValueError) as error:
        raise DownloadError(SITE["wheels"][name]) from error
    return importlib.import_module(name)
