"""The ways in which a position of the played line differs from one of the best line.

Each difference is one piece that stands elsewhere, or one exchange, with the name that a trainer
would give it. Nothing here says whether it matters.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from shashki.coach.facts import Aim, Flaw
from shashki.coach.features import SideView
from shashki.rules import Color, Position
from shashki.rules.geometry import bits

_FEW_MEN = 4


@dataclass(frozen=True)
class Difference:
    """Sets of squares are bitboards."""

    flaw: Flaw
    #: The squares to point at in the played line.
    squares: int
    #: What the best line does instead, and the squares to point at there.
    aim: Aim
    instead: int
    #: The squares that change when one position is given the other's feature.
    own: int = 0
    enemy: int = 0

    def swapped(self, view: SideView) -> Position:
        """Either line's position, with this one thing as the other line has it."""
        white, black = (self.own, self.enemy)[:: 1 if view.side is Color.WHITE else -1]
        old = view.position
        return replace(old, white=old.white ^ white, black=old.black ^ black)


def differences(start: SideView, played: SideView, best: SideView) -> Iterator[Difference]:
    """`played` and `best` have the same side to move."""
    only_played, only_best = ~best.occupied, ~played.occupied
    own_here, own_there = played.men & only_played, best.men & only_best
    their_here, their_there = played.enemy.men & only_played, best.enemy.men & only_best
    more = played.pieces.bit_count() - best.pieces.bit_count()
    if start.position.variant.no_move_wins:
        yield from _in_giveaway(start, played, best)
    elif played.lead == best.lead and more == 0:
        for here in bits(own_here):
            for there in bits(own_there):
                yield from _own_man(start, played, best, here, there)
        for there in bits(their_there):
            for here in bits(their_here & ~start.enemy.pieces):
                yield from _their_man(played, best, here, there)
    elif played.lead == best.lead and abs(more) == 1 and _loses_opposition(played, best):
        for own in bits(own_here if more > 0 else own_there):
            for theirs in bits(their_here if more > 0 else their_there):
                yield Difference(Flaw.OPPOSITION, 0, Aim.OPPOSITION, 0, own, theirs)
    elif played.lead == best.lead and more == 1:
        for theirs in bits(their_here & start.enemy.men & played.enemy.advanced):
            for own in bits(own_here):
                yield Difference(Flaw.EXCHANGE_MISSED, theirs, Aim.EXCHANGES, theirs, own, theirs)
    elif played.lead == best.lead and more == -1:
        for own in bits(own_there & start.men):
            for theirs in bits(their_there):
                yield Difference(Flaw.BAD_EXCHANGE, own, Aim.KEEPS, own, own, theirs)


def _loses_opposition(played: SideView, best: SideView) -> bool:
    """Only an exchange changes who has it."""

    def counts(view: SideView) -> bool:
        few = 0 < view.men.bit_count() <= _FEW_MEN and not (view.position.kings or view.lead)
        return few and view.faces_all

    return counts(played) and counts(best) and best.has_opposition and not played.has_opposition


def _own_man(
    start: SideView, played: SideView, best: SideView, here: int, there: int
) -> Iterator[Difference]:
    """The mover has a man `here` in the played line, and `there` in the best."""

    def named(flaw: Flaw, squares: int, aim: Aim | None = None) -> Difference:
        usual = Aim.KEEPS if there & start.men else Aim.BRINGS
        return Difference(flaw, squares, aim or usual, there, own=here | there)

    stays, left = bool(here & start.men), bool(there & start.men)
    if left and there & best.back_row and not here & played.row(0):
        yield named(Flaw.BACK_ROW, there)
    if not stays and here & played.edge and not there & best.edge:
        yield named(Flaw.EDGE, here)
    if there & best.centre and not here & played.centre:
        aim = Aim.STAKE if there & best.stakes else Aim.CENTRE
        yield named(Flaw.CENTRE, there) if left else named(Flaw.CENTRE_MISSED, there, aim)
    forward = played.rank_of(there) > played.rank_of(here)
    if stays and forward and not left and here & (played.edge | played.corner | played.row(1)):
        yield named(Flaw.DEVELOPMENT, here)
    alone = not played.behind(here) & played.men
    if not (stays or forward) and here & played.advanced & ~played.edge and alone:
        yield named(Flaw.UNSUPPORTED, here)
    wing = played.wing(there)
    attackers = (played.enemy.men & wing).bit_count()
    if not here & wing and attackers > max(1, (played.men & wing).bit_count()):
        yield named(Flaw.FLANK, played.enemy.men & wing)


def _their_man(played: SideView, best: SideView, here: int, there: int) -> Iterator[Difference]:
    """The opponent gets a man `here` in the played line, and has one `there` in the best."""
    theirs = played.enemy
    if here & theirs.outposts and not there & best.enemy.outposts:
        flaw = Flaw.OUTPOST
    elif here & theirs.stakes and theirs.rank_of(there) < theirs.rank_of(here):
        flaw = Flaw.STAKE
    elif here & theirs.centre and not there & best.enemy.centre:
        flaw = Flaw.CENTRE_TAKEN
    else:
        return
    yield Difference(flaw, here, Aim.DENIES, here, enemy=here | there)


def _in_giveaway(start: SideView, played: SideView, best: SideView) -> Iterator[Difference]:
    own, theirs = (
        here.pieces.bit_count() - there.pieces.bit_count()
        for here, there in ((played, best), (played.enemy, best.enemy))
    )
    their_there = best.enemy.men & ~played.occupied
    if theirs < 0:
        for man in bits(their_there):
            yield Difference(Flaw.MADE_TO_TAKE, 0, Aim.AVOIDS_TAKING, man, enemy=man)
    if own < 0:
        for man in bits(best.men & ~played.occupied):
            aim = Aim.KEEPS if man & start.men else Aim.BRINGS
            yield Difference(Flaw.GIVEN_TOO_SOON, 0, aim, man, own=man)
    if own > 0:
        for man in bits(played.men & ~best.occupied):
            yield Difference(Flaw.KEPT, man, Aim.GIVES, 0, own=man)
    if own == theirs == 0 and played.pieces.bit_count() < start.pieces.bit_count():
        for here in bits(played.enemy.men & ~best.occupied & ~start.enemy.men):
            for there in bits(their_there & ~start.enemy.men):
                yield Difference(Flaw.WRONG_GIFT, here, Aim.DRAWS, there, enemy=here | there)
