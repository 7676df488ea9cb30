"""The engine as an analyst."""

from __future__ import annotations

from shashki.app.jobs.runner import Job, Request
from shashki.engine import Limits, Report
from shashki.engine.slices import relay
from shashki.store.formats import Json

_LINES, _LONGEST_LINE = 3, 12


def _lines(report: Report) -> list[Json]:
    return [
        {**vars(line), "moves": [str(move) for move in line.moves[:_LONGEST_LINE]]}
        for line in report.lines
    ]


def evaluate(request: Request) -> Job:
    """The book's moves, the tables' verdict and, for `options["nodes"]`, the best lines."""
    engine, game, nodes = request.engine, request.game, request.options["nodes"]
    book = [[str(each.move), each.share] for each in engine.book_moves(game.position)]
    found: Json = {"book": book, "verdict": None, "lines": [], "depth": 0}
    if not nodes:
        return found
    verdict = engine.verdict(game)
    found["verdict"] = verdict and verdict.result * (verdict.plies or 0)

    def news(report: Report) -> Json | None:
        nonlocal found
        before, found = found, found | {"lines": _lines(report), "depth": report.depth}
        return None if found == before else found

    news((yield from relay(engine.search(game, Limits(nodes=nodes), lines=_LINES), news)))
    return found
