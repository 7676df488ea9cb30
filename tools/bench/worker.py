"""The engine in the browser's worker, beside the same search in CPython."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Any

from shashki.engine import Engine, finish
from shashki.rules import Game
from shashki.serialise import parse_object, to_json
from shashki.store.records.games.moves import GameMoves
from tools.bench import search_job
from tools.bench.rig import rig, show
from tools.browser.tab import Tab
from tools.site.output import archive

_NODES = 300_000
_START = """async (job) => {
  const site = JSON.parse(document.getElementById("site").textContent);
  window.thread = shashki.startThread(site.pyscript, site.worker);
  const needed = site.bundles.engine.needs.filter((name) => name !== "core");
  const data = ["russian-weights", "russian-book", "russian-tables", "international-weights"];
  for (const name of [...needed, "engine", ...data]) {
    await thread.ask("install", await shashki.fetchBytes(site.bundles[name].archive));
  }
  await thread.ask("install", new Uint8Array(job));
  let id = 0;
  window.ask = async (request) => {
    const waits = [];
    for (let message = { id: ++id, ...request }; ; message = { id }) {
      const began = performance.now();
      const reply = JSON.parse(await thread.ask("call", JSON.stringify(message)));
      waits.push(performance.now() - began);
      if (reply.error) throw new Error(reply.error);
      if ("result" in reply) return { ...reply.result, waits };
    }
  };
}"""


def positions() -> list[Game]:
    """Stages of one game that the engine plays against itself, from the opening to the ending."""
    game, engine, random = Game(), Engine(), Random(3)
    while not game.outcome and game.ply < 45:
        game.push(finish(engine.choose(game, 1.5, seed=random.randrange(1 << 30))))
    return [game.until(ply) for ply in range(0, game.ply, 9)]


def start_worker(tab: Tab) -> None:
    job = archive({"shashki/app/jobs/bench.py": Path(search_job.__file__).read_bytes()})
    tab.page.evaluate(_START, list(job))
    search_in_worker(tab, Game(), {"limits": {"nodes": 1}, "lines": 1})


def search_in_worker(tab: Tab, game: Game, options: dict[str, Any]) -> dict[str, Any]:
    request = {
        "job": "bench.search",
        "game": parse_object(to_json(GameMoves.of(game))),
        "options": options,
    }
    report: dict[str, Any] = tab.page.evaluate("(request) => ask(request)", request)
    return report


def run() -> None:
    options, engine = {"limits": {"nodes": _NODES}, "lines": 1}, Engine()
    with rig() as bench:
        tab = bench.tab().open("#/")
        start_worker(tab)
        pairs = [
            (
                search_in_worker(tab, game, options),
                finish(search_job.search.work(engine, game, **options)),
            )
            for game in positions()
        ]
    worker, native = (
        sum(report["nodes"] for report in side) / sum(report["seconds"] for report in side)
        for side in zip(*pairs, strict=True)
    )
    show("nodes a second in the worker", f"{worker:,.0f}")
    show("in CPython", f"{native:,.0f}, ratio {worker / native:.2f}")
    waits = sorted(wait for report, _ in pairs for wait in report["waits"])
    figures = f"median {waits[len(waits) // 2]:.0f} ms, worst {waits[-1]:.0f} ms"
    show(f"a slice, the most that a cancel waits ({len(waits)})", figures)
