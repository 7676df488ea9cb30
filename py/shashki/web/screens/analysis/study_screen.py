"""The analysis board's dealings with a study as a whole: opening another, and sharing this one."""

from __future__ import annotations

import json

from js import location, shashki

from shashki.app.analysis.detect_input import linked_query, only_game
from shashki.app.analysis.link import game_query, position_query
from shashki.app.analysis.notebook import Notebook
from shashki.app.analysis.opening import Opener
from shashki.app.analysis.place import Place
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.coach.mistakes import keep_mistakes
from shashki.app.learn.progress import progress_in
from shashki.app.library.backup import looks_like_backup
from shashki.app.library.study import Study
from shashki.coach import Review, annotate
from shashki.notation import NotationError, PdnGame, write_fen, write_pdn
from shashki.rules import Color
from shashki.web.screens.analysis import dialogs
from shashki.web.screens.analysis.picture import save_diagram
from shashki.web.screens.analysis.review import as_comment
from shashki.web.screens.library.active_transfer import PDN_TYPE, active_transfer
from shashki.web.screens.library.files import FileInput, Files
from shashki.web.screens.library.reports import refusal
from shashki.web.ui import notation_words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit


class StudyScreen(BoardScreen):
    def __init__(self, visit: Visit, study: Study, place: Place, opener: Opener) -> None:
        super().__init__(visit)
        self.study, self._opener = study, opener
        self.notebook = Notebook(study, place, opener.studies, self.remember)
        self.reviewer = Reviewer(
            study, opener.studies, visit.thinker, self.page.refresh, self._reviewed
        )
        self._file_input = FileInput(visit.page, self._arrived, self._refused)
        #: A game with a fault, which waits for the player to accept what could be read.
        self._brought: PdnGame | None = None
        self._remembered, self._closed = "", False

    def _reviewed(self, review: Review) -> None:
        if self.study.is_own:
            self._keep(review, self.study.side)

    def _keep(self, review: Review, side: Color | None) -> None:
        progress = progress_in(self.visit.records, self.visit.report)
        keep_mistakes(progress, self.study.record.variant, review.moves, side)

    def on_ask_keep(self, _value: str) -> None:
        if review := self.reviewer.review:
            self.dialog = lambda: dialogs.own_side(self.study.record, review)

    def on_keep(self, side: str) -> None:
        self.dialog = None
        if review := self.reviewer.review:
            self._keep(review, Color(side))
            self.page.tell(_("Added. You will find them in Puzzles."))

    def remember(self) -> None:
        """Make a reload resume this study, and not open its link a second time."""
        if self.study.id != self._remembered and not self._closed:
            self._remembered = self.study.id
            self.page.remember(self.study.id, "#/analysis")

    def close(self) -> None:
        self._closed = True
        self.reviewer.cancel()
        self._file_input.close()
        super().close()

    def on_ask_new(self, _value: str) -> None:
        self.dialog = dialogs.new_board

    def on_new(self, variant: str) -> None:
        self.page.go(f"#/analysis?variant={variant}")

    def on_ask_open(self, _value: str) -> None:
        self._refused("")

    async def on_open_text(self, form: str) -> None:
        await self._arrived([("", json.loads(form)["text"].encode(errors="replace"))])

    async def on_open_part(self, _value: str) -> None:
        record, self._brought = self._brought, None
        if record:
            await self._open(record, record.end.ply)

    def on_ask_share(self, _value: str) -> None:
        has_moves = bool(self.notebook.root.children)
        self.dialog = lambda: dialogs.share(has_moves=has_moves, reviewed=self.reviewer.whole)

    async def on_share(self, what: str) -> None:
        self.dialog, position = None, self.board_view().position
        address = location.href.partition("#")[0] + "#/analysis"
        if what == "position":
            await self.copy(address + position_query(position))
        elif what == "fen":
            await self.copy(write_fen(position))
        elif what == "png":
            save_diagram(position, self.bottom)
        elif what == "pdn":
            await self.copy(self._annotated())
        elif what == "file":
            shashki.saveFile("shashki-game.pdn", PDN_TYPE, self._annotated())
        elif query := game_query(self.study.record, self.notebook.main_line_ply):
            await self.copy(address + query)
        else:
            self.page.tell(_("This game is too long for a link. Send the PDN file instead."))

    def _annotated(self) -> str:
        record, review = self.study.record, self.reviewer.review
        if review and self.reviewer.whole:
            record = annotate(record, review, as_comment)
        return write_pdn(record)

    async def _arrived(self, files: Files) -> None:
        """One game or position opens here. Several go to Games, and so does a backup."""
        data, variant = files[0][1], self.study.record.variant
        if query := linked_query(data):
            self.page.go(f"#/analysis{query}")
            return
        try:
            record = None if files[1:] or looks_like_backup(data) else only_game(data, variant)
        except NotationError as error:
            self._refused(refusal(error))
            return
        if not record:
            active_transfer(self.page).take(self.visit, files, variant)
            self.page.go("#/games")
        elif fault := record.error:
            self._brought = record
            self.dialog = lambda: dialogs.partly_read(notation_words.explain(fault))
        else:
            await self._open(record, 0)

    async def _open(self, record: PdnGame, ply: int) -> None:
        study = await self._opener.keep(record)
        query = f"variant={record.variant.name}" if study.blank else f"game={study.id}&ply={ply}"
        self.page.go(f"#/analysis?{query}")

    def _refused(self, cause: str) -> None:
        self.dialog = lambda: dialogs.bring(cause)
