"""The page's end of the PyScript worker."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from js import navigator, shashki
from pyodide.ffi import JsException, to_js

from shashki.app.jobs.client import WorkerError
from shashki.rules import Variant
from shashki.web.platform import bundles
from shashki.web.platform.bundles import SITE, DownloadError

# A worker that has died never answers. The first answer waits for a second Python to start.
_SECONDS_TO_START, _SECONDS_TO_ANSWER = 90, 15
#: With more, the page and its workers would pass 500 MB.
_MOST_WORKERS = 3


def most_workers() -> int:
    """One for each core and each gigabyte. Only Chromium tells its memory."""
    gigabytes = getattr(navigator, "deviceMemory", 2)
    return max(1, int(min(navigator.hardwareConcurrency, gigabytes, _MOST_WORKERS)))


def _archive(name: str) -> str:
    """Of a bundle or a five-piece table."""
    bundle = SITE["bundles"].get(name)
    return str(bundle["archive"]) if bundle else f"{SITE['fivePieces']}/{name}.zip"


class WorkerThread:
    """The page downloads for the worker, since only the page is sure to reach the offline cache."""

    def __init__(
        self,
        data_missing: Callable[[], None] = lambda: None,
        export: Literal["call", "read"] = "call",
    ) -> None:
        """`export` is the function of the worker that takes the messages."""
        self._export = export
        self._worker = shashki.startThread(SITE["pyscript"], SITE["worker"])
        self._data_missing = data_missing
        self._patience = _SECONDS_TO_START
        #: Whether the job runs another's package, which does not answer slice by slice.
        self._unsliced = False
        self._installed = {"core"}
        self._has_rest = False
        self._fetching: dict[str, asyncio.Future[Any]] = {}
        self._wanted: set[str] = set()

    async def prepare(self, bundle: str, variant: Variant | None) -> None:
        extras = SITE["bundles"][bundle].get("extras", ())
        self._unsliced = bool(extras)
        try:
            for name in bundles.with_needs(bundle):
                await self._install(name)
            if extras:
                await bundles.load_rest()
            if bundles.rest.archive and not self._has_rest:
                await self._ask("install_rest", bundles.rest.archive)
                self._has_rest = True
            for name in ("micropip", *extras) if extras else ():
                await self._install_extra(name)
        except DownloadError as error:
            raise WorkerError(str(error)) from error
        if not variant:
            return
        # The engine plays on without its data, and never waits for the large endgame tables.
        for kind, waits in (("weights", True), ("book", bundle == "book"), ("tables", False)):
            name = f"{variant.name}-{kind}"
            if name in SITE["bundles"].keys() - self._installed and (
                waits or self._fetch(name).done()
            ):
                try:
                    await self._install(name)
                except DownloadError:
                    if not bundles.is_optional(_archive(name)):
                        self._data_missing()
        # Offline it is usual to lack these, and the engine asks again when it next needs them.
        for name in [name for name in self._wanted if self._fetch(name).done()]:
            self._wanted.remove(name)
            with suppress(DownloadError):
                await self._install(name)

    def want(self, files: list[str]) -> None:
        for name in set(files) - self._installed:
            self._wanted.add(name)
            self._fetch(name)

    async def downloads_ended(self) -> None:
        if self._fetching:
            await asyncio.wait(self._fetching.values())

    async def call(self, message: str | bytes) -> str:
        return str(await self._ask(self._export, to_js(message)))

    def stop(self) -> None:
        self._worker.stop()

    def _fetch(self, name: str) -> asyncio.Future[Any]:
        if name not in self._fetching:
            self._fetching[name] = asyncio.ensure_future(bundles.fetch(_archive(name)))
            # A failure that no job comes back for is no error.
            self._fetching[name].add_done_callback(asyncio.Future.exception)
        return self._fetching[name]

    async def _install(self, name: str) -> None:
        if name in self._installed:
            return
        download = self._fetch(name)
        await asyncio.wait([download])
        del self._fetching[name]
        if not await self._ask("install", download.result()):
            bundles.distrust(_archive(name))
            raise DownloadError(name)
        self._installed.add(name)

    async def _install_extra(self, name: str) -> None:
        if (address := SITE["wheels"][name]) not in self._installed:
            wheel = await bundles.fetch_archive(address)
            if name == "micropip":
                await self._ask("install", wheel)
            else:
                await self._ask("install_extra", to_js([address.rpartition("/")[2], wheel]))
            self._installed.add(address)

    async def _ask(self, export: str, value: object) -> Any:
        """Call one of the functions of static/worker.py."""
        try:
            async with asyncio.timeout(_SECONDS_TO_START if self._unsliced else self._patience):
                answer = await asyncio.shield(self._worker.ask(export, value))
        except (JsException, TimeoutError) as error:
            raise WorkerError(str(error)) from error
        self._patience = _SECONDS_TO_ANSWER
        return answer
