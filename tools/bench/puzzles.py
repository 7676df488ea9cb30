"""How long Puzzles takes to open, from a tap on the navigation to a page that accepts input."""

from __future__ import annotations

import json
from statistics import median

from shashki.store.records.progress import PUZZLES, Tried
from tools.bench.rig import rig, show
from tools.site import ROOT

_VISITS = 3
_TIME_OPENING = """(route) => new Promise((done) => {
  const [root, began] = [document.documentElement, performance.now()];
  const watcher = new MutationObserver(() => {
    if (!root.hasAttribute("data-ready")) return;
    watcher.disconnect();
    requestAnimationFrame(() => done(performance.now() - began));
  });
  watcher.observe(root, { attributeFilter: ["data-ready"] });
  location.hash = route;
})"""


def run() -> None:
    puzzles = json.loads((ROOT / "puzzles.json").read_bytes())["puzzles"]
    solved = {
        f"progress/puzzle/{each['id']}": PUZZLES.format.encode(Tried(True)) for each in puzzles
    }
    with rig() as bench:
        tab = bench.tab().open("#/")
        for player, records in (("a new player", {}), ("every puzzle solved", solved)):
            tab.page.evaluate("(all) => shashki.writeRecords(all, '{}')", json.dumps(records))
            overview, puzzle = [], []
            for _ in range(_VISITS):
                tab.open("#/").reload()
                overview.append(tab.page.evaluate(_TIME_OPENING, "#/puzzles"))
                puzzle.append(tab.page.evaluate(_TIME_OPENING, "#/puzzles/next/rated"))
            show(f"first opening of Puzzles, {player}", f"{median(overview):.0f} ms")
            show("then the first puzzle", f"{median(puzzle):.0f} ms")
