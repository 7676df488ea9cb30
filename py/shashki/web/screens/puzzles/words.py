"""The names of the themes and of the series of puzzles."""

from __future__ import annotations

from shashki.app.puzzles.training import DAILY, MISTAKES, PATH, RACE, RATED, STREAK, TODAY
from shashki.rules import VARIANTS
from shashki.web.ui import words as game_words
from shashki.web.ui.i18n import _


def series(name: str) -> str:
    """A theme or a variant is a series too."""
    if name in VARIANTS:
        return game_words.variant(VARIANTS[name])
    return {
        PATH: _("Starter path"),
        DAILY: _("Daily puzzle"),
        RATED: _("Endless"),
        MISTAKES: _("My mistakes"),
        TODAY: _("Today's puzzles"),
        STREAK: _("Streak"),
        RACE: _("Puzzle race"),
        "shot": _("Shots"),
        "win-piece": _("Winning a piece"),
        "breakthrough": _("Breakthroughs"),
        "king-trap": _("Trapping a king"),
        "turkish-strike": _("The Turkish strike"),
        "shut-in": _("Shutting in"),
        "endgame": _("Endings"),
        "give-all": _("Giving everything away"),
        "self-block": _("Getting shut in"),
    }.get(name, name)
