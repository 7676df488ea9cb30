"""The analysis board's dealings with a game as a whole: opening another, and sharing this one."""

from __future__ import annotations

import json

from js import location

from shashki.app.analysis.analysis import Analysis, is_blank
from shashki.app.analysis.detect_input import linked_query, only_game
from shashki.app.analysis.link import game_query, position_query
from shashki.app.analysis.opening import keep_game
from shashki.app.analysis.paths import moves_to
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.library.input_file import InputFile
from shashki.app.library.reading import LONGEST_GAME
from shashki.coach import annotate
from shashki.notation import NotationError, PdnGame, write_fen, write_pdn
from shashki.notation.tags import read_result
from shashki.store.backup import looks_like_backup
from shashki.store.records.analysis import Place
from shashki.store.records.games.record import GameRecord
from shashki.web.screens.analysis import dialogs
from shashki.web.screens.analysis.picture import diagram_file
from shashki.web.screens.analysis.review import as_comment
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.screens.library.files import FileInput, Files
from shashki.web.screens.library.reports import refusal
from shashki.web.screens.library.words import names_in
from shashki.web.ui import notation_words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.i18n import _
from shashki.web.ui.saving import PDN_TYPE, OutgoingFile, SavingScreen
from shashki.web.ui.screen import Visit


class RecordScreen(BoardScreen, SavingScreen):
    def __init__(self, visit: Visit, saved: GameRecord, place: Place) -> None:
        super().__init__(visit)
        players = names_in(visit)(saved)
        self.analysis = Analysis(visit.store, saved, place, players, self.remember)
        self.reviewer = Reviewer(self.analysis, visit.store, visit.worker, self.page.refresh)
        self._file_input = FileInput(visit.page, self._arrived, self._refused)
        #: A game with a fault, which waits for the player to accept what could be read.
        self._brought: PdnGame | None = None
        self._remembered = ""
        #: What was last typed or pasted, so that a fault in it can be put right.
        self._typed = ""

    def remember(self) -> None:
        """Make a reload resume this game, and not open its link a second time."""
        if self.analysis.saved.id != self._remembered:
            self._remembered = self.analysis.saved.id
            self.page.remember(self._remembered, "#/analysis")
        self.page.refresh()

    def close(self) -> None:
        self.reviewer.cancel()
        self.analysis.close()
        self._file_input.close()
        super().close()

    def show(self, saved: GameRecord, ply: int) -> None:
        variant = saved.moves.variant.name
        query = f"variant={variant}" if is_blank(saved) else f"game={saved.id}&ply={ply}"
        self.page.go(f"#/analysis?{query}")

    def on_ask_new(self, _value: str) -> None:
        self.dialog = dialogs.new_board

    def on_new(self, variant: str) -> None:
        self.page.go(f"#/analysis?variant={variant}")

    def on_ask_open(self, _value: str) -> None:
        self._refused("")

    async def on_open_text(self, form: str) -> None:
        self._typed = json.loads(form)["text"]
        await self._arrived([InputFile.of(self._typed)], typed=True)

    async def on_open_part(self, _value: str) -> None:
        record, self._brought = self._brought, None
        if record:
            await self._open(record, record.end.ply)

    def on_ask_details(self, _value: str) -> None:
        analysis, tags = self.analysis, self.analysis.saved.tags
        self.dialog = lambda: dialogs.details(
            tags, None if analysis.fixed else analysis.saved.result
        )

    def on_tag(self, choice: str) -> None:
        name, text = choice.split("=", 1)
        self.analysis.set_tag(name, text.replace("-", ".") if name == "Date" else text)

    def on_result(self, result: str) -> None:
        self.analysis.set_result(read_result(result))

    def on_ask_share(self, _value: str) -> None:
        has_moves = bool(self.analysis.root.children)
        query = position_query(self.analysis.node.position)
        self.dialog = lambda: dialogs.share(
            query, has_moves=has_moves, reviewed=self.reviewer.whole
        )

    async def on_share(self, what: str) -> None:
        self.dialog, position = None, self.board_view().position
        address = location.href.partition("#")[0] + "#/analysis"
        ply = self.analysis.main_line_ply
        if what == "position":
            await copy_text(self, address + position_query(position))
        elif what == "fen":
            await copy_text(self, write_fen(position))
        elif what == "pieces":
            await copy_text(self, notation_words.piece_list(position))
        elif what == "png":
            self.save_file(diagram_file(position, self.bottom))
        elif what == "pdn":
            await copy_text(self, self._annotated())
        elif what == "file":
            self.save_file(OutgoingFile("shashki-game.pdn", PDN_TYPE, self._annotated()))
        elif query := game_query(self.analysis.pdn, ply, moves_to(self.analysis.node)[ply:]):
            await copy_text(self, address + query)
        else:
            self.page.tell(_("This game is too long for a link. Send the PDN file instead."))

    def _annotated(self) -> str:
        record, review = self.analysis.pdn, self.reviewer.review
        if review and self.reviewer.whole:
            record = annotate(record, review, as_comment)
        return write_pdn(record)

    async def _arrived(self, files: Files, *, typed: bool = False) -> None:
        """One game or position opens here. Several go to Games, and so does a backup."""
        variant, several = self.analysis.pdn.variant, files[1:] or files[0].size > LONGEST_GAME
        data = b"" if several else await files[0].whole()
        if query := linked_query(data):
            self.page.go(f"#/analysis{query}")
            return
        try:
            record = None if several or looks_like_backup(data) else only_game(data, variant)
        except NotationError as error:
            self._refused(refusal(error))
            return
        if not record:
            await active_transfer(self.visit).take(self.visit, files, variant)
            self.page.go("#/games")
        elif fault := record.error:
            self._brought = record
            self.dialog = lambda: dialogs.partly_read(notation_words.explain(fault), typed=typed)
        else:
            await self._open(record, 0)

    async def _open(self, record: PdnGame, ply: int) -> None:
        self.show(await keep_game(self.visit.store, record, names_in(self.visit)), ply)
        if record.variant_guessed and record.root.children:
            self.page.tell(notation_words.guessed(record.variant, 1))

    def _refused(self, cause: str) -> None:
        self.dialog = lambda: dialogs.bring(cause, self._typed)
