"""Opening another game or position in analysis: an empty board, pasted text or a file."""

from __future__ import annotations

from functools import partial

from shashki.app.analysis.detect_input import linked_query, only_game
from shashki.app.analysis.opening import address_of, keep_game
from shashki.app.library.input_file import InputFile
from shashki.app.library.reading import LONGEST_GAME
from shashki.app.routes import AppRoute
from shashki.notation import NotationError, PdnGame
from shashki.rules import VARIANTS, Variant
from shashki.store.backup import looks_like_backup
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.screens.library.files import FileInput, Files, file_button
from shashki.web.screens.library.reports import refusal
from shashki.web.screens.library.words import names_in
from shashki.web.ui import notation_words, words
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.dialogs import close_button, dialog
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _, pgettext
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field, link


class OpenPanel(Panel):
    """Text that does not name its variant is read as `variant`."""

    def __init__(self, visit: Visit, variant: Variant) -> None:
        super().__init__(visit)
        self._variant = variant
        self.add(FileInput(visit, self._arrived, self._ask_open))
        #: What was last typed or pasted, so that a fault in it can be put right.
        self._typed = ""
        #: A game with a fault, which waits for the player to accept what could be read.
        self._brought: PdnGame | None = None

    def view(self) -> Child:
        return (
            action_button(pgettext("analysis", "New"), "i-plus", self._ask_new),
            action_button(_("Open"), "i-folder-open", self._ask_open),
        )

    def _ask_new(self) -> None:
        self.page.dialog = lambda: dialog(
            _("New analysis"),
            [
                button(words.variant(each), self.page.go, AppRoute.ANALYSIS.address(variant=name))
                for name, each in VARIANTS.items()
            ],
            h("p.hint", _("What is on the board now stays in Games.")),
        )

    def _ask_open(self, cause: str = "") -> None:
        self.page.dialog = partial(self._open_dialog, cause)

    def _open_dialog(self, cause: str) -> Html:
        box = h(
            "textarea",
            self._typed,
            name="text",
            rows=5,
            required=True,
            spellcheck="false",
            id="pasted",
        )
        return dialog(
            _("Open a game or a position"),
            h(
                "form.stack",
                field(_("Paste a FEN, a PDN or a link"), box),
                h("p.refusal", cause, role="alert", hidden=not cause),
                h("button.button.primary", _("Open")),
                on_submit=self._open_text,
            ),
            file_button(_("Choose a PDN file"), "i-folder-open", "pdn-file"),
            link(_("One of your games"), AppRoute.GAMES.address(), image="i-library-big"),
        )

    def _partly_read(self, fault: NotationError, *, typed: bool) -> Html:
        correct = button(_("Correct the text"), self._ask_open, kind="primary")
        return dialog(
            _("This game can be read only in part"),
            h("p", notation_words.explain(fault)),
            buttons=(
                correct if typed else close_button(_("Cancel")),
                button(_("Open that part"), self._open_part, kind="" if typed else "primary"),
            ),
        )

    async def _open_text(self, fields: Fields) -> None:
        self._typed = fields["text"]
        await self._arrived([InputFile.of(self._typed)], typed=True)

    async def _open_part(self) -> None:
        record, self._brought = self._brought, None
        if record:
            await self._open(record, record.end.ply)

    async def _arrived(self, files: Files, *, typed: bool = False) -> None:
        """One game or position opens here. Several go to Games, and so does a backup."""
        variant, several = self._variant, files[1:] or files[0].size > LONGEST_GAME
        data = b"" if several else await files[0].whole()
        if query := linked_query(data):
            self.page.go(AppRoute.ANALYSIS.address() + query)
            return
        try:
            record = None if several or looks_like_backup(data) else only_game(data, variant)
        except NotationError as error:
            self._ask_open(refusal(error))
            return
        if not record:
            await active_transfer(self.visit).take(self.visit, files, variant)
            self.page.go(AppRoute.GAMES.address())
        elif fault := record.error:
            self._brought = record
            self.page.dialog = partial(self._partly_read, fault, typed=typed)
        else:
            await self._open(record, 0)

    async def _open(self, record: PdnGame, ply: int) -> None:
        self.page.go(
            address_of(await keep_game(self.visit.store, record, names_in(self.visit)), ply)
        )
        if record.variant_guessed and record.root.children:
            self.page.tell(notation_words.guessed(record.variant, 1))
