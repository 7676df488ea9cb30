"""What can go wrong at the start, for the tests and the benchmark of faults."""

from __future__ import annotations

import json
import re
from pathlib import Path

_REFUSE = """const refuse = () => { throw new DOMException("refused", "SecurityError"); };
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, { get: refuse });
}
Object.defineProperty(navigator, "serviceWorker", { get: refuse });"""
_SILENT_DATABASE = """indexedDB.open = () =>
  Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype);"""


def _instantiating(result: str) -> str:
    return f"WebAssembly.instantiateStreaming = () => {result};"


#: Scripts that make the browser fail, to be run before the page's own.
BROWSER_FAULTS = {
    "storage refused": _REFUSE,
    "storage that never answers": _SILENT_DATABASE,
    "no memory": _instantiating('Promise.reject(new RangeError("Out of memory"))'),
    "WebAssembly that does not link": _instantiating("Promise.reject(new WebAssembly.LinkError)"),
    "WebAssembly that never compiles": _instantiating("new Promise(() => {})"),
    "WebAssembly turned off": "delete window.WebAssembly;",
    "an old browser": "delete window.structuredClone;",
}


def first_files(site: Path) -> list[str]:
    """Every file that a first visit asks for before it can start, but index.html and the fonts."""
    page = (site / "index.html").read_text(encoding="utf-8")
    listed = json.loads(re.findall(r'id="site">(.*?)</script>', page)[0])
    return [*listed["firstModules"], *listed["firstFiles"]]
