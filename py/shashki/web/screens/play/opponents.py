"""The ladder's opponents: their names, the form in which one is chosen, and their panel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shashki.app.board.cursor import Cursor
from shashki.app.play.match import Match
from shashki.app.play.session import PlaySession
from shashki.app.play.stars import beaten_level, rung_above, star_count
from shashki.rules import Color, Position
from shashki.store.core.collection import Collection
from shashki.store.records.games.record import LEVELS, MATCHED, GameRecord, LevelName, Mode
from shashki.store.records.settings import LiveSettings
from shashki.store.records.stars import MOST_STARS, STARS, Stars
from shashki.web.screens.play.faces import face
from shashki.web.screens.play.match_panel import MatchPanel
from shashki.web.screens.play.star_row import star_row
from shashki.web.screens.rating.change import RatingChange
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.controls import action_button, radio
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit


def animal(level: str) -> str:
    named = {
        "novice": _("Marmot"),
        "amateur": _("Camel"),
        "strong": _("Wolf"),
        "master": _("Snow leopard"),
    }
    return named.get(level) or words.level(level)


def full_name(level: str) -> str:
    return " · ".join(dict.fromkeys((animal(level), words.level(level))))


def character(level: str) -> str:
    return {
        "rung-1": _("Looks at the sky more than at the board."),
        "rung-2": _("Thinks only every second move."),
        "rung-3": _("Quick and keen, and now and then in too much of a hurry."),
        "novice": _("Leaves nothing lying about, but sleeps through simple shots."),
        "rung-5": _("Sees short combinations, and misses longer ones."),
        "amateur": _("Patient and steady. You will need a plan."),
        "rung-7": _("Sly, and fond of traps."),
        "strong": _("Finds the weak man, and does not let go."),
        "rung-9": _("Sees the whole steppe from above."),
        "master": _("Full strength: about two seconds a move."),
        MATCHED: _("Grows stronger when you win, and gentler when you lose."),
    }[level]


def seat_name(session: PlaySession[Match], settings: LiveSettings, side: Color) -> str:
    saved = session.saved
    if saved.play.computer and _face_at(saved, side):
        return full_name(saved.play.computer.level)
    return words.player(saved, side, settings.current.name)


def _face_at(saved: GameRecord, side: Color) -> Html | None:
    computer = saved.play.computer
    return face(computer.level) if computer and side is not saved.player else None


class OpponentPanel(Panel):
    """The computer as an animal of the ladder, and what a win against it brings."""

    def __init__(self, visit: Visit, session: PlaySession[Match], cursor: Cursor) -> None:
        super().__init__(visit)
        self._session, self._stars = session, visit.store[STARS]
        counted = self._stars if session.saved.mode is Mode.COMPUTER else None
        self.match = self.add(MatchPanel(visit, session, cursor, partial(chooser, counted)))
        self._rating = self.add(RatingChange(visit, session))

    def beside(self, side: Color) -> Child:
        return _face_at(self._session.saved, side)

    def greeting(self) -> Child:
        computer = self._session.saved.play.computer
        if not (computer and (picture := face(computer.level))):
            return None
        return h("div.meeting", picture, h("p", character(computer.level)))

    def status(self) -> Child:
        saved = self._session.saved
        if not (saved.ending and saved.ending.winner is saved.player):
            return self.match.status(self._rating.view())
        won = (level := beaten_level(saved)) and star_row(star_count(self._stars, level))
        return success(
            _("You won!"),
            words.ending(saved.ending, saved.game),
            self._rating.view(),
            beside=won,
            grand=True,
        )

    def actions(self) -> Child:
        saved, match, ask = self._session.saved, self.match, self.match.new_game.ask
        level, start = beaten_level(saved), saved.game.start
        if saved.ending and start != Position.start(start.variant):
            other = (saved.player or Color.WHITE).other
            return action_button(
                _("Change colours"), "i-repeat", ask, start, other
            ), match.actions()
        if not (level and (above := rung_above(level))):
            return match.actions()
        onward = partial(ask, level=above)
        return (
            match.undo_button(),
            match.new_game.view(),
            action_button(_("Next opponent"), "i-chevrons-up", onward, primary=True),
        )


def chooser(
    stars: Collection[Stars] | None, chosen: LevelName, choose: Callable[[LevelName], None]
) -> Child:
    """Without `stars` the game is one in which none can be won."""

    def option(level: LevelName, *shown: Child) -> Html:
        dot = radio("level", choose, level, checked=level == chosen, aria_label=full_name(level))
        return h("label", dot, shown, title=full_name(level))

    rungs = [
        option(level, face(level), star_row(star_count(stars, level)) if stars else number)
        for number, level in enumerate(LEVELS, 1)
    ]
    earns = stars and chosen != MATCHED and star_count(stars, chosen) < MOST_STARS
    return h(
        "fieldset.field",
        h("legend", _("Opponent")),
        h("div.choices.ladder", rungs, option(MATCHED, words.level(MATCHED))),
        h(
            "p.opponent",
            h("strong", full_name(chosen)),
            h("span", character(chosen)),
            bool(earns)
            and h(
                "span.hint", _("A win from the usual start earns a star, in any kind of draughts.")
            ),
            aria_live="polite",
        ),
    )
