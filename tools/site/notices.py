"""The licence notices of everything that the site bundles."""

from __future__ import annotations

import io
import json
import sysconfig
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tools.site import NODE_MODULES, ROOT

_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0, whose text stands under micropip below. Its source
is at https://github.com/pyodide/pyodide. It contains CPython, under the licence that follows, with
zlib, bzip2, libffi and SQLite, and is built with Emscripten (MIT), which brings musl (MIT).
"""
_PYTHON = "Copyright (c) 2001 Python Software Foundation; https://docs.python.org/3/license.html"


def _with_dependencies(name: str) -> Iterator[str]:
    yield name
    manifest = json.loads((NODE_MODULES / name / "package.json").read_bytes())
    for dependency in manifest.get("dependencies", ()):
        if (NODE_MODULES / dependency).exists():
            yield from _with_dependencies(dependency)


def _npm_notice(name: str) -> tuple[str, str]:
    folder = NODE_MODULES / name
    manifest = json.loads((folder / "package.json").read_bytes())
    files = sorted(path for path in folder.iterdir() if path.name.upper().startswith("LICEN"))
    text = "\n".join(path.read_text(encoding="utf-8") for path in files)
    author = manifest.get("author", "its authors")
    author = author["name"] if isinstance(author, dict) else author
    title = f"{name} {manifest['version']} ({manifest.get('license', 'see below')})"
    return title, _PYODIDE if name == "pyodide" else text or f"Copyright {author}."


def _wheel_notice(name: str, content: bytes) -> tuple[str, str]:
    with zipfile.ZipFile(io.BytesIO(content)) as wheel:
        files = [n for n in wheel.namelist() if ".dist-info/" in n and "LICENSE" in n]
        return " ".join(name.split("-")[:2]), "\n".join(wheel.read(n).decode() for n in files)


def notices(bundled: Iterable[str], wheels: Mapping[str, bytes]) -> str:
    python = Path(sysconfig.get_path("stdlib")) / "LICENSE.txt"
    packages = {*bundled, "lucide-static", *_with_dependencies("@pyscript/core")}
    sections = [
        ("Shashki", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        _npm_notice("pyodide"),
        ("CPython (PSF-2.0)", python.read_text(encoding="utf-8") if python.exists() else _PYTHON),
        *(_wheel_notice(name, content) for name, content in wheels.items()),
        *map(_npm_notice, sorted(packages)),
    ]
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}" for title, text in sections)
