"""The worker's memory with every five-piece table in use, and its hash table full."""

from __future__ import annotations

from random import Random

from shashki.engine.materials import MATERIALS
from shashki.rules import RUSSIAN, Game
from tools.bench.rig import rig, show
from tools.bench.worker import positions, search_in_worker, start_worker
from tools.engine.check_five import random_position

_POSITIONS, _NODES = 500, 1_500_000
_INSTALL = """async (names) => {
  const site = JSON.parse(document.getElementById("site").textContent);
  let size = 0;
  for (const name of names) {
    const archive = await shashki.fetchBytes(`${site.fivePieces}/${name}.zip`);
    size += archive.length;
    await thread.ask("install", archive);
  }
  return size;
}"""


def run() -> None:
    random, waits = Random(1), list[float]()
    endings = [Game(random_position(random.choice(MATERIALS), random)) for _ in range(_POSITIONS)]
    first, second, *_ = positions()
    with rig() as bench:
        tab = bench.tab().open("#/")
        start_worker(tab)
        files = tab.page.evaluate(_INSTALL, [each.file_name(RUSSIAN) for each in MATERIALS])
        options = {"limits": {"nodes": _NODES}, "lines": 3}
        search_in_worker(tab, first, options)
        for game in endings:
            waits += search_in_worker(tab, game, options)["waits"]
        heap = search_in_worker(tab, second, options)["heap"]
    figures = f"{heap / 1e6:.0f} + {files / 1e6:.0f} MB"
    show("the worker's heap, and its files outside that", figures)
    waits.sort()
    show(
        "a slice in the tables", f"median {waits[len(waits) // 2]:.0f} ms, worst {waits[-1]:.0f} ms"
    )
