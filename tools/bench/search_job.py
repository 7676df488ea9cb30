"""A job that the benchmarks add to the worker: the analysis search, reporting its own cost."""

from __future__ import annotations

import sys
import time

from shashki.app.jobs.runner import Job, Request
from shashki.engine import Limits


def search(request: Request) -> Job:
    began, nodes = time.perf_counter(), 0
    for report in request.engine.search(
        request.game, Limits(**request.options["limits"]), lines=request.options["lines"]
    ):
        nodes = report.nodes
        yield None
    browser = sys.modules.get("pyodide_js")
    heap = browser._module.HEAP8.length if browser else 0
    return {"nodes": nodes, "seconds": time.perf_counter() - began, "heap": heap}
