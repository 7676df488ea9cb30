"""Turns what a search or the tables found into lines that a player can be shown."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from shashki.engine.endgame import AnyTables, Endgame
from shashki.engine.report import Line, Report
from shashki.engine.score import PROVEN, expected_result, plies_to_end
from shashki.engine.search import RawLine, Searcher
from shashki.engine.tables import DRAWN, Tables
from shashki.rules import Game, Move

#: The score of a win in the tables that the running draw counts may or may not cut off.
_UNSETTLED = 120
#: How far a line may be drawn out to answer threats.
_MOST_ADDED = 2


def line_of(moves: Sequence[Move], score: int) -> Line:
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
        if tables and tables.covers(position) and abs(score) > PROVEN:
            return line_of((*ahead.moves[game.ply :], *Endgame(ahead, tables).line()), score)
        if not moves[0].captured and not threatens(opp, own, kings):
            break
        if not moves[0].captured and ahead.ply > game.ply + len(rest) + _MOST_ADDED:
            break
        ahead.push(min(moves, key=lambda move: searcher.settle(*position.play(move).raw)))
    return line_of(ahead.moves[game.ply :], score)


def table_reports(
    game: Game, moves: Sequence[Move], wanted: int, searcher: Searcher, tables: AnyTables
) -> Generator[Report, None, Report]:
    """The best lines where the tables cover the game. Yields the best so far after each slice."""
    endgame = Endgame(game, tables)
    ranked: list[tuple[tuple[int, float, int], Move]] = []

    def best() -> list[Line]:
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        return [line_of([move], rank[0]) for rank, move in ranked[:wanted]]

    def report(lines: Sequence[Line]) -> Report:
        return Report(tuple(lines), len(lines[0].moves), len(ranked))

    for move in sorted(moves, key=lambda m: endgame.fresh_score(game.position.play(m).raw)):
        after = game.position.play(move)
        fresh, distance = tables.distance(*after.raw), endgame.distance_after(move)
        if distance is None:
            score = fresh - _UNSETTLED if tables.wins(fresh) else _UNSETTLED - fresh
        else:
            score = tables.score(distance if distance == DRAWN else distance + 1)
        # Among equal moves: the one that leaves the most ways to go wrong, then the best-looking.
        replies = [endgame.fresh_score(after.play(reply).raw) for reply in after.legal_moves]
        traps = sum(reply > 0 for reply in replies) / (len(replies) or 1)
        ranked.append(((score, traps, -searcher.settle(*after.raw)), move))
        if endgame.slice_ended():
            yield report(best())
    lines = best()
    for index, line in enumerate(lines):
        if line.plies_to_end is None:
            lines[index] = full_line(game, line.moves[0], (), line.score, searcher, None)
            continue
        played = [line.moves[0]]
        for move in endgame.line(line.moves[0]):
            played.append(move)
            if endgame.slice_ended():
                yield report(lines)
        lines[index] = line_of(played, line.score)
    return report(lines)
