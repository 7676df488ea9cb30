"""Pyodide, PyScript and the wheels for micropip, hosted by the site itself."""

from __future__ import annotations

import json
import re
import subprocess
import sys

from tools.site import CACHE, NODE_MODULES, ROOT
from tools.site.output import Site, digest

# PyScript opens IndexedDB databases of its own, for a package cache and for `pyscript.fs`, and does
# not start where storage is refused. The app uses neither, so a Map stands in for the cache and
# nothing is opened. Each pattern stands twice: in the page's code, and in the worker's.
_PATCHES = {
    r"new \w+\(`\$\{\w+\}@\$\{\w+\}`\)(?=,\w+=\{indexURL:)": (
        "Object.assign(new Map,{sync(){},close(){}})"
    ),
    r"indexedDB\.open\(": "Object(",
}
_SOURCE_MAP = re.compile(r"\n//# sourceMappingURL=\S+")


def write_pyodide(site: Site, stdlib: bytes) -> str:
    source = NODE_MODULES / "pyodide"
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    files = {name: (source / name).read_bytes() for name in names}
    lock = json.loads((source / "pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps({**lock, "packages": {}}).encode()
    return site.asset_folder("pyodide", {**files, "python_stdlib.zip": stdlib})


def write_pyscript(site: Site) -> list[str]:
    """The addresses of PyScript's entry point and then of the modules that it goes on to load."""
    source = NODE_MODULES / "@pyscript/core/dist"
    patterns = ("core.js", "core-*.js", "toml-*.js", "error-*.js")
    texts = {
        path.name: _SOURCE_MAP.sub("", path.read_text(encoding="utf-8"))
        for pattern in patterns
        for path in sorted(source.glob(pattern))
    }
    core = next(name for name in texts if name.startswith("core-"))
    for pattern, replacement in _PATCHES.items():
        texts[core], count = re.subn(pattern, replacement, texts[core])
        if count != 2:
            sys.exit(f"The patch {pattern} applied to PyScript {count} times instead of twice.")
    used = {name: text for name, text in texts.items() if name == "core.js" or name in texts[core]}
    used[core] = texts[core]
    folder = site.asset_folder("pyscript", {name: text.encode() for name, text in used.items()})
    return [f"{folder}/{name}" for name in used]


def download_wheels() -> dict[str, bytes]:
    """The wheels that requirements/extras.txt pins, by file name."""
    pins = ROOT / "requirements/extras.txt"
    folder = CACHE / f"wheels-{digest(pins.read_bytes())}"
    if not (folder / "complete").exists():
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--python-version=3.14"]
        command = [sys.executable, "-m", "pip", "download", *options, "-r", str(pins)]
        if subprocess.run([*command, "--dest", folder], check=False).returncode:
            sys.exit(f"Could not download what {pins.name} pins; see the lines above.")
        (folder / "complete").touch()
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.whl"))}
