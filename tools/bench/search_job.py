"""A job that the benchmarks add to the worker: the analysis search, reporting its own cost."""

from __future__ import annotations

import sys
import time
from collections.abc import Generator

from shashki.app.jobs.job import job
from shashki.engine import Engine, Limits
from shashki.rules import Game
from shashki.serialise import Json


@job("engine")
def search(engine: Engine, game: Game, limits: Json, lines: int) -> Generator[None, None, Json]:
    began, nodes = time.perf_counter(), 0
    for report in engine.search(game, Limits(**limits), lines=lines):
        nodes = report.nodes
        yield None
    browser = sys.modules.get("pyodide_js")
    heap = browser._module.HEAP8.length if browser else 0
    return {"nodes": nodes, "seconds": time.perf_counter() - began, "heap": heap}
