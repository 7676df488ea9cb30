"""Turns what a search or the tables found into lines that a player can be shown."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from shashki.engine.endgame import Endgame, covers, score_of
from shashki.engine.report import Line, Report
from shashki.engine.score import PROVEN, expected_result, plies_to_end
from shashki.engine.search import RawLine, Searcher
from shashki.engine.tables import DRAWN, Tables
from shashki.rules import Game, Move

#: The score of a win in the tables that the running draw counts may or may not cut off.
_UNSETTLED = 120
#: How far a line may be drawn out to answer threats.
_MOST_ADDED = 2


def _line(moves: Sequence[Move], score: int) -> Line:
    return Line(tuple(moves), score, expected_result(score), plies_to_end(score))


def full_line(
    game: Game, first: Move, rest: RawLine, score: int, searcher: Searcher, tables: Tables | None
) -> Line:
    """The line with its captures played out, and a win in the tables played to its end."""
    threatens = game.variant.generator.can_capture
    ahead = game.until(game.ply)
    ahead.play_on = True
    ahead.push(first)
    for raw in rest:
        ahead.push(next(m for m in ahead.position.legal_moves if m.raw[:3] == raw[:3]))
    while (moves := ahead.position.legal_moves) and ahead.outcome == game.outcome:
        position = ahead.position
        own, opp, kings, _ = position.raw
        if tables and covers(position) and abs(score) > PROVEN:
            return _line((*ahead.moves[game.ply :], *Endgame(ahead, tables).line()), score)
        if not moves[0].captured and not threatens(opp, own, kings):
            break
        if not moves[0].captured and ahead.ply > game.ply + len(rest) + _MOST_ADDED:
            break
        ahead.push(min(moves, key=lambda move: searcher.settle(*position.play(move).raw)))
    return _line(ahead.moves[game.ply :], score)


def table_reports(
    game: Game, moves: Sequence[Move], wanted: int, searcher: Searcher, tables: Tables
) -> Generator[Report, None, Report]:
    """The best lines where the tables cover the game. Yields the best so far after hard work."""
    endgame = Endgame(game, tables)
    ranked: list[tuple[tuple[int, float, int], Move]] = []

    def best() -> Report:
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        lines = [full_line(game, m, (), rank[0], searcher, tables) for rank, m in ranked[:wanted]]
        return Report(tuple(lines), len(lines[0].moves), len(ranked))

    for move in sorted(moves, key=lambda m: score_of(tables.distance(*game.position.play(m).raw))):
        after = game.position.play(move)
        fresh, distance = tables.distance(*after.raw), endgame.distance_after(move)
        if distance is None:
            score = fresh - _UNSETTLED if fresh % 2 else _UNSETTLED - fresh
        else:
            score = score_of(distance if distance == DRAWN else distance + 1)
        # Among equal moves: the one that leaves the most ways to go wrong, then the best-looking.
        replies = [tables.distance(*after.play(reply).raw) for reply in after.legal_moves]
        traps = sum(reply != DRAWN and reply % 2 for reply in replies) / (len(replies) or 1)
        ranked.append(((score, traps, -searcher.settle(*after.raw)), move))
        if endgame.is_tired():
            yield best()
    return best()
