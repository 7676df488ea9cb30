"""Bringing files and text into Games: importing games, and saving or restoring a backup."""

from __future__ import annotations

from js import window

from shashki.app.library.backups import Restore
from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.screens.library.files import FileInput, Files, file_button
from shashki.web.ui.controls import button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field


class ImportPanel(Panel):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._active = active_transfer(visit)
        self.add(FileInput(visit, self._arrived, self._refused))
        #: The last import of typed text, which is offered again if it had a fault.
        self._typed: tuple[Import, str] | None = None

    def import_button(self) -> Html:
        return button(_("Import"), self._ask_import, image="i-upload", disabled=self._active.busy)

    def backup_button(self) -> Html:
        return button(_("Backup"), self.ask_backup, image="i-archive", disabled=self._active.busy)

    def ask_backup(self) -> None:
        self.page.dialog = self._backup_dialog

    def _ask_import(self) -> None:
        work, text = self._typed or (None, "")
        text = text if work and (work.failed or work.refusals) else ""
        box = h("textarea", text, name="text", rows=6, required=True, spellcheck="false")
        self.page.dialog = lambda: dialog(
            _("Import games"),
            file_button(_("Choose a PDN file"), "i-folder-open", "pdn-file", kind="primary"),
            h(
                "form.stack",
                field(_("Or paste the games"), box, _("You can also drop a file on the page.")),
                h("button.button", _("Import the text")),
                on_submit=self._import_text,
            ),
        )

    async def _import_text(self, fields: Fields) -> None:
        await self._arrived([InputFile.of(fields["text"])])
        if isinstance(work := self._active.transfer, Import):
            self._typed = work, fields["text"]

    def _backup_dialog(self) -> Html:
        about = _(
            "One file holds your games, progress and settings. Keep it safe, or take it to"
            " another device."
        )
        return dialog(
            _("Backup"),
            h("p", about),
            button(_("Save a backup"), self._back_up, kind="primary", image="i-download"),
            file_button(_("Restore from a backup"), "i-archive-restore", "backup-file"),
            h("p.hint", _("Restoring adds to what is here, and removes nothing.")),
            h("p.hint", _("To restore a backup that was copied as text, paste it into Import.")),
        )

    def _back_up(self) -> None:
        self.page.dialog = None
        self._active.back_up(self.visit)

    async def _arrived(self, files: Files) -> None:
        restoring = self.page.dialog == self._backup_dialog
        self.page.dialog, self._typed = None, None
        if restoring:
            self._active.start(Restore(self.visit.store, files[0]))
        else:
            await self._active.take(self.visit, files)
        window.scrollTo(0, 0)

    def _refused(self, cause: str) -> None:
        self.page.dialog = lambda: dialog(_("The file was not opened"), h("p", cause))
