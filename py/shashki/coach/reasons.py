"""Why a move without a motif is worse than the best one. Nothing here searches or sees a score.

A reason is something that happens in one line only, such as a man lost, or one difference between
the lines' positions. A difference is named only if it lasts, and if the evaluation moves by enough
when that difference alone is swapped between the lines.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from shashki.coach.differences import Difference, differences
from shashki.coach.facts import Aim, Explanation, Flaw, Plan
from shashki.coach.features import SideView
from shashki.coach.quiet_line import HORIZON, QuietLine, QuietPosition
from shashki.engine.inputs import MAN
from shashki.rules import Move, Position

#: A position's score for the side to move, without a search.
Evaluator = Callable[[Position], int]

#: In hundredths of a man: the least that a difference must be worth, and a piece's least worth.
_LEAST_WORTH, _A_PIECE = 8, 40
#: The least share of the gap between the two lines' evaluations that it must carry.
_LEAST_SHARE = 0.5
#: In how many pairs of positions a difference must stand.
_LASTING = 2
#: A centre square is missed only if it is still empty after so many plies.
_STILL_EMPTY = 4
#: By how many plies the two positions of a pair may differ.
_SLACK = 2


@dataclass(frozen=True)
class FoundReason:
    explanation: Explanation
    #: What the best move does about it, where the reason tells.
    plan: Plan | None


@dataclass(frozen=True)
class Sighting:
    difference: Difference
    played: QuietPosition
    best: QuietPosition
    worth: int
    #: By how much the evaluation prefers the best line's position.
    gap: int


class Comparison:
    def __init__(
        self,
        position: Position,
        best: Sequence[Move],
        played: Sequence[Move],
        evaluate: Evaluator,
        horizon: int = HORIZON,
    ) -> None:
        self._start, self._evaluate = SideView(position, position.turn), evaluate
        self._best, self._played = (QuietLine(position, line, horizon) for line in (best, played))

    def outcome(self) -> FoundReason | None:
        """A piece that is lost in only one of the lines."""
        if self._start.position.variant.no_move_wins:
            return None
        return self._piece_lost()

    def _piece_lost(self) -> FoundReason | None:
        """The played line ends with fewer pieces, and has too little to show for them."""
        lead, stops, good = self._start.lead, self._played.stops, self._best.stops[-1].view.lead
        lost = self._played.from_then_on(lambda view: view.lead < min(lead, good))
        kept = self._best.from_then_on(lambda view: view.lead == good)
        if not (lost and kept):
            return None
        # More may be taken on the way, and come back.
        bad = max(stop.view.lead for stop in stops[stops.index(lost) :])
        lost = next(stop for stop in stops[stops.index(lost) :] if stop.view.lead == bad)
        limit = max(MAN * (bad + 1), _A_PIECE * (bad + 1)) - _worth_needed(self._played, lost)
        if not self._last_score(self._played) <= limit < self._last_score(self._best):
            return None
        flaw = Flaw.SLOW_LOSS
        if good < lead:
            flaw = Flaw.LOSES_MORE
        elif self._best.stops[0].view.lead < lead:
            # The line is shown for as long as the best one needs to win the piece back.
            plies = max(len(kept.moves), len(lost.moves))
            shown = next((stop for stop in stops if len(stop.moves) >= plies), stops[-1])
            why = Explanation(Flaw.NOT_WON_BACK, shown.moves)
            return FoundReason(why, Plan(Aim.WINS_BACK, kept.moves))
        elif lead - bad == 1:
            flaw = self._cause_of_loss(lost)
        return FoundReason(Explanation(flaw, lost.moves, count=lead - bad), None)

    def _cause_of_loss(self, lost: QuietPosition) -> Flaw:
        """By the mover's last free turn before the piece falls."""
        before = self._played.stops[: self._played.stops.index(lost)]
        turns = [stop.view for stop in before if stop.view.position.turn is self._start.side]
        if not turns or (view := turns[-1]).position.kings or view.attacked:
            return Flaw.SLOW_LOSS
        return Flaw.TEMPO if not view.safe_moves else Flaw.BIND if view.is_bound else Flaw.SLOW_LOSS

    def weightiest(self) -> FoundReason | None:
        """Of the differences that carry the gap between the lines, the one worth the most."""
        if not (carrying := list(filter(_carries_the_gap, self.lasting()))):
            return None
        seen = max(carrying, key=lambda sightings: _mean(each.worth for each in sightings))
        first = next(each for each in seen if each.worth >= _LEAST_WORTH)
        found, played, best = first.difference, first.played, first.best
        plan = Plan(found.aim, best.moves, best.names(found.instead))
        # That a man goes where the move puts it is no news.
        plain = found.aim is Aim.BRINGS and plan.squares == (self._best.play.moves[0].end,)
        why = Explanation(found.flaw, played.moves, played.names(found.squares))
        return FoundReason(why, None if plain else plan)

    def lasting(self) -> list[list[Sighting]]:
        """For each difference that lasts, its sightings, the earliest first."""
        sightings: dict[tuple[Flaw, int], list[Sighting]] = {}
        for played, best in self._pairs():
            here: dict[tuple[Flaw, int], Sighting] = {}
            for seen in self._weighed(played, best):
                found = seen.difference
                key = found.flaw, found.instead if found.flaw in _BY_CAUSE else found.squares
                here[key] = max(here.get(key, seen), seen, key=lambda each: each.worth)
            for key, seen in here.items():
                sightings.setdefault(key, []).append(seen)
        # Giveaway's lines are mostly captures, so they have few stops.
        least = 1 if self._start.position.variant.no_move_wins else _LASTING
        return [seen for seen in sightings.values() if len(seen) >= least]

    def _weighed(self, played: QuietPosition, best: QuietPosition) -> Iterator[Sighting]:
        """A difference is worth the less of what it mends in one line and spoils in the other."""
        worse, better = (self._score(stop.view.position) for stop in (played, best))
        for found in differences(self._start, played.view, best.view):
            mended, spoilt = found.swapped(played.view), found.swapped(best.view)
            if _is_calm(mended) and _is_calm(spoilt):
                worth = min(self._score(mended) - worse, better - self._score(spoilt))
                yield Sighting(found, played, best, worth, better - worse)

    def _pairs(self) -> Iterator[tuple[QuietPosition, QuietPosition]]:
        """Each stop of the played line, with the best line's nearest that has the same mover."""
        for stop in self._played.stops:
            near = [
                (apart, index)
                for index, other in enumerate(self._best.stops)
                if (apart := abs(len(other.moves) - len(stop.moves))) in (0, _SLACK)
            ]
            if near:
                yield stop, self._best.stops[min(near)[1]]

    def _last_score(self, line: QuietLine) -> int:
        return self._score(line.stops[-1].view.position)

    def _score(self, position: Position) -> int:
        """For the side whose move is being explained."""
        side = self._start.side
        if not position.legal_moves:
            return 1000 if position.variant.winner(position.turn) is side else -1000
        return self._evaluate(position) * (1 if position.turn is side else -1)


#: These point at no man, or at several that may change from one position to the next.
_BY_CAUSE = (Flaw.FLANK, Flaw.GIVEN_TOO_SOON, Flaw.MADE_TO_TAKE)


def _worth_needed(line: QuietLine, taken: QuietPosition) -> int:
    """A piece that falls at the very end of a line may yet come back, so it must show more."""
    return 2 * _A_PIECE if taken is line.stops[-1] else _A_PIECE


def _mean(values: Iterable[int]) -> float:
    return sum(listed := list(values)) / len(listed)


def _carries_the_gap(seen: Sequence[Sighting]) -> bool:
    worth, gap = _mean(each.worth for each in seen), _mean(each.gap for each in seen)
    size, flaw = _mean(abs(each.gap) for each in seen), seen[0].difference.flaw
    if flaw is Flaw.CENTRE_MISSED and len(seen[-1].played.moves) < _STILL_EMPTY:
        return False
    return min(worth, gap) >= _LEAST_WORTH and worth >= _LEAST_SHARE * size


def _is_calm(position: Position) -> bool:
    """Whether the evaluation can be trusted: there is a move, and it is no capture."""
    return bool(moves := position.legal_moves) and not moves[0].captured
