"""One scale of strength, and the four levels on it."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Level(Enum):
    NOVICE = "novice"
    AMATEUR = "amateur"
    STRONG = "strong"
    MASTER = "master"

    @property
    def strength(self) -> float:
        """The level's place on the scale that `Engine.choose` takes: 0, 1, 2 or 3."""
        return float(list(Level).index(self))


class Skill(NamedTuple):
    """How far a player looks, and by how much it may misjudge a move (hundredths of a man)."""

    nodes: int
    misjudgement: int


#: The skill at each whole strength from -1 to 3.
_SKILLS = (Skill(1, 90), Skill(8, 45), Skill(150, 25), Skill(3_000, 8), Skill(200_000, 0))

MASTER_SECONDS = 2.0


def skill_at(strength: float) -> Skill:
    """
    >>> skill_at(0).nodes < skill_at(0.5).nodes < skill_at(1).nodes
    True
    """
    place = min(max(strength + 1, 0), len(_SKILLS) - 1)
    below = min(int(place), len(_SKILLS) - 2)
    weak, strong, part = _SKILLS[below], _SKILLS[below + 1], place - below
    return Skill(
        round(weak.nodes * (strong.nodes / weak.nodes) ** part),
        round(weak.misjudgement + (strong.misjudgement - weak.misjudgement) * part),
    )


def time_for_move(seconds_left: float, increment: float, moves_left: float | None = None) -> float:
    """A share of the clock that leaves enough for a long game, and for showing the move."""
    share = seconds_left / min(max(moves_left or 25, 1), 25) + 0.7 * increment
    return max(0.0, min(share, seconds_left / 2) - 0.1)
