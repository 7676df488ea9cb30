"""Which games win a star, and whom to play next."""

from __future__ import annotations

from shashki.app.play.match import Match
from shashki.app.play.session import PlaySession
from shashki.rules import Position
from shashki.store.core.collection import Collection
from shashki.store.records.games.record import LEVELS, GameRecord, LevelName, Mode
from shashki.store.records.stars import MOST_STARS, Stars


def star_count(stars: Collection[Stars], level: str) -> int:
    return len(stars.values.get(level, Stars()).games)


def beaten_level(saved: GameRecord) -> LevelName | None:
    """The rung that the player has beaten from the usual start, with no coach at their side."""
    computer, game = saved.play.computer, saved.game
    won = saved.mode is Mode.COMPUTER and saved.ending and saved.ending.winner is saved.player
    fair = game.start == Position.start(game.variant)
    return computer.level if computer and won and fair and computer.level in LEVELS else None


def award(stars: Collection[Stars], saved: GameRecord) -> None:
    if (level := beaten_level(saved)) and star_count(stars, level) < MOST_STARS:
        stars.update(level, stars.values.get(level, Stars()).adding(saved.id))


def award_as_played(stars: Collection[Stars], session: PlaySession[Match]) -> None:
    """Give the star for the session's game, and for each one that is won later."""
    award(stars, session.saved)
    session.listeners.append(lambda: award(stars, session.saved))


def rung_above(level: LevelName) -> LevelName | None:
    return next(iter(LEVELS[LEVELS.index(level) + 1 :]), None)
