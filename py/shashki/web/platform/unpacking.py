"""Putting downloaded code where Python finds it, in the page and in the worker alike."""

from __future__ import annotations

import importlib
import io
import sys
import zipfile
import zipimport
from collections.abc import Callable
from functools import cached_property
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[2]


def unpack(archive: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        # Checked first, so that a damaged download leaves nothing half written.
        if damaged := zipped.testzip():
            raise zipfile.BadZipFile(damaged)
        zipped.extractall(PACKAGE.parent)
    # `importlib.invalidate_caches` would do this too, but imports the `email` package on its way.
    sys.path_importer_cache.clear()


class RestOfStdlib:
    """Finds the standard modules that the first download leaves out, once it has their archive.

    An import cannot wait for a download. One that comes too early fails, and calls `wanted`.
    """

    def __init__(self, wanted: Callable[[], object] = lambda: None) -> None:
        #: The archive, as a JavaScript byte array. It enters Python's memory only when it is used.
        self.archive: Any = None
        self._wanted = wanted
        self._path = PACKAGE / "stdlib-rest.zip"
        sys.meta_path.append(self)

    @cached_property
    def _names(self) -> set[str]:
        return set((PACKAGE / "stdlib-rest.txt").read_text().split())

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self.archive:
            self._wanted()
            advice = "if the app needs it, add it to _LAZY_IMPORTS in tools/site/bytecode.py"
            raise ModuleNotFoundError(f"{name} is not downloaded yet; {advice}", name=name)
        if not self._path.exists():
            self._path.write_bytes(self.archive.to_bytes())
        folder = self._path.joinpath(*name.split(".")[:-1])
        return zipimport.zipimporter(str(folder)).find_spec(name)


async def install_wheel(name: str, wheel: Any) -> None:
    """By micropip, which must have been unpacked. Its own download could stall for ever."""
    path = PACKAGE / name
    path.write_bytes(wheel.to_bytes())
    await importlib.import_module("micropip").install(f"emfs:{path}", deps=False)
    path.unlink()
