"""Brotli and gzip copies of the big files of the first download."""

from __future__ import annotations

import gzip
import subprocess
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.site import CACHE
from tools.site.output import Site, digest

SUFFIXES = (".br", ".gz")
#: Only Pyodide's WebAssembly is this big. It seldom changes, so it is compressed slowly and the
#: result is kept. Quality 11 would double the time that a first build spends on it, to save 3%.
_BIG = 5_000_000
_SLOW_QUALITY, _QUICK_QUALITY = "10", "9"


def _compress(content: bytes, suffix: str) -> bytes:
    if suffix == ".gz":
        return gzip.compress(content, mtime=0)
    quality = _SLOW_QUALITY if len(content) > _BIG else _QUICK_QUALITY
    command = ["node", str(Path(__file__).with_name("brotli.mjs")), quality]
    return subprocess.run(command, input=content, stdout=subprocess.PIPE, check=True).stdout


def _copy(content: bytes, suffix: str) -> bytes:
    if len(content) <= _BIG:
        return _compress(content, suffix)
    kept = CACHE / f"compressed-{digest(content)}{suffix}"
    if not kept.exists():
        unfinished = kept.with_suffix(f"{suffix}.part")
        unfinished.write_bytes(_compress(content, suffix))
        unfinished.replace(kept)
    return kept.read_bytes()


def write_copies(site: Site, names: Iterable[str]) -> None:
    def write(name: str, suffix: str) -> None:
        site.write(name + suffix, _copy(site.read(name), suffix))

    with ThreadPoolExecutor() as threads:
        for job in [threads.submit(write, name, suffix) for name in names for suffix in SUFFIXES]:
            job.result()
