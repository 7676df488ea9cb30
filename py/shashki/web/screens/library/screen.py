"""The Games screen."""

from __future__ import annotations

import json

from js import window

from shashki.app.library.backups import Backup, Restore
from shashki.app.library.exporting import Export
from shashki.app.library.listing import ALL, ANALYSED, CATEGORIES, IMPORTED, PAGE, Listing
from shashki.store.game_row import PLAYED, GameRow
from shashki.store.games import GAMES
from shashki.web.platform import first_paint
from shashki.web.screens.library import words
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.screens.library.files import FileInput, Files, file_button
from shashki.web.screens.library.reports import report
from shashki.web.screens.library.rows import game_item, results_table
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.saving import SavingScreen
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, choices, confirmation, dialog, empty_state, field, link

_LONGEST_SEARCH = 100


async def open_screen(visit: Visit) -> GamesScreen:
    def describe(row: GameRow) -> str:
        return words.searchable(row, visit.settings.current.name)

    listing = Listing(visit.store, describe)
    category, _space, search = visit.memo.partition(" ")
    if category in CATEGORIES:
        listing.narrow(category=category, search=search)
    await visit.upkeep.before_library()
    # A search may have to go through the whole library, and the screen does not wait for that.
    if not listing.search:
        await listing.load()
        if not listing.rows and await visit.upkeep.check():
            await listing.load()
    screen = GamesScreen(visit, listing)
    if "backup" in visit.query:
        visit.page.remember(visit.memo, "#/games")
        screen.on_ask_backup("")
    return screen


def _unlisted() -> str:
    return _(
        "Some older games are not listed yet, but they are safe and a backup holds them. Check the"
        " connection and the free space, then open Games again."
    )


