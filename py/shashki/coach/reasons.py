"""Why a move without a motif is worse than the best one. Nothing here searches.

Each test compares the two lines. It names a fact of the one line that is not a fact of the other,
and that still stands some moves later.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from shashki.coach.facts import Explanation, Flaw, Merit
from shashki.coach.features import SideView
from shashki.coach.played_line import PlayedLine
from shashki.engine import Line
from shashki.rules import Position

#: In plies: how far a search's line is believed, and how long a feature must last.
_HORIZON, _LASTING = 12, 4
#: In hundredths of a man: the least drop that material explains, and a piece's least worth.
_MATERIAL, _A_PIECE = 25, 80
_FEW_SAFE_MOVES = 2


@dataclass(frozen=True)
class QuietPosition:
    """A position of a line in which no capture is due, seen by the line's mover."""

    moves: tuple[str, ...]
    view: SideView

    def explains(self, flaw: Flaw, squares: int = 0, count: int = 0) -> Explanation:
        return Explanation(flaw, self.moves, self.view.board.names(squares), count)


class QuietLine:
    """The quiet positions of one line, called its stops."""

    def __init__(self, position: Position, line: Line) -> None:
        play = PlayedLine.of(position, line.moves[:_HORIZON])
        self.line, self.move = line, line.moves[0]
        self.stops = [
            QuietPosition(
                tuple(map(str, play.moves[:ply])), SideView(play.positions[ply], position.turn)
            )
            for ply in range(1, len(play.moves) + 1)
            if play.until(ply).is_quiet
        ]
        self.first, self.last = self.stops[0], self.stops[-1]
        self.later = self.at(_LASTING)

    def at(self, ply: int) -> QuietPosition:
        """The first stop from that ply on, or the last."""
        return next((stop for stop in self.stops if len(stop.moves) >= ply), self.last)

    def turns(self, *, own: bool) -> Iterator[QuietPosition]:
        """The stops with one side to move, no kings, and none of its pieces attacked."""
        for stop in self.stops:
            view = stop.view if own else stop.view.enemy
            if view.position.turn is view.side and not (view.attacked or view.position.kings):
                yield stop

    def first_with(self, holds: Callable[[SideView], object]) -> QuietPosition | None:
        return next((stop for stop in self.stops if holds(stop.view)), None)

    def from_then_on(self, holds: Callable[[SideView], object]) -> QuietPosition | None:
        """The stop from which something holds to the end of the line."""
        found = None
        for stop in self.stops:
            found = (found or stop) if holds(stop.view) else None
        return found


