"""Putting downloaded code where Python finds it, in the page and in the worker alike."""

from __future__ import annotations

import io
import sys
import zipfile
import zipimport
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path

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
    """Finds the standard modules that the first download leaves out, fetching them when asked."""

    def __init__(self, download: Callable[[], bytes]) -> None:
        self._download = download
        self._names = set((PACKAGE / "stdlib-rest.txt").read_text().split())
        self._archive = PACKAGE / "stdlib-rest.zip"
        sys.meta_path.append(self)

    @property
    def present(self) -> bool:
        return self._archive.exists()

    def store(self, archive: bytes) -> None:
        self._archive.write_bytes(archive)

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self.present:
            self.store(self._download())
        folder = self._archive.joinpath(*name.split(".")[:-1])
        return zipimport.zipimporter(str(folder)).find_spec(name)
