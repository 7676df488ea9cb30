"""A move's link in a browser that has no seat: the game, and the way to get the seat back."""

from __future__ import annotations

from shashki.app.rooms.links import RoomLink
from shashki.app.rooms.rounds import as_game
from shashki.app.rooms.status import Status
from shashki.room.acts import Role
from shashki.room.preview import read_preview
from shashki.room.record import RoomRecord
from shashki.room.round import Round
from shashki.rules import Color
from shashki.store.core.ids import now
from shashki.store.records.games.record import GameRecord
from shashki.web.platform import bundles
from shashki.web.screens.rooms import sentences
from shashki.web.screens.rooms.outside import OutsideScreen, ask_seat, other_player_hint
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.game_screen import GameScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import action


def seatless_screen(visit: Visit, link: RoomLink) -> Screen:
    try:
        if link.letter:
            played = read_preview(link.letter.preview, link.invitation)
            return SeatlessScreen(visit, link, played, link.letter.by.other)
    except ValueError:
        pass
    return OutsideScreen(visit, Status.NO_SEAT)


class SeatlessScreen(GameScreen):
    def __init__(self, visit: Visit, link: RoomLink, played: Round, role: Role) -> None:
        super().__init__(visit)
        self._address, self._role, self._replayed = link.route, role, False
        self._saved = as_game(played, RoomRecord.blank(link.invitation, role), "", now())

    @property
    def saved(self) -> GameRecord:
        return self._saved

    @property
    def may_move(self) -> bool:
        return False

    @property
    def may_analyse(self) -> bool:
        return False

    def title(self) -> str:
        return sentences.state(Status.NO_SEAT)[0]

    def name(self, side: Color) -> str:
        return super().name(side) if side is self.saved.player else _("Friend")

    def view(self) -> Html:
        return h("div.room", super().view(), data_room=Status.NO_SEAT.value)

    def game_status(self) -> Child:
        saved = self.saved
        result = saved.ending and result_status(saved.ending, saved.game, saved.player)
        no_seat = status(*sentences.state(Status.NO_SEAT), tone="warning")
        return result or None, no_seat, other_player_hint()

    def actions(self) -> Child:
        return (
            action(_("Copy the link"), "copy_link", "i-copy"),
            action(_("Ask for my seat back"), "ask_seat", "i-armchair", self._role.value),
        )

    def drawn(self) -> None:
        super().drawn()
        if not self._replayed and (game := self.saved.game).ply:
            self._replayed = True
            self.board.replay(game.positions[-2])

    async def on_copy_link(self, _value: str) -> None:
        await copy_text(self, bundles.absolute(self._address))

    def on_ask_seat(self, role: str) -> None:
        ask_seat(self, role, self._address)