class GamesScreen(SavingScreen):
    def __init__(self, visit: Visit, listing: Listing) -> None:
        super().__init__(visit)
        self._listing, self._first_search = listing, listing.search
        self._active = active_transfer(visit)
        self._active.finished = self._reload
        self._file_input = FileInput(visit.page, self._arrived, self._refused)
        self._unwatch = visit.store.watch(GAMES.prefix, self._games_changed)
        self._deleting = False
        self._doomed: list[GameRow] = []
        self._reloading = self._outdated = False
        self.page.run(listing.count_results())
        self.page.run(self._mend())
        if listing.searching:
            self.page.run(listing.load())

    def title(self) -> str:
        return _("Games")

    @property
    def in_game(self) -> bool:
        return self._active.busy

    def view(self) -> Html:
        active = self._active
        transfer, busy = active.transfer, active.busy
        return h(
            "div.library",
            h(
                "div.library-head",
                h("h1", self.title()),
                button(_("Import"), "ask_import", image="i-upload", disabled=busy),
                button(_("Backup"), "ask_backup", image="i-archive", disabled=busy),
            ),
            report(transfer, has_file=bool(active.file), downloading=active.downloading)
            if transfer
            else None,
            self.visit.upkeep.incomplete and h("p.refusal", _unlisted(), role="alert"),
            h("div.stack", self._list(), id="listing"),
            results_table(self._listing.results),
            h("div", self._undo_bar(), id="undo", role="status"),
        )

    def close(self) -> None:
        self._active.finished = None
        if not self._active.busy:
            self._active.transfer = self._active.file = None
        self._listing.close()
        self._file_input.close()
        self._unwatch()

    def on_search(self, text: str) -> None:
        self._listing.narrow(search=text[:_LONGEST_SEARCH])
        self._narrowed()

    def on_category(self, category: str) -> None:
        self._listing.narrow(category=category)
        self._narrowed()

    def _narrowed(self) -> None:
        self.page.run(self._listing.load())
        self.page.remember(f"{self._listing.category} {self._listing.search}")

    async def on_more(self, _value: str) -> None:
        self._listing.wanted += max(PAGE, self._listing.wanted // 2)
        await self._listing.load()

    async def on_delete(self, game_id: str) -> None:
        first_paint.forget()
        await self._listing.delete([each for each in self._listing.rows if each.id == game_id])
        self._reload()

    async def on_undo(self, _value: str) -> None:
        await self._listing.undo()
        self._reload()

    async def on_ask_delete_all(self, _value: str) -> None:
        self._listing.searching = True
        self.page.refresh()
        self._doomed = [row async for row in self._listing.matches()]
        self._listing.searching = False
        count = len(self._doomed)
        self.dialog = lambda: confirmation(
            ngettext("Delete {count} game?", "Delete {count} games?", count).format(count=count),
            _("You can undo this until you leave this page."),
            button(_("Delete"), "delete_all", kind="primary"),
        )

    async def on_delete_all(self, _value: str) -> None:
        self.dialog, self._deleting = None, True
        self.page.refresh()
        first_paint.forget()
        await self._listing.delete(self._doomed)
        self._deleting = False
        self._reload()

    def on_export(self, _value: str) -> None:
        names = words.names_in(self.visit)
        self._active.start(Export(self.visit.store, self._listing.matches(), names))
        window.scrollTo(0, 0)

    def on_ask_import(self, _value: str) -> None:
        box = h("textarea", name="text", rows=6, required=True, spellcheck="false")
        self.dialog = lambda: dialog(
            _("Import games"),
            file_button(_("Choose a PDN file"), "i-folder-open", "pdn-file", kind="primary"),
            h(
                "form.stack",
                field(_("Or paste the games"), box, _("You can also drop a file on the page.")),
                h("button.button", _("Import the text")),
                data_submit="import_text",
            ),
        )

    async def on_import_text(self, form: str) -> None:
        await self._arrived([("", json.loads(form)["text"].encode(errors="replace"))])

    def on_ask_backup(self, _value: str) -> None:
        self.dialog = self._backup_dialog

    def on_back_up(self, _value: str) -> None:
        self.dialog = None
        self._active.start(Backup(self.visit.store))

    def on_stop(self, _value: str) -> None:
        if self._active.transfer:
            self._active.transfer.stop()

    def on_save_file(self, _value: str) -> None:
        if self._active.file:
            self.save_file(self._active.file)

    def on_close_report(self, _value: str) -> None:
        self._active.transfer = self._active.file = None

    def _backup_dialog(self) -> Html:
        return dialog(
            _("Backup"),
            h(
                "p",
                _(
                    "One file holds your games, progress and settings. Keep it safe, or take it to"
                    " another device."
                ),
            ),
            button(_("Save a backup"), "back_up", kind="primary", image="i-download"),
            file_button(_("Restore from a backup"), "i-archive-restore", "backup-file"),
            h("p.hint", _("Restoring adds to what is here, and removes nothing.")),
            h("p.hint", _("To restore a backup that was copied as text, paste it into Import.")),
        )

    def _list(self) -> Child:
        listing, name = self._listing, self.settings.current.name
        narrowed = listing.search or listing.category != ALL
        if not (listing.rows or narrowed or listing.searching):
            return empty_state(
                "i-library-big",
                _("No games yet"),
                _("Every game that you play is kept here. You can also import PDN files."),
                link(_("Play"), "#/", kind="primary"),
            )
        categories = {
            ALL: _("All"),
            PLAYED: _("Played"),
            IMPORTED: _("Imported"),
            ANALYSED: _("Analysed"),
        }
        label = _("Search by player, event, date or result")
        search = h(
            "input",
            type="search",
            id="search",
            value=self._first_search,
            placeholder=label,
            aria_label=label,
            maxlength=_LONGEST_SEARCH,
            data_input="search",
        )
        nothing = not (listing.rows or listing.searching) and _("No game matches.")
        return (
            search,
            choices(_("Show"), "category", categories, listing.category),
            h(
                "ul.games",
                [game_item(row, name) for row in listing.rows],
                id="games",
                aria_busy=listing.searching or self._deleting,
            ),
            h("p.hint", nothing, listing.searching and _("Searching…"), role="status"),
            listing.has_more and button(_("Show more"), "more"),
            bool(listing.rows) and self._bulk_actions(),
        )

    def _bulk_actions(self) -> Html:
        off = self._active.busy or self._listing.searching or self._deleting
        return h(
            "div.row",
            button(_("Export all these"), "export", kind="quiet", image="i-download", disabled=off),
            button(
                _("Delete all these"),
                "ask_delete_all",
                kind="quiet",
                image="i-trash-2",
                disabled=off,
            ),
        )

    def _undo_bar(self) -> Child:
        if self._deleting:
            return h("div.undo", h("span", _("Deleting…")))
        if not (count := self._listing.last_deleted):
            return None
        text = ngettext("{count} game deleted", "{count} games deleted", count).format(count=count)
        return h("div.undo", h("span", text), button(_("Bring back"), "undo", kind="primary"))

    async def _arrived(self, files: Files) -> None:
        visit, restoring = self.visit, self.dialog == self._backup_dialog
        self.dialog = None
        if restoring:
            self._active.start(Restore(visit.store, files[0][1]))
        else:
            self._active.take(visit, files)
        window.scrollTo(0, 0)

    def _refused(self, cause: str) -> None:
        self.dialog = lambda: dialog(_("The file was not opened"), h("p", cause))

    async def _mend(self) -> None:
        if await self.visit.upkeep.check():
            self._reload()

    def _games_changed(self, _ids: set[str]) -> None:
        if not (self._active.busy or self._deleting):
            self._reload()

    def _reload(self) -> None:
        self._outdated = True
        if not self._reloading:
            self._reloading = True
            self.page.run(self._catch_up())

    async def _catch_up(self) -> None:
        while self._outdated:
            self._outdated = False
            await self._listing.load()
            self.page.refresh()
            await self._listing.count_results()
        self._reloading = False
