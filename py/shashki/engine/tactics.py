"""What forced play wins or loses, counted in pieces and without any evaluation."""

from __future__ import annotations

from shashki.rules import Move, Position, Variant
from shashki.rules.movegen import RawMove

#: A position as the move generator takes it.
_Raw = tuple[int, int, int, bool]
#: How many times a shot may offer a piece by a quiet move.
_OFFERS = 2
#: In giveaway a shot is a chain that gets rid of at least so many pieces.
_CHAIN = 3


def pieces_won(position: Position, move: Move) -> int:
    """The mover's gain once the captures that follow are over. In giveaway, its loss."""
    return _gain_by(position.variant, position.raw, move.raw)


def starts_exchange(position: Position, move: Move) -> bool:
    """Whether a quiet move makes the opponent capture, and the captures then come out even."""
    return _offers(position, move) and not pieces_won(position, move)


def threatens(position: Position, move: Move) -> bool:
    """Whether the mover could capture if it moved again, while the opponent cannot."""
    other, own, kings, _white = _after(position.raw, move.raw)
    can_capture = position.variant.generator.can_capture
    return can_capture(own, other, kings) and not can_capture(other, own, kings)


def traps_set(position: Position, move: Move) -> int:
    """How many replies leave nothing to be captured, and yet lose to a shot."""
    variant, after = position.variant, _after(position.raw, move.raw)
    generator, least = variant.generator, _CHAIN if variant.no_move_wins else 1
    if generator.can_capture(*after[:3]):
        return 0
    replied = (_after(after, reply) for reply in generator.steps(*after))
    return sum(
        not generator.can_capture(*each[:3]) and _shot_gain(variant, each, _OFFERS) >= least
        for each in replied
    )


def _after(raw: _Raw, move: RawMove) -> _Raw:
    own, opp, kings, white = raw
    return opp ^ move[1], own ^ move[0], kings ^ move[2], not white


def _offers(position: Position, move: Move) -> bool:
    after = _after(position.raw, move.raw)
    return not move.captured and position.variant.generator.can_capture(*after[:3])


def _taken(variant: Variant, move: RawMove) -> int:
    return move[1].bit_count() * (-1 if variant.no_move_wins else 1)


def _gain_by(variant: Variant, raw: _Raw, move: RawMove) -> int:
    return _taken(variant, move) - _gain(variant, _after(raw, move))


def _gain(variant: Variant, raw: _Raw) -> int:
    captures = variant.generator.captures(*raw)
    return max((_gain_by(variant, raw, move) for move in captures), default=0)


def _shot_gain(variant: Variant, raw: _Raw, offers: int) -> int:
    """The most that the mover gains by moves which each leave the opponent a capture."""
    generator = variant.generator

    def gain_by(move: RawMove, offers: int) -> int:
        after = _after(raw, move)
        answers = (
            _shot_gain(variant, _after(after, reply), offers) - _taken(variant, reply)
            for reply in generator.captures(*after)
        )
        return _taken(variant, move) + min(answers, default=0)

    if captures := generator.captures(*raw):
        return max(gain_by(move, offers) for move in captures)
    steps = generator.steps(*raw) if offers else ()
    forcing = (move for move in steps if generator.can_capture(*_after(raw, move)[:3]))
    return max([0, *(gain_by(move, offers - 1) for move in forcing)])
