"""The counted draws: each is a condition, what restarts its count, and a limit in plies."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from shashki.rules.geometry import Geometry


class Reason(Enum):
    """Why the rules end a game."""

    WIN = "win"
    REPETITION = "repetition"
    KINGS_ONLY = "kings-only"
    SMALL_ENDING = "small-ending"
    LONG_DIAGONAL = "long-diagonal"
    NO_PROGRESS = "no-progress"


class Draws(Enum):
    """Which draws a game is played under. `CASUAL` keeps the kings-only count and nothing else."""

    OFFICIAL = "official"
    CASUAL = "casual"


@dataclass(frozen=True)
class Countdown:
    """A draw count that is running."""

    reason: Reason
    plies: int
    limit: int

    @property
    def plies_left(self) -> int:
        return self.limit - self.plies


# What can happen in one ply. Plain bit flags, because the search advances the counts too.
MAN_MOVE, CAPTURE, CROWNING, CONDITION_BREAKS = 1, 2, 4, 8

#: Takes the two sides' bitboards, in either order, and the kings.
Condition = Callable[[int, int, int], bool]


@dataclass(frozen=True)
class DrawRule:
    reason: Reason
    limit: int
    holds: Condition
    restarted_by: int = 0


def any_material(_one: int, _other: int, _kings: int) -> bool:
    return True


def king_each(fewest: int, most: int) -> Condition:
    """A king on each side, and this many pieces on the board."""

    def holds(one: int, other: int, kings: int) -> bool:
        return bool(one & kings and other & kings) and fewest <= (one | other).bit_count() <= most

    return holds


def against_lone_king(pieces: int) -> Condition:
    """Exactly this many pieces, a king among them, against a lone king."""
    both_have_kings = king_each(pieces + 1, pieces + 1)

    def holds(one: int, other: int, kings: int) -> bool:
        return both_have_kings(one, other, kings) and one.bit_count() in (1, pieces)

    return holds


def lone_king_holds_long_diagonal(board: Geometry) -> Condition:
    """Three pieces with a king against a lone king, the only piece on the long diagonal."""
    three_against_one = against_lone_king(3)

    def holds(one: int, other: int, kings: int) -> bool:
        if not three_against_one(one, other, kings):
            return False
        return (one | other) & board.long_diagonal == (one if one.bit_count() == 1 else other)

    return holds


#: One number a rule: its plies so far while the condition holds, and `~plies` while it does not.
Counts = tuple[int, ...]


def first_counts(rules: tuple[DrawRule, ...], own: int, opp: int, kings: int) -> Counts:
    """The counts in a game's first position."""
    return tuple(0 if rule.holds(own, opp, kings) else ~0 for rule in rules)


def next_counts(
    rules: tuple[DrawRule, ...], counts: Counts, events: int, own: int, opp: int, kings: int
) -> Counts:
    """The counts after a ply in which `events` happened and which led to this position."""
    advanced = []
    for rule, count in zip(rules, counts, strict=True):
        running = count >= 0
        plies = count if running else ~count
        if rule.holds(own, opp, kings):
            advanced.append(0 if events & rule.restarted_by else plies + running)
        else:
            advanced.append(~0 if (events | CONDITION_BREAKS) & rule.restarted_by else ~plies)
    return tuple(advanced)
