"""The stars won from each opponent of the ladder."""

from __future__ import annotations

from dataclasses import dataclass, field

from shashki.serialise import Count
from shashki.store.core.kind import Format, Kind

MOST_STARS = 3


@dataclass(frozen=True)
class Stars:
    """Under the level's name."""

    #: The ids of the games that have won one, so that a game won again after Undo counts once.
    games: tuple[str, ...] = ()
    #: How often a game's win has been taken back or made again. While that is odd it has no star.
    reversals: dict[str, Count] = field(default_factory=dict)

    @property
    def standing(self) -> tuple[str, ...]:
        return tuple(game for game in self.games if not self.reversals.get(game, 0) % 2)

    def with_game(self, game: str, *, won: bool) -> Stars:
        if won is (game in self.standing):
            return self
        if game not in self.games:
            return self.joined(Stars((game,)))
        return self.joined(Stars((), {game: self.reversals.get(game, 0) + 1}))

    def joined(self, other: Stars) -> Stars:
        # Sorted, so that each game's highest count comes last.
        counts = sorted([*self.reversals.items(), *other.reversals.items()])
        return Stars(tuple(sorted({*self.games, *other.games})), dict(counts))


STARS = Kind[Stars](
    "progress/stars/",
    Format(Stars, {1: lambda old: old | {"reversals": {}}}),
    lambda _base, new, stored: stored.joined(new),
)
