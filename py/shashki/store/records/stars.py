"""The stars won from each opponent of the ladder."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.store.core.kind import Format, Kind

MOST_STARS = 3


@dataclass(frozen=True)
class Stars:
    """Under the level's name."""

    #: The ids of the games that won them, so that a game won again after Undo counts once.
    games: tuple[str, ...] = ()

    def adding(self, *games: str) -> Stars:
        return Stars(tuple(sorted({*self.games, *games})[:MOST_STARS]))


STARS = Kind[Stars](
    "progress/stars/", Format(Stars), lambda _base, new, stored: stored.adding(*new.games)
)
