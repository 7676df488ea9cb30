"""The analysis board's jobs: the best lines, the book and the tables."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from shashki.app.jobs.job import job
from shashki.engine import Engine, Limits, Line, Report, Verdict
from shashki.engine.slices import relay
from shashki.rules import GIVEAWAY, RUSSIAN, Color, Game

_LINES, _LONGEST_LINE = 3, 60
#: The most pieces in a position of each variant's endgame tables.
_TABLE_PIECES = {RUSSIAN: 5, GIVEAWAY: 4}


@dataclass(frozen=True)
class Opinion:
    """A line, judged for White."""

    moves: tuple[str, ...]
    score: int
    expected: float
    #: Plies to a proven end: positive if White wins.
    plies_to_end: int | None


@dataclass(frozen=True)
class Finding:
    lines: tuple[Opinion, ...]
    depth: int
    #: By the endgame tables: plies to the end, positive if White wins, and 0 for a draw.
    verdict: int | None
    #: Each book move, and how often it is played.
    book: dict[str, float]
    #: Where the tables hold the position, each move's verdict, the mover's best first.
    results: dict[str, int | None] = field(default_factory=dict)
    #: Whether a table holds the position, and the engine is without it.
    lacks_table: bool = False

    @property
    def expected(self) -> float | None:
        """White's expected result."""
        if self.verdict is not None:
            return 0.5 + ((self.verdict > 0) - (self.verdict < 0)) / 2
        return self.lines[0].expected if self.lines else None


def _opinion(line: Line, sign: int) -> Opinion:
    moves, plies = tuple(map(str, line.moves[:_LONGEST_LINE])), line.plies_to_end
    return Opinion(
        moves, sign * line.score, 0.5 + sign * (line.expected - 0.5), plies and sign * plies
    )


def _for_white(verdict: Verdict | None, sign: int) -> int | None:
    return sign * verdict.result * (verdict.plies or 0) if verdict else None


def _merit(verdict: Verdict | None) -> tuple[float, int]:
    """A quick win before a slow one, an unsettled move before a draw, and a quick loss last."""
    return (verdict.result, -verdict.result * (verdict.plies or 0)) if verdict else (0.5, 0)


@job("book")
def evaluate(engine: Engine, game: Game, nodes: int) -> Generator[Finding | None, None, Finding]:
    """The book's moves and, unless `nodes` is 0, the tables' verdict and the best lines."""
    sign = 1 if game.position.turn is Color.WHITE else -1
    book = {str(each.move): each.share for each in engine.book_moves(game.position)}
    if not nodes:
        return Finding((), 0, None, book)
    verdicts = yield from engine.move_verdicts(game)
    ranked = sorted(verdicts, key=lambda move: _merit(verdicts[move]), reverse=True)
    results = {str(move): _for_white(verdicts[move], sign) for move in ranked}
    pieces = (game.position.white | game.position.black).bit_count()
    in_tables = pieces <= _TABLE_PIECES.get(game.variant, 0) and bool(game.position.legal_moves)
    lacks = in_tables and not engine.has_tables_for(game.position)
    found = Finding((), 0, _for_white(engine.verdict(game), sign), book, results, lacks)

    def news(report: Report) -> Finding | None:
        nonlocal found
        lines = tuple(_opinion(line, sign) for line in report.lines)
        before, found = found, replace(found, lines=lines, depth=report.depth)
        return None if found == before else found

    news((yield from relay(engine.search(game, Limits(nodes=nodes), lines=_LINES), news)))
    return found