class Comparison:
    def __init__(self, position: Position, best: Line, played: Line) -> None:
        self.before = SideView(position, position.turn)
        self.best, self.played = QuietLine(position, best), QuietLine(position, played)

    def material(self) -> Explanation | None:
        """The score must agree with the count: a piece may be given for a king or a bind."""
        lead, best, played = self.before.lead, self.best.last.view.lead, self.played.last.view.lead
        if self.best.line.score - self.played.line.score < _MATERIAL or best <= played:
            return None
        lost = played < lead and self.played.line.score <= _A_PIECE * (played + 0.5)
        if lost and (stop := self.played.from_then_on(lambda view: view.lead == played)):
            return stop.explains(Flaw.SLOW_LOSS, count=lead - played)
        won = best > lead and self.best.line.score >= _A_PIECE * (best - 0.5)
        if won and (stop := self.best.from_then_on(lambda view: view.lead == best)):
            return stop.explains(Flaw.SLOW_GAIN, count=best - lead)
        return None

    def main_road(self) -> Explanation | None:
        """Their king takes the long diagonal and keeps it, which the best move denies it."""
        if self.before.enemy.on_main_road or self.best.first_with(lambda c: c.enemy.on_main_road):
            return None
        stop = self.played.from_then_on(lambda view: view.enemy.on_main_road)
        return stop.explains(Flaw.MAIN_ROAD, stop.view.enemy.on_main_road) if stop else None

    def lets_crown(self) -> Explanation | None:
        kings = self.before.enemy.kings.bit_count()

        def crowned(view: SideView) -> bool:
            return view.enemy.kings.bit_count() > kings

        stop = not self.best.first_with(crowned) and self.played.from_then_on(crowned)
        return stop.explains(Flaw.LETS_CROWN, stop.view.enemy.kings) if stop else None

    def slow_to_crown(self) -> Explanation | None:
        def crowned(view: SideView) -> bool:
            return view.kings.bit_count() > self.before.kings.bit_count()

        stop = not self.played.first_with(crowned) and self.best.from_then_on(crowned)
        return stop.explains(Flaw.SLOW_TO_CROWN, stop.view.kings) if stop else None

    def tempo(self) -> Explanation | None:
        """The mover is left with moves, every one of which loses a piece."""

        def squeezed(quiet_line: QuietLine) -> QuietPosition | None:
            turns = (stop for stop in quiet_line.turns(own=True) if stop.view.position.legal_moves)
            return next((stop for stop in turns if not stop.view.safe_moves), None)

        stop = squeezed(self.played)
        return stop.explains(Flaw.TEMPO) if stop and not squeezed(self.best) else None

    def bind(self) -> Explanation | None:
        stop = _tightest(self.played, own=True)
        if not stop or not 0 < stop.view.safe_moves <= _FEW_SAFE_MOVES:
            return None
        other, count = _tightest(self.best, own=True), stop.view.safe_moves
        # A man or two have few moves in any case.
        cramped = count < stop.view.pieces.bit_count() / 2 and count < stop.view.enemy.safe_moves
        if other and cramped and other.view.safe_moves >= count + 2:
            return stop.explains(Flaw.BIND, count=count)
        return None

    def opposition(self) -> Explanation | None:
        """In an ending of a few men each, an exchange decides who has the last move."""

        def counts(view: SideView) -> bool:
            few = 0 < view.men.bit_count() <= 3 and not (view.position.kings or view.lead)
            return few and view.faces_all

        played, best = self.played.at(2), self.best.at(2)
        if not (counts(played.view) and counts(best.view)):
            return None
        lost = best.view.has_opposition and not played.view.has_opposition
        return played.explains(Flaw.OPPOSITION) if lost else None

    def outpost(self) -> Explanation | None:
        count = self.before.enemy.outposts.bit_count()

        def entered(view: SideView) -> bool:
            return view.enemy.outposts.bit_count() > count

        stop = not self.best.first_with(entered) and self.played.from_then_on(entered)
        if not stop or stop is self.played.last:
            return None
        return stop.explains(Flaw.OUTPOST, stop.view.enemy.outposts & ~self.before.enemy.men)

    def centre(self) -> Explanation | None:
        """The move leaves the centre, or the reply gains there."""

        def hold(view: SideView) -> int:
            return view.centre.bit_count() - view.enemy.centre.bit_count()

        if hold(self.played.later.view) >= hold(self.best.later.view):
            return None
        first, reply = self.played.first, self.played.at(2)
        left = self.before.centre & ~first.view.centre
        if left and hold(first.view) < min(hold(self.before), hold(self.best.first.view)):
            return first.explains(Flaw.CENTRE, left)
        for stop in (reply, self.played.later):
            taken, other = stop.view.enemy.centre, self.best.at(len(stop.moves)).view
            if hold(stop.view) < min(0, hold(self.before), hold(other)):
                return stop.explains(Flaw.CENTRE, taken, count=taken.bit_count())
        return None

    def back_row(self) -> Explanation | None:
        start = self._start & self.before.back_row
        fewer = self._contrast(lambda view: view.back_row.bit_count()) < 0
        # With no man to come, there is nothing to guard against.
        if start and fewer and self.played.later.view.enemy.men:
            return self._after_move(Flaw.BACK_ROW, start)
        return None

    def flank(self) -> Explanation | None:
        """A man leaves a half of the board in which the other side then has twice as many."""
        wing = self.before.wing(self.played.move.start)

        def balance(view: SideView) -> int:
            return (view.men & wing).bit_count() - (view.enemy.men & wing).bit_count()

        first = self.played.first
        own = (first.view.men & wing).bit_count()
        bare = balance(first.view) <= min(-2, -own, balance(self.before) - 1)
        if bare and self._contrast(balance) < 0:
            return first.explains(Flaw.FLANK, first.view.enemy.men & wing, own)
        return None

    def edge(self) -> Explanation | None:
        end = self._end & self.played.first.view.edge & self.played.later.view.edge
        if end and self._contrast(lambda view: view.edge.bit_count()) > 0:
            return self._after_move(Flaw.EDGE, end)
        return None

    def centre_missed(self) -> Explanation | None:
        first = self.best.first
        taken = first.view.centre & ~self.before.centre
        more = first.view.centre.bit_count() > self.before.centre.bit_count()
        if more and self._contrast(lambda view: view.centre.bit_count()) < 0:
            return first.explains(Flaw.CENTRE_MISSED, taken)
        return None

    def bind_missed(self) -> Explanation | None:
        stop, other = _tightest(self.best, own=False), _tightest(self.played, own=False)
        if not (stop and other):
            return None
        count = stop.view.enemy.safe_moves
        cramped = count <= _FEW_SAFE_MOVES and count < stop.view.enemy.pieces.bit_count() / 2
        if cramped and other.view.enemy.safe_moves >= count + 2:
            return stop.explains(Flaw.BIND_MISSED, count=count)
        return None

    def development(self) -> Explanation | None:
        """The best move brings out the man in the corner, or one from the edge."""
        start = self.before.board.bit[self.best.move.start]
        idle = (self.before.corner | self.before.edge) & start
        stays = idle & self.played.later.view.men and self.played.move.start != self.best.move.start
        if stays and len(self.best.first.moves) == 1:
            return Explanation(Flaw.DEVELOPMENT, (str(self.best.move),), (self.best.move.start,))
        return None

    def unsupported(self) -> Explanation | None:
        first = self.played.first
        alone = first.view.unsupported & ~self.before.unsupported
        if alone and self._contrast(lambda view: view.unsupported.bit_count()) > 0:
            return first.explains(Flaw.UNSUPPORTED, alone & -alone)
        return None

    def exchange_missed(self) -> Explanation | None:
        """The best move trades off one of their men in the centre."""
        first, held = self.best.first, self.before.enemy.centre.bit_count()
        traded = len(first.moves) > 1 and first.view.lead == self.before.lead
        gone = traded and first.view.enemy.centre.bit_count() < held
        if gone and self._contrast(lambda view: view.enemy.centre.bit_count()) > 0:
            return first.explains(Flaw.EXCHANGE_MISSED)
        return None

    def attacked(self) -> Explanation | None:
        """The reply attacks the man that has moved, and the best move allows no attack."""
        reply, other = self.played.at(2), self.best.at(2)
        exposed = self._end & reply.view.men & reply.view.attacked
        if len(reply.moves) == 2 and exposed and not other.view.attacked:
            return reply.explains(Flaw.ATTACKED, self._end)
        return None

    def cramped(self) -> Explanation | None:
        def room(view: SideView) -> int:
            return view.safe_moves - view.enemy.safe_moves

        for stop in list(self.played.turns(own=True))[:3]:
            other = self.best.at(len(stop.moves)).view
            if room(stop.view) <= min(-2, room(other) - 2):
                return stop.explains(Flaw.CRAMPED, count=stop.view.safe_moves)
        return None

    @property
    def _start(self) -> int:
        return self.before.board.bit[self.played.move.start]

    @property
    def _end(self) -> int:
        return self.before.board.bit[self.played.move.end]

    def _after_move(self, flaw: Flaw, squares: int) -> Explanation:
        return Explanation(flaw, (str(self.played.move),), self.before.board.names(squares))

    def _contrast(self, measure: Callable[[SideView], int]) -> int:
        """The played line's measure less the best's, if they differ the same way now and later."""
        played, best = self.played, self.best
        now = measure(played.first.view) - measure(best.first.view)
        later = measure(played.later.view) - measure(best.later.view)
        return now if now * later > 0 else 0


