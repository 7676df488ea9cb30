"""What a first visit downloads, and how long it takes beside an empty stock PyScript page."""

from __future__ import annotations

import gzip
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Route

from tools.bench.rig import Rig, rig, show
from tools.browser.host import Host
from tools.site import NODE_MODULES

_RUNS = 7
_STOCK_PAGE = """<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.document.documentElement.setAttribute("data-ready", "")
</script>"""
_TIME_READY = """new MutationObserver(() => (window.readyAt ??= performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] });"""
_FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint').length"


def _gzipped(host: Host, names: Iterable[str]) -> int:
    paths = {host.folder / (name or "index.html") for name in names}
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def _sizes(bench: Rig) -> None:
    """In Kazakh, which needs the most of the type face."""
    host, tab = bench.host, bench.tab(locale="kk")
    withheld: list[Route] = []
    tab.page.route(re.compile(r"pyodide|pyscript|glue|\.zip"), lambda route: withheld.append(route))
    tab.page.goto(host.url + "#/play/local", wait_until="commit")
    tab.page.wait_for_selector(".diagram")
    tab.page.wait_for_function(_FIRST_PAINT)
    tab.page.evaluate("document.fonts.ready")
    size = _gzipped(host, host.requested)
    show("frame and board painted, all else withheld", f"{size / 1e3:.0f} kB", "200 kB")
    for route in withheld:
        route.abort()
    tab.page.context.close()

    tab = bench.tab(locale="kk").open("#/play/local")
    tab.play("c3-d4")
    show(
        "gzipped, before the first move", f"{_gzipped(host, host.requested) / 1e6:.2f} MB", "5.6 MB"
    )
    tab.open("#/play/computer").play("c3-d4")
    tab.page.wait_for_selector("#board.movable")
    size = _gzipped(host, (name for name in host.requested if "-tables-" not in name))
    show("and before the computer's first reply", f"{size / 1e6:.2f} MB")
    tab.page.context.close()


def _seconds_to_ready(bench: Rig, site: str, route: str) -> float:
    tab = bench.tab(site)
    tab.page.add_init_script(_TIME_READY)
    seconds: float = tab.open(route).page.evaluate("readyAt / 1000")
    tab.page.context.close()
    return seconds


def run() -> None:
    with rig() as bench, tempfile.TemporaryDirectory() as folder:
        _sizes(bench)
        stock = Path(folder)
        shutil.copytree(NODE_MODULES / "@pyscript/core/dist", stock / "pyscript")
        shutil.copytree(NODE_MODULES / "pyodide", stock / "pyodide")
        (stock / "index.html").write_text(_STOCK_PAGE)
        with closing(Host(stock)) as peer:
            pairs = [
                (
                    _seconds_to_ready(bench, bench.host.url, "#/play/local"),
                    _seconds_to_ready(bench, peer.url, ""),
                )
                for _ in range(_RUNS)
            ]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    show(f"ready to move, median of {_RUNS} first visits", f"{ours:.2f} s")
    show("an empty stock PyScript page", f"{theirs:.2f} s")
    show("ratio", f"{ours / theirs:.2f}", "0.75 or less")
