"""Quick imports for the first download. Pyodide runs this as it starts, before its own modules.

`zipimport` reads and unmarshals each module twice, and unpacking an archive takes longer than
importing from it. Together they would take a fifth of a start from the cache.
"""

# pathlib is not imported yet, and would come the slow way.
# ruff: noqa: PTH103, PTH109, PTH120, PTH123
import marshal
import os
import sys
import zipimport
from _frozen_importlib import ModuleSpec

_LOCAL_HEADER, _PYC_HEADER = 30, 16
#: asyncio, shutil, traceback and urllib import these, and the app seldom or never reaches them.
#: Each runs when one of its names is first asked for.
_DEFERRED = frozenset(
    ("_colorize", "asyncio.sslproto", "bz2", "compression.zstd", "ipaddress", "lzma")
)


class Archive:
    """Finds and loads the compiled modules of an undeflated zip, as if they lay under `root`."""

    def __init__(self, path: str, root: str) -> None:
        self._root = root
        self._file = os.open(path, os.O_RDONLY)
        self._entries: dict[str, tuple[int, ...]] = zipimport.zipimporter(path)._get_files()  # type: ignore[attr-defined]
        # After the built-in and the frozen modules, and before any search of the file system.
        sys.meta_path.insert(2, self)

    def find_spec(self, name: str, _path: object = None, _old: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = f"{stem}/__init__.pyc" in self._entries
        entry = f"{stem}/__init__.pyc" if is_package else f"{stem}.pyc"
        if entry not in self._entries:
            return None
        spec = ModuleSpec(name, self, origin=f"{self._root}/{entry}", loader_state=entry)  # type: ignore[arg-type]
        spec.has_location = True
        spec.submodule_search_locations = [f"{self._root}/{stem}"] if is_package else None
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: object) -> None:
        names = vars(module)

        def run() -> None:
            content = self._read(names["__spec__"].loader_state)
            exec(marshal.loads(memoryview(content)[_PYC_HEADER:]), names)

        def run_and_get(name: str) -> object:
            del names["__getattr__"]
            run()
            return getattr(module, name)

        if names["__name__"] in _DEFERRED:
            names["__getattr__"] = run_and_get
        else:
            run()

    def unpack_data(self) -> None:
        """Write out the files that are no modules."""
        for entry, facts in self._entries.items():
            if facts and not entry.endswith(".pyc"):
                path = f"{self._root}/{entry}"
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(self._read(entry))

    def _read(self, entry: str) -> bytes:
        # The build's archives have no extra fields, so the content follows the entry's name.
        size, offset = self._entries[entry][3:5]
        return os.pread(self._file, size, offset + _LOCAL_HEADER + len(entry.encode()))


def mount_app() -> None:
    """Make the core bundle importable. pyscript.toml has put it in the working directory."""
    Archive("core.zip", os.getcwd()).unpack_data()


_STDLIB = os.path.dirname(__file__)
Archive(_STDLIB, _STDLIB)
