"""Adding tasks to a set from pasted text or from files."""

from __future__ import annotations

from shashki.app.library.input_file import InputFile
from shashki.app.library.preview import Preview, PreviewEntry
from shashki.app.library.reading import LONGEST_GAME
from shashki.app.sets.editing import Added, SetEditor
from shashki.app.sets.pdn import task_of
from shashki.rules import VARIANTS
from shashki.store.records.task_sets import MOST_TASKS
from shashki.web.screens.library.files import FileInput, Files, file_button
from shashki.web.screens.library.preview_panel import PreviewPanel, Taker
from shashki.web.ui import words as game_words
from shashki.web.ui.controls import button, select
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page, Panel, Visit
from shashki.web.ui.widgets import field


def _counts(added: Added) -> list[str]:
    full = _("Left out, since a set holds {most} tasks: {count}")
    return [
        _("Tasks added: {count}").format(count=added.added),
        *[_("In the set already: {count}").format(count=added.repeated)] * bool(added.repeated),
        *[full.format(most=MOST_TASKS, count=added.too_many)] * bool(added.too_many),
    ]


def tell_added(page: Page, added: Added) -> None:
    page.announce(". ".join(_counts(added)))


class PastePanel(Panel):
    def __init__(self, visit: Visit, editor: SetEditor) -> None:
        super().__init__(visit)
        self._editor, self._variant = editor, "russian"
        self.add(FileInput(visit, self._arrived, self._ask_paste))
        taker = Taker(self._take, self._ask_paste, lambda _preview: _("Add"), _refusal, whole=True)
        self._preview = self.add(PreviewPanel(visit, taker))

    def view(self) -> Html:
        return button(_("From a book or a file"), self._ask_paste, image="i-clipboard-paste")

    def _choose_variant(self, name: str) -> None:
        self._variant = name

    async def _paste(self, fields: Fields) -> None:
        await self._arrived([InputFile.of(fields["text"])])

    def _ask_paste(self, cause: Child = None) -> None:
        box = self._preview.text_box(rows=6)
        variants = {name: game_words.variant(each) for name, each in VARIANTS.items()}
        example = _("White: a3, c3, king e1; Black: b6, f6. White to move.")
        self.page.dialog = lambda: dialog(
            _("From a book or a file"),
            h(
                "form.stack",
                field(_("Lists of pieces, FENs or PDN"), box, example),
                field(_("Game"), select(self._choose_variant, variants, self._variant)),
                bool(cause) and h("div.refusal", cause, role="alert"),
                h("button.button.primary", _("Add")),
                on_submit=self._paste,
            ),
            file_button(_("Choose a PDN file"), "i-folder-open", "pdn-file"),
        )

    async def _arrived(self, files: Files) -> None:
        if any(file.size > LONGEST_GAME for file in files):
            self._ask_paste(_("That is more than {count} KB.").format(count=LONGEST_GAME // 1024))
        else:
            await self._preview.offer(files, VARIANTS[self._variant])

    async def _take(self, _files: Files, entries: list[PreviewEntry]) -> None:
        tasks = [task for entry in entries if (task := task_of(entry.game))]
        added, sound = self._editor.add(tasks), sum(not entry.game.error for entry in entries)
        if unplayable := sound - len(tasks):
            text = _("Left out, since they begin at the usual start or have no move: {count}")
            self._ask_paste(
                [h("p", each) for each in (*_counts(added), text.format(count=unplayable))]
            )
        else:
            tell_added(self.page, added)


def _refusal(_preview: Preview, entry: PreviewEntry) -> str:
    if entry.game.error:
        return _("It will not be added.")
    return (
        ""
        if task_of(entry.game)
        else _("This is no task: it begins at the usual start, or has no move.")
    )
