"""The first screen: continue a game, or choose how to play."""

from __future__ import annotations

from shashki.rules import RUSSIAN, Color, Position
from shashki.store.game import GameRecord, Mode
from shashki.store.games import unfinished_games
from shashki.store.room_rows import RoomRow
from shashki.web.screens.play.room_cards import room_card, rooms_to_list
from shashki.web.ui import words
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, icon

_MOST_TO_CONTINUE = 3


async def open_screen(visit: Visit) -> Screen:
    await (home := Home(visit)).load()
    visit.page.run(home.mend())
    return home


def _continue(saved: GameRecord) -> Html:
    game = saved.game
    facts = (
        words.mode(saved.mode),
        saved.play.computer and words.level(saved.play.computer.level),
        game.variant is not RUSSIAN and words.variant(game.variant),
        _("move {number}").format(number=game.ply // 2 + 1),
    )
    return card(
        _("Continue"),
        " · ".join(fact for fact in facts if fact),
        f"#/play/{saved.mode.value}?game={saved.id}",
        diagram(game.position, saved.player or Color.WHITE),
        kind="primary",
    )


class Home(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._unfinished: list[GameRecord] = []
        self._rooms: list[RoomRow] = []

    async def load(self) -> None:
        self._unfinished = (await unfinished_games(self.visit.store))[:_MOST_TO_CONTINUE]
        self._rooms = await rooms_to_list(self.visit)

    async def mend(self) -> None:
        if await self.visit.upkeep.check():
            await self.load()

    def title(self) -> str:
        return _("Play")

    def view(self) -> Html:
        ways = (
            (Mode.COMPUTER, "?new", "i-cpu", _("Four levels, from novice to master")),
            (Mode.COACH, "?new", "i-graduation-cap", _("Every move rated, every blunder shown")),
            (Mode.FRIEND, "", "i-send", _("Send one link, and play from anywhere")),
            (Mode.LOCAL, "?new", "i-users", _("Sit side by side and take turns")),
        )
        return h(
            "div.home",
            h("div.home-board", diagram(Position.start())),
            h(
                "div.stack",
                h(
                    "div",
                    h("h1", _("Russian draughts")),
                    h("p.hint", _("Free, with no account and no adverts. Works offline.")),
                ),
                map(_continue, self._unfinished),
                map(room_card, self._rooms),
                [
                    card(words.mode(mode), text, f"#/play/{mode.value}{query}", icon(image))
                    for mode, query, image, text in ways
                ],
            ),
        )