def _tightest(quiet_line: QuietLine, *, own: bool) -> QuietPosition | None:
    """Of one side's first three turns, that with the fewest safe moves."""
    turns = list(quiet_line.turns(own=own))[:3]
    return min(turns, key=lambda s: (s.view if own else s.view.enemy).safe_moves, default=None)


#: The most telling first.
_TESTS = (
    Comparison.material,
    Comparison.main_road,
    Comparison.lets_crown,
    Comparison.slow_to_crown,
    Comparison.tempo,
    Comparison.opposition,
    Comparison.bind,
    Comparison.outpost,
    Comparison.flank,
    Comparison.edge,
    Comparison.centre,
    Comparison.back_row,
    Comparison.bind_missed,
    Comparison.centre_missed,
    Comparison.exchange_missed,
    Comparison.attacked,
    Comparison.cramped,
    Comparison.unsupported,
    Comparison.development,
)


def explanation_of(position: Position, best: Line, played: Line) -> Explanation | None:
    """In giveaway material and position say nothing, so only a proven result is named."""
    if (proven := _proven(best, played)) or position.variant.no_move_wins:
        return proven
    comparison = Comparison(position, best, played)
    return next(filter(None, (test(comparison) for test in _TESTS)), None)


def _proven(best: Line, played: Line) -> Explanation | None:
    ends = best.plies_to_end or 0, played.plies_to_end or 0
    if ends[1] < 0 <= ends[0]:
        return Explanation(Flaw.FORCED_LOSS, tuple(map(str, played.moves[:_HORIZON])))
    if ends[0] > 0 >= ends[1]:
        return Explanation(Flaw.WIN_LET_GO, tuple(map(str, best.moves[:_HORIZON])))
    return None


def merit_of(position: Position, played: Line, given: int = 0) -> Merit | None:
    """For a sound move. `given` is what the mover has lost in the captures that led to it."""
    if position.variant.no_move_wins:
        return None
    move, before = played.moves[0], SideView(position, position.turn)
    after = QuietLine(position, played).first.view
    if move.captured and after.lead > before.lead + given:
        return Merit.WINS_MATERIAL
    if move.crowns:
        return Merit.CROWNS if after.kings else None
    if move.captured or after.lead < before.lead:
        return None
    if PlayedLine.of(replace(position, turn=position.turn.other), ()).pieces_won > 0:
        return Merit.SAVES
    return Merit.CENTRE if after.centre.bit_count() > before.centre.bit_count() else None
