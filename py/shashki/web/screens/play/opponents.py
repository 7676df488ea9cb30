"""The computer as an animal of the ladder: its face, its remarks, and what a win brings."""

from __future__ import annotations

from functools import partial
from typing import TypeVar

from shashki.app.board.cursor import Cursor
from shashki.app.play.linked_choices import linked_choices
from shashki.app.play.match import Match
from shashki.app.play.reactions import reaction
from shashki.app.play.session import PlaySession
from shashki.app.play.stars import beaten_level, rung_above, star_count
from shashki.rules import RUSSIAN, Color, Position
from shashki.store.records.games.record import Mode
from shashki.store.records.settings import LiveSettings
from shashki.store.records.stars import STARS
from shashki.web.screens.play import character_words
from shashki.web.screens.play.computer_match_panel import ComputerMatchPanel
from shashki.web.screens.play.faces import face
from shashki.web.screens.play.match_panel import open_session
from shashki.web.screens.play.sparring_partner import SparringPartner
from shashki.web.screens.play.star_row import star_row
from shashki.web.screens.rating.change import RatingChange
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit

_Match = TypeVar("_Match", bound=Match)


async def open_against_computer(
    visit: Visit, mode: Mode, kind: type[_Match]
) -> tuple[PlaySession[_Match], SparringPartner]:
    await visit.store[STARS].load()
    partner = SparringPartner(visit)
    # With `new`, the address only fills in the dialog.
    choices = {} if "new" in visit.query else linked_choices(visit.query)
    return await open_session(visit, mode, partial(kind, prepared=partner.move), choices), partner


def seat_name(session: PlaySession[Match], settings: LiveSettings, side: Color) -> str:
    return words.player(session.saved, side, settings.current.name)


class OpponentPanel(Panel):
    def __init__(
        self, visit: Visit, session: PlaySession[Match], cursor: Cursor, partner: SparringPartner
    ) -> None:
        super().__init__(visit)
        self._session, self._stars = session, visit.store[STARS]
        self.match = self.add(ComputerMatchPanel(visit, session, cursor, partner))
        self._rating = self.add(RatingChange(visit, session))

    def beside(self, side: Color) -> Child:
        saved = self._session.saved
        if not saved.play.computer or side is saved.player:
            return None
        shown = reaction(saved)
        picture = face(saved.play.computer.level, shown.mood.value)
        if not (picture and shown.remark and self.settings.current.remarks):
            return picture
        return picture, h("span.remark", character_words.remark(shown.remark))

    def greeting(self) -> Child:
        saved = self._session.saved
        if not ((computer := saved.play.computer) and (picture := face(computer.level))):
            return None
        usual = saved.game.start == Position.start(RUSSIAN) and saved.play.sparring is None
        return h(
            "div.meeting",
            picture,
            h("p", character_words.character(computer.level)),
            usual and h("p.hint", character_words.favourite_openings(computer.level)),
        )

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
        if not (saved.ending and level and (above := rung_above(level))):
            return match.actions()
        onward = partial(ask, level=above, sparring=None)
        return (
            match.undo_button(),
            match.new_game.view(),
            action_button(_("Next opponent"), "i-chevrons-up", onward, primary=True),
        )
