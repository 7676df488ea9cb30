"""What the inviter chooses beside the rules: colour, clock, odds or a starting position."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.clock import Clock
from shashki.links.packing import pack_position, unpack_position
from shashki.room.acts import Role
from shashki.rules import Color, Position, Variant
from shashki.rules.odds import MOST_ODDS, odds_start
from shashki.serialise import between, from_data


@dataclass(frozen=True)
class Terms:
    """
    >>> str(Terms(Role.GUEST, Clock(180, 2), odds=-1))
    'guest,180,2,-1,'
    """

    #: Who has White in the first round.
    white: Role = Role.INVITER
    clock: Clock | None = None
    #: Men that the guest starts without in every round or, if negative, the inviter.
    odds: int = 0
    position: Position | None = None

    def __str__(self) -> str:
        base, increment = (self.clock.base, self.clock.increment) if self.clock else (0, 0)
        position = pack_position(self.position) if self.position else ""
        return f"{self.white.value},{base},{increment},{self.odds},{position}"

    @classmethod
    def read(cls, text: str, variant: Variant) -> Terms:
        """Raises `ValueError`."""
        white, base, increment, odds, position = text.split(",")
        times = {"base": int(base), "increment": int(increment), "marks": [], "spent": 0}
        return cls(
            Role(white),
            from_data(Clock, times) if times["base"] else None,
            between(-MOST_ODDS, MOST_ODDS)(int(odds)),
            unpack_position(position, variant) if position else None,
        )

    def start(self, variant: Variant, white: Role) -> Position:
        inviter = Color.WHITE if white is Role.INVITER else Color.BLACK
        return self.position or odds_start(variant, inviter, self.odds)
