"""One scale of strength, and the four levels on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from random import Random
from typing import NamedTuple

from shashki.engine.report import Limits
from shashki.rules import Move

#: A style takes this share of a player's misjudgement, but at least so many hundredths of a man.
_STYLE_SHARE, _LEAST_TASTE = 0.5, 6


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
    """A weaker player looks less far, knows less and misjudges more."""

    #: The first ply and its captures are always searched.
    nodes: int
    #: How much it sees of what is not material, in percent.
    insight: int
    #: The most by which it misjudges a move. Two such errors stay below a man.
    misjudgement: int
    #: The chance that it plays any legal move without looking.
    carelessness: float = 0

    def bias(self, random: Random, liking: float | None = None) -> int:
        """What it adds to a move's score. A style's `liking` stands in for part of the chance."""
        chance = self.misjudgement * (2 * random.random() - 1)
        if liking is None:
            return round(chance)
        taste = max(self.misjudgement * _STYLE_SHARE, _LEAST_TASTE)
        return round(chance * (1 - _STYLE_SHARE) + taste * liking)


#: The skill at each whole strength from -2 to 3.
_SKILLS = (
    Skill(1, 0, 45, carelessness=1),
    Skill(1, 0, 45),
    Skill(1, 25, 30),
    Skill(100, 45, 22),
    Skill(1_000, 80, 12),
    Skill(100_000, 100, 0),
)

MASTER_SECONDS = 2.0


def skill_at(strength: float) -> Skill:
    """
    >>> skill_at(0).nodes < skill_at(0.5).nodes < skill_at(1).nodes
    True
    """
    place = min(max(strength + 2, 0), len(_SKILLS) - 1)
    below = min(int(place), len(_SKILLS) - 2)
    weak, strong, part = _SKILLS[below], _SKILLS[below + 1], place - below
    return Skill(
        round(weak.nodes * (strong.nodes / weak.nodes) ** part),
        round(weak.insight + (strong.insight - weak.insight) * part),
        round(weak.misjudgement + (strong.misjudgement - weak.misjudgement) * part),
        weak.carelessness * (1 - part),
    )


def liking_weight(liking: float) -> float:
    """Where a move is drawn by lot, the best liked is nine times as likely as the least liked."""
    return float(3**liking)


def careless_move(moves: Sequence[Move], likings: Mapping[Move, float], random: Random) -> Move:
    if not likings:
        return random.choice(moves)
    return random.choices(moves, [liking_weight(likings[move]) for move in moves])[0]


def master_limits(clock: tuple[float, float] | None) -> Limits:
    """`clock` is the seconds left and the increment. No player waits over twice the usual time."""
    longest = 2 * MASTER_SECONDS
    if clock is None:
        return Limits(seconds=longest, aim=MASTER_SECONDS)
    aim = min(time_for_move(*clock), longest)
    return Limits(seconds=min(longest_time(aim, clock[0]), longest), aim=aim)


def longest_time(usual: float, seconds_left: float) -> float:
    """What a hard move may take on a clock."""
    return min(2 * usual, max(usual, seconds_left / 4))


def time_for_move(seconds_left: float, increment: float, moves_left: float | None = None) -> float:
    """A share of the clock that leaves enough for a long game, and for showing the move."""
    share = seconds_left / min(max(moves_left or 25, 1), 25) + 0.7 * increment
    return max(0.0, min(share, seconds_left / 2) - 0.1)
