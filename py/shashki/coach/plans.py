"""What a good move does, read from its line. Nothing here searches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shashki.coach.facts import Aim, Merit, Plan
from shashki.coach.features import SideView
from shashki.coach.played_line import PlayedLine
from shashki.coach.quiet_line import QuietLine, QuietPosition
from shashki.rules import Move, Position
from shashki.rules.geometry import bits

#: In plies: how long a man must stand in the centre to be praised.
_STANDING = 4


def plan_of(position: Position, line: Sequence[Move], rival: Sequence[Move] = ()) -> Plan:
    """The most telling thing that the line's first few moves do, and the `rival` line's do not."""
    start, quiet = SideView(position, position.turn), QuietLine(position, line)
    stops = quiet.early_stops
    if not stops:
        return Plan(Aim.MOVES, (str(line[0]),))
    first, last = stops[0], stops[-1]

    def plan(aim: Aim, stop: QuietPosition, squares: int) -> Plan:
        return Plan(aim, stop.moves, stop.names(squares & -squares))

    fewer = first.view.pieces.bit_count() < start.pieces.bit_count()
    if position.variant.no_move_wins:
        drawn = first.view.enemy.men & ~start.enemy.men
        if fewer and drawn:
            return plan(Aim.DRAWS, first, drawn)
        return Plan(Aim.MOVES, last.moves)
    for stop in stops:
        if stop.view.kings.bit_count() > start.kings.bit_count():
            return plan(Aim.CROWNS, stop, stop.view.kings & ~start.kings)
    if len(first.moves) == 1:
        if saved := 0 if first.view.attacked else start.attacked:
            return plan(Aim.SAVES, first, saved)
        if attacked := first.view.enemy.attacked & ~start.enemy.attacked:
            return plan(Aim.ATTACKS, first, attacked)
    gone = start.enemy.men & ~first.view.enemy.men & start.enemy.advanced
    taken = sum(start.board.bit[name] for m in quiet.play.moves[2:3] for name in m.captured)
    if fewer and first.view.lead == start.lead and gone & taken:
        return plan(Aim.EXCHANGES, first, gone & taken)
    anyway = start.men
    for stop in QuietLine(position, rival).early_stops if rival else ():
        anyway |= stop.view.men
    for aim, held in ((Aim.STAKE, last.view.stakes), (Aim.CENTRE, last.view.centre)):
        if new := held & ~anyway:
            return plan(aim, _standing_from(stops, new & -new), new)
    moved = start.board.bit[line[0].start]
    if moved & (start.corner | start.edge) and len(first.moves) == 1:
        return plan(Aim.DEVELOPS, first, moved)
    end = start.board.bit[line[0].end]
    backed = first.view.ahead_of(end) & first.view.advanced & ~first.view.edge
    if end & first.view.men and backed:
        return plan(Aim.SUPPORTS, first, backed)
    if fewer and first.view.lead == start.lead and (landed := first.view.men & ~start.men):
        return plan(Aim.TRADES, first, landed)
    if arrived := last.view.men & ~anyway & ~last.view.edge & ~end:
        furthest = max(bits(arrived), key=start.rank_of)
        return plan(Aim.BRINGS, _standing_from(stops, furthest), furthest)
    return Plan(Aim.MOVES, last.moves)


def _standing_from(stops: Sequence[QuietPosition], man: int) -> QuietPosition:
    """The first stop from which that man stands to the last."""
    absent = [index for index, stop in enumerate(stops) if not stop.view.men & man]
    return stops[absent[-1] + 1 if absent else 0]


def merit_of(position: Position, line: Sequence[Move], given: int = 0) -> Merit | None:
    """For a sound move. `given` is what the mover has lost in the captures that led to it."""
    if position.variant.no_move_wins:
        return None
    move, before, quiet = line[0], SideView(position, position.turn), QuietLine(position, line)
    after = quiet.stops[0].view
    if move.captured and after.lead > before.lead + given:
        return Merit.WINS_MATERIAL
    if move.crowns:
        return Merit.CROWNS if after.kings else None
    if move.captured or after.lead < before.lead:
        return None
    if PlayedLine.of(replace(position, turn=position.turn.other), ()).pieces_won > 0:
        return Merit.SAVES
    entered = after.centre.bit_count() > before.centre.bit_count()
    falls = any(move.end in each.captured for each in quiet.play.moves[1:_STANDING:2])
    stands = before.board.bit[move.end] & after.centre and not falls
    return Merit.CENTRE if entered and stands else None
