"""Drawing an opening by lot, to be played with both colours."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from random import Random

from shashki.app.jobs.client import WorkerError
from shashki.app.library.ballot import Ballot, drawn_ballot
from shashki.app.routes import AppRoute
from shashki.openings import opening_of
from shashki.rules import VARIANTS, Game, Position
from shashki.serialise import from_data, parse_object, to_json
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.record import Mode
from shashki.web.screens.library.words import collection_title
from shashki.web.ui import words
from shashki.web.ui.controls import button, select
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.move_text import written_moves
from shashki.web.ui.opening_names import opening_name
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import field, link


async def open_screen(visit: Visit) -> Screen:
    await visit.store[COLLECTIONS].load()
    ballot = Ballot()
    with suppress(ValueError):
        ballot = from_data(Ballot, parse_object(visit.memo))
    return BallotScreen(visit, ballot)


class BallotScreen(Screen):
    def __init__(self, visit: Visit, ballot: Ballot) -> None:
        super().__init__(visit)
        self._ballot, self._fault = ballot, ""
        self._task: asyncio.Future[None] | None = None
        if not ballot.moves:
            self._start(ballot.source)

    def title(self) -> str:
        return _("Ballot")

    def view(self) -> Html:
        collections = self.visit.store[COLLECTIONS].values
        sources = {
            n: _("Random: {game}").format(game=words.variant(v)) for n, v in VARIANTS.items()
        }
        sources |= {name: collection_title(each) for name, each in collections.items()}
        game = self._ballot.moves.game if self._ballot.moves else None
        start = Position.start(VARIANTS.get(self._ballot.source, VARIANTS["russian"]))
        hint = _("To draw from a table of your own, import it in Games.")
        return h(
            "div.ballot",
            h("h1", self.title()),
            h("div.ballot-board", diagram(game.position if game else start)),
            h(
                "div.stack",
                h("div", self._drawn(game), id="ballot", role="status"),
                button(
                    _("Draw another"),
                    self._start,
                    self._ballot.source,
                    image="i-dices",
                    disabled=bool(self._task),
                ),
                self._ways(game.position) if game else None,
                field(_("Draw from"), select(self._start, sources, self._ballot.source), hint),
            ),
        )

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    def _start(self, source: str) -> None:
        self.close()
        self._ballot, self._fault = Ballot(source), ""
        self._task = asyncio.ensure_future(self._draw(source))

    async def _draw(self, source: str) -> None:
        try:
            self._ballot = await drawn_ballot(source, self.visit.store, self.visit.worker, Random())
            if not self._ballot.moves:
                self._fault = _("This collection has no position to play from.")
        except WorkerError:
            self._fault = _("The computer has stopped")
        self._task = None
        self.page.remember(to_json(self._ballot))
        self.page.refresh()

    def _drawn(self, game: Game | None) -> Child:
        if not game:
            return h("p", self._fault or _("Drawing an opening…"))
        opening = opening_of(game)
        checked = self._ballot.source in VARIANTS and _(
            "The computer finds it playable for both sides."
        )
        return (
            game.ply > 0 and h("h2", written_moves(game, short=self.settings.current.short_moves)),
            h(
                "p",
                f"{opening_name(opening)}. " if opening else None,
                f"{words.to_move(game.position.turn)}. ",
                checked,
            ),
        )

    def _ways(self, start: Position) -> Child:
        play = partial(AppRoute.PLAY_COMPUTER.address, position=start, new=True)
        return (
            h(
                "div.pair",
                link(_("Play White"), play(side="white"), kind="primary"),
                link(_("Play Black"), play(side="black"), kind="primary"),
            ),
            link(
                words.mode(Mode.FRIEND),
                AppRoute.PLAY_FRIEND.address(position=start),
                image="i-send",
            ),
            h("p.hint", _("After the first game, change colours and play it again.")),
        )
