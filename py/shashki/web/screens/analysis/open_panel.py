"""Opening another game or position in analysis: an empty board, pasted text or a file."""

from __future__ import annotations

from functools import partial

from shashki.app.analysis.detect_input import LONGEST_LINK, linked_query
from shashki.app.analysis.opening import address_of, keep_game
from shashki.app.library.input_file import InputFile
from shashki.app.library.preview import Preview, PreviewEntry
from shashki.app.routes import AppRoute
from shashki.rules import VARIANTS, Variant
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.screens.library.files import FileInput, Files, file_button, is_backup
from shashki.web.screens.library.import_panel import not_imported, open_sheet, sheet_link
from shashki.web.screens.library.preview_panel import PreviewPanel, Taker
from shashki.web.ui import notation_words, words
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.dialogs import dialog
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
        taker = Taker(self._take, self._ask_open, _label, _refusal)
        self._preview = self.add(PreviewPanel(visit, taker))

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
            sheet_link(self._variant),
            h("p.hint", _("What is on the board now stays in Games.")),
        )

    def _ask_open(self, cause: str = "") -> None:
        self.page.dialog = partial(self._open_dialog, cause)

    def _open_dialog(self, cause: str) -> Html:
        box = self._preview.text_box(rows=5)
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

    async def _open_text(self, fields: Fields) -> None:
        await self._arrived([InputFile.of(fields["text"])])

    async def _arrived(self, files: Files) -> None:
        """A backup goes to Games."""
        if query := linked_query(await files[0].read(0, LONGEST_LINK + 1)):
            self.page.go(AppRoute.ANALYSIS.address() + query)
        elif await is_backup(files[0]):
            await self._take(files, [])
        else:
            await self._preview.offer(files, self._variant)

    async def _take(self, files: Files, entries: list[PreviewEntry]) -> None:
        """One game or position opens here, and several go to Games."""
        store = self.visit.store
        if not (entries and entries[0].is_only):
            await active_transfer(self.visit).take(self.visit, files)
            self.page.go(AppRoute.GAMES.address())
            return
        game = entries[0].game
        if entries[0].unread:
            await open_sheet(self.visit, entries[0])
            return
        self.page.go(address_of(await keep_game(store, game), 0))
        if game.variant_guessed and game.root.children and not entries[0].record.is_listed:
            self.page.tell(notation_words.guessed(game.variant, 1))


def _label(preview: Preview) -> str:
    return _("Open") if any(each.is_only for each in preview.entries) else _("Add to Games")


def _refusal(preview: Preview, entry: PreviewEntry) -> str:
    return "" if entry.is_only and not entry.is_empty else not_imported(preview, entry)
