"""What a first visit downloads, and how long it takes beside an empty stock PyScript page."""

from __future__ import annotations

import gzip
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Route

from tools.bench.rig import TIME_READY, Rig, rig, show, side_by_side, versions
from tools.browser.host import Host
from tools.site import NODE_MODULES
from tools.site.compression import SUFFIXES

_RUNS = 7
_STOCK_PAGE = """<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.document.documentElement.setAttribute("data-ready", "")
</script>"""
_FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint').length"


def _gzipped(host: Host, names: Iterable[str]) -> int:
    """What a host sends that gzips each file, unless it is a compressed copy already."""
    paths = {host.folder / (name or "index.html") for name in names}
    return sum(
        path.stat().st_size if path.suffix in SUFFIXES else len(gzip.compress(path.read_bytes(), 6))
        for path in paths
    )


def _sizes(bench: Rig) -> list[str]:
    """In Kazakh, which needs the most of the type face. Returns the files up to the first move."""
    host, tab = bench.host, bench.tab(locale="kk")
    withheld: list[Route] = []
    tab.page.route(
        re.compile(r"\.(js|toml|wasm|zip)"),
        lambda route: withheld.append(route),
    )
    tab.page.goto(host.url + "#/play/local", wait_until="commit")
    tab.page.wait_for_selector(".diagram")
    tab.page.wait_for_function(_FIRST_PAINT)
    tab.page.evaluate("document.fonts.ready")
    size = _gzipped(host, host.requested)
    show("frame and board painted, all else withheld", f"{size / 1e3:.0f} kB")
    for route in withheld:
        route.abort()
    tab.page.context.close()

    tab = bench.tab(locale="kk").open("#/play/local")
    tab.play("c3-d4")
    first_move = list(host.requested)
    size = _gzipped(host, first_move)
    show("before the first move, without Brotli", f"{size / 1e6:.3f} MB")
    tab.open("#/play/computer").play("c3-d4")
    tab.page.wait_for_selector("#board.movable")
    size = _gzipped(host, (name for name in host.requested if "-tables-" not in name))
    show("and before the computer's first reply", f"{size / 1e6:.3f} MB")
    tab.page.context.close()
    return first_move


def _brotli_sizes(bench: Rig, first_move: list[str]) -> None:
    with closing(Host(bench.host.folder)) as host:
        host.negotiates = True
        tab = bench.tab(host.url, locale="kk").open("#/play/local")
        tab.play("c3-d4")
        size = _gzipped(host, host.requested)
        show("before the first move, from a host with Brotli", f"{size / 1e6:.3f} MB")
        tab.page.context.close()
    # Chromium cannot decompress Brotli for a script, so this is the first list with other copies.
    names = (name.replace(".gz", ".br") for name in first_move)
    size = _gzipped(host, names)
    show("and for a browser with Brotli, counted", f"{size / 1e6:.3f} MB")


def _seconds_to_ready(bench: Rig, site: str, route: str) -> float:
    tab = bench.tab(site)
    tab.page.add_init_script(TIME_READY)
    seconds: float = tab.open(route).page.evaluate("readyAt / 1000")
    tab.page.context.close()
    return seconds


def run() -> None:
    for name, site in versions().items():
        print(f"  {name}:")
        with rig(site) as bench:
            _brotli_sizes(bench, _sizes(bench))
    with rig() as bench, ExitStack() as stack:
        stock = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(NODE_MODULES / "@pyscript/core/dist", stock / "pyscript")
        shutil.copytree(NODE_MODULES / "pyodide", stock / "pyodide")
        (stock / "index.html").write_text(_STOCK_PAGE)
        hosts = [stack.enter_context(closing(Host(s))) for s in (*versions().values(), stock)]
        runs = [
            [_seconds_to_ready(bench, host.url, "#/play/local") for host in hosts]
            for _ in range(_RUNS)
        ]
    *ours, theirs = (median(times) for times in zip(*runs, strict=True))
    show(f"ready to move, median of {_RUNS} first visits", side_by_side(ours, "{:.2f} s"))
    show("an empty stock PyScript page", f"{theirs:.2f} s")
    show("ratio", f"{ours[0] / theirs:.2f}")
