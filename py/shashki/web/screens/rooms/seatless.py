"""A move's link in a browser that has no seat: the game, and the way to get the seat back."""

from __future__ import annotations

from shashki.app.rooms.links import RoomLink
from shashki.app.rooms.rounds import LinkedGame
from shashki.app.rooms.status import Status
from shashki.rules import Color
from shashki.web.platform import bundles
from shashki.web.screens.rooms import sentences
from shashki.web.screens.rooms.outside import OutsidePanel, OutsideScreen, other_player_hint
from shashki.web.ui import words
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import action_button
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.screen import Screen, Visit


def seatless_screen(visit: Visit, link: RoomLink) -> Screen:
    try:
        return SeatlessScreen(visit, link.route, LinkedGame(link))
    except ValueError:
        return OutsideScreen(visit, Status.NO_SEAT)


class SeatlessScreen(Screen):
    def __init__(self, visit: Visit, address: str, linked: LinkedGame) -> None:
        super().__init__(visit)
        self._address, self._saved, self._role = address, linked.saved, linked.role
        self._game = self.add(GamePanel(visit, linked, self._name, stored=False))
        self._outside = self.add(OutsidePanel(visit, address))
        self._replayed = False

    @property
    def in_game(self) -> bool:
        return bool(self._saved.game.ply) and not self._saved.ending

    def title(self) -> str:
        return sentences.state(Status.NO_SEAT)[0]

    def view(self) -> Html:
        saved, ask = self._saved, self._outside.ask_for_seat
        state = (
            result_status(saved.ending, saved.game, saved.player) if saved.ending else None,
            status(*sentences.state(Status.NO_SEAT), tone="warning"),
            other_player_hint(),
        )
        actions = (
            action_button(_("Copy the link"), "i-copy", self._copy),
            action_button(_("Ask for my seat back"), "i-armchair", ask, self._role),
        )
        game = self._game.view(self.title(), state=state, actions=actions)
        return h("div.room", game, data_room=Status.NO_SEAT.value)

    def drawn(self) -> None:
        if not self._replayed and (game := self._saved.game).ply:
            self._replayed = True
            self._game.board.board.replay(game.positions[-2])

    def _name(self, side: Color) -> str:
        own = words.player(self._saved, side, self.settings.current.name)
        return own if side is self._saved.player else _("Friend")

    async def _copy(self) -> None:
        await copy_text(self.page, bundles.absolute(self._address))
