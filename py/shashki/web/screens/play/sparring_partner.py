"""Gives a match its prepared moves, and tells the player where the preparation ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shashki.app.jobs.client import WorkerError
from shashki.rules import Move
from shashki.store.records.games.record import GameRecord
from shashki.web.platform import bundles
from shashki.web.screens.play.sparring_field import load_sparring
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit

if TYPE_CHECKING:
    from shashki.app.play.sparring import SparringTurn


class SparringPartner:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        #: By game and ply.
        self._turns: dict[tuple[str, int], SparringTurn] = {}

    async def move(self, saved: GameRecord) -> Move | None:
        """Without its code it stops, as the computer does, rather than play other openings."""
        try:
            await load_sparring(self._visit)
        except bundles.DownloadError as error:
            raise WorkerError(str(error)) from error
        from shashki.app.play.sparring import sparring_turn

        turn = await sparring_turn(self._visit.store, saved)
        self._turns[saved.id, saved.game.ply] = turn
        return turn.move

    def note(self, saved: GameRecord) -> str:
        """About the computer's last move."""
        ply, whose = saved.game.ply, saved.play.sparring
        last, before = (self._turns.get((saved.id, ply - back)) for back in (1, 3))
        if not last:
            return ""
        if last.move and whose:
            return _("As {name} plays").format(name=whose)
        if last.move:
            return _("As in your repertoire.")
        if last.missed:
            return _("Your repertoire had {move}.").format(move=", ".join(map(str, last.missed)))
        return _("The prepared moves end here.") * bool(ply < 3 or (before and before.move))
