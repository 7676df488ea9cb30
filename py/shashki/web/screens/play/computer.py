"""Playing against an opponent of the ladder."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.play import stars
from shashki.rules import Color, Position
from shashki.store.records.games.record import GameRecord, LevelName, Mode
from shashki.store.records.stars import STARS
from shashki.web.screens.play import opponents
from shashki.web.screens.play.faces import face
from shashki.web.screens.play.game import PlayScreen, open_game
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action


async def open_screen(visit: Visit) -> PlayScreen:
    return await open_against(visit, ComputerScreen)


async def open_against(visit: Visit, make: Callable[[Visit, GameRecord], PlayScreen]) -> PlayScreen:
    await visit.store[STARS].load()
    return await open_game(visit, make)


class ComputerScreen(PlayScreen):
    def name(self, side: Color) -> str:
        computer = self.saved.play.computer
        if side is self.saved.player or not (computer and face(computer.level)):
            return super().name(side)
        return opponents.full_name(computer.level)

    def beside_name(self, side: Color) -> Child:
        computer = self.saved.play.computer
        return face(computer.level) if computer and side is not self.saved.player else None

    def before_play(self) -> Child:
        computer = self.saved.play.computer
        if not (computer and (picture := face(computer.level))):
            return None
        return h("div.meeting", picture, h("p", opponents.character(computer.level)))

    def level_chooser(self, chosen: LevelName) -> Child:
        counts = self.saved.mode is Mode.COMPUTER
        return opponents.chooser(chosen, self.visit.store[STARS] if counts else None)

    def game_status(self) -> Child:
        saved, result = self.saved, self.saved.ending
        if not (result and result.winner is saved.player):
            return super().game_status()
        level = stars.beaten_level(saved)
        won = level and opponents.star_row(stars.star_count(self.visit.store[STARS], level))
        return success(_("You won!"), words.ending(result, saved.game), beside=won, grand=True)

    def actions(self) -> Child:
        level, start = stars.beaten_level(self.saved), self.saved.game.start
        if self.saved.ending and start != Position.start(start.variant):
            return action(_("Change colours"), "change_colours", "i-repeat"), super().actions()
        if not (level and (above := stars.rung_above(level))):
            return super().actions()
        return (
            action(_("Undo"), "undo", "i-undo-2", enabled=self.match.can_undo),
            action(_("New game"), "ask_new", "i-plus"),
            action(_("Next opponent"), "ask_next", "i-chevrons-up", above, primary=True),
        )

    def match_changed(self) -> None:
        if self.saved.ending:
            stars.award(self.visit.store[STARS], self.saved)
        super().match_changed()

    def on_ask_next(self, level: str) -> None:
        self.ask_choices()
        self.on_setup(f"level={level}")

    def on_change_colours(self, _value: str) -> None:
        self.ask_choices(self.saved.game.start)
        self.on_setup(f"side={(self.saved.player or Color.WHITE).other.value}")
