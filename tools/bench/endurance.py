"""The worker's memory after ten minutes of three-line analysis, on both boards."""

from __future__ import annotations

import re
from pathlib import Path

from shashki.rules import INTERNATIONAL, Game, Position
from tools.bench.rig import Rig, rig, show
from tools.bench.worker import positions, search_in_worker, start_worker

_SECONDS, _SECONDS_A_POSITION = 600, 120


def _renderer_bytes(bench: Rig) -> int:
    """The private memory of the browser's page processes; 0 where the system does not say."""
    processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    files = [
        Path(f"/proc/{p['id']}/status") for p in processes["processInfo"] if p["type"] == "renderer"
    ]
    sizes = (re.findall(r"RssAnon:\s*(\d+)", file.read_text()) for file in files if file.exists())
    return sum(int(size) * 1024 for found in sizes for size in found)


def run() -> None:
    games = [*positions()[:3], *[Game(Position.start(INTERNATIONAL))] * 2]
    spent, turn, nodes = 0.0, 0, 0
    with rig() as bench:
        tab = bench.tab().open("#/")
        before = _renderer_bytes(bench)
        start_worker(tab)
        while spent < _SECONDS:
            limits = {"seconds": min(_SECONDS_A_POSITION, _SECONDS - spent + 1)}
            report = search_in_worker(tab, games[turn % len(games)], {"limits": limits, "lines": 3})
            spent, turn, nodes = spent + report["seconds"], turn + 1, nodes + report["nodes"]
        show(f"the worker's heap after {spent:.0f} s", f"{report['heap'] / 1e6:.0f} MB")
        show("growth of the page's process", f"{(_renderer_bytes(bench) - before) / 1e6:.0f} MB")
        show("nodes searched", f"{nodes:,}")
