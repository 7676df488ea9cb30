"""The Games screen."""

from __future__ import annotations

import asyncio
import json
from urllib.parse import parse_qsl

from js import window

from shashki.app.library.backups import Restore
from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.app.library.listing import MOST_TO_UNDO, PAGE, Listing
from shashki.app.library.removal import Removal
from shashki.store.catalogue.selection import GameFilter
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.web.platform import first_paint
from shashki.web.screens.library import words
from shashki.web.screens.library.collection_actions import CollectionActions
from shashki.web.screens.library.files import FileInput, Files, file_button
from shashki.web.screens.library.filter_form import (
    LONGEST_SEARCH,
    FilterForm,
    as_query,
    changed,
    from_query,
)
from shashki.web.screens.library.reports import report
from shashki.web.screens.library.rows import game_item, player_link, results_table
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, choices, confirmation, dialog, empty_state, field, link


async def open_screen(visit: Visit) -> GamesScreen:
    """The address may hold a filter, as `#/games?player=…`."""
    listing = Listing(visit.store, words.describer(visit.settings.current.name), visit.page.refresh)
    listing.narrow(from_query(dict(parse_qsl(visit.memo)) if visit.memo else visit.query))
    await asyncio.gather(visit.maintenance.before_library(), visit.store[COLLECTIONS].load())
    # A search may have to wait for the catalogue, and the screen does not wait for that.
    if not listing.is_search:
        await listing.load()
        if not listing.rows and await visit.maintenance.check():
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


class GamesScreen(CollectionActions):
    def __init__(self, visit: Visit, listing: Listing) -> None:
        super().__init__(visit, listing)
        self._first_search, self._form = listing.filter.text, FilterForm(listing.filter)
        self.active.finished = self._reload
        self._file_input = FileInput(visit.page, self._arrived, self._refused)
        self._unwatch = visit.store.watch(GAMES.prefix, self._games_changed)
        self._deleting = False
        self._doomed: list[str] = []
        #: The last import of typed text, which is offered again if it had a fault.
        self._typed: tuple[Import, str] | None = None
        self._reloading = self._outdated = False
        self.page.run(listing.count_results())
        self.page.run(listing.catalogue.read_ahead())
        self.page.run(self._mend())
        if listing.searching:
            self.page.run(listing.load())

    def title(self) -> str:
        return _("Games")

    @property
    def in_game(self) -> bool:
        return self.active.busy

    def view(self) -> Html:
        active = self.active
        transfer, busy = active.transfer, active.busy
        return h(
            "div.library",
            h(
                "div.library-head",
                h("h1", self.title()),
                button(_("Import"), "ask_import", image="i-upload", disabled=busy),
                bool(self.collections.values)
                and button(_("Collections"), "ask_collections", image="i-library"),
                button(_("Backup"), "ask_backup", image="i-archive", disabled=busy),
            ),
            report(transfer, has_file=bool(active.file), downloading=active.downloading)
            if transfer
            else None,
            self.visit.maintenance.incomplete and h("p.refusal", _unlisted(), role="alert"),
            h("div.stack", self._list(), id="listing"),
            results_table(self.listing.results),
            h("div", self._undo_bar(), id="undo", role="status"),
        )

    def close(self) -> None:
        self.active.finished = None
        if not self.active.busy:
            self.active.transfer = self.active.file = None
        self.listing.close()
        self._file_input.close()
        self._unwatch()

    def on_search(self, text: str) -> None:
        self.on_filter(f"text={text}")

    def on_category(self, category: str) -> None:
        self.on_filter(f"category={category}")

    def on_filter(self, choice: str) -> None:
        self._narrow(changed(self.listing.filter, *choice.split("=", 1)))

    def on_clear_filters(self, _value: str) -> None:
        self._narrow(self._form.cleared(self.listing.filter))

    def on_open_collection(self, name: str) -> None:
        self.page.go(f"#/games?collection={name}")

    def _narrow(self, wanted: GameFilter) -> None:
        self.listing.narrow(wanted)
        self.page.run(self.listing.load())
        self.page.remember(as_query(wanted), "#/games")

    async def on_more(self, _value: str) -> None:
        self.listing.wanted += max(PAGE, self.listing.wanted // 2)
        await self.listing.load()

    async def on_delete(self, game_id: str) -> None:
        first_paint.forget()
        await self.listing.delete([game_id])
        self._reload()

    async def on_undo(self, _value: str) -> None:
        await self.listing.undo()
        self._reload()

    async def on_ask_delete_all(self, _value: str) -> None:
        self.listing.searching = True
        self.page.refresh()
        self._doomed = await self.listing.matches()
        self.listing.searching = False
        count = len(self._doomed)
        self.dialog = lambda: confirmation(
            ngettext("Delete {count} game?", "Delete {count} games?", count).format(count=count),
            _("You can undo this until you leave this page.")
            if count <= MOST_TO_UNDO
            else _("This cannot be undone."),
            button(_("Delete"), "delete_all", kind="primary"),
        )

    async def on_delete_all(self, _value: str) -> None:
        self.dialog = None
        first_paint.forget()
        if len(self._doomed) > MOST_TO_UNDO:
            self.active.start(Removal(self.visit.store, asyncio.sleep(0, self._doomed)))
            window.scrollTo(0, 0)
            return
        self._deleting = True
        self.page.refresh()
        await self.listing.delete(self._doomed)
        self._deleting = False
        self._reload()

    def on_export(self, _value: str) -> None:
        self.active.export(self.visit, self.listing.matches)
        window.scrollTo(0, 0)

    def on_ask_import(self, _value: str) -> None:
        work, text = self._typed or (None, "")
        text = text if work and (work.failed or work.refusals) else ""
        box = h("textarea", text, name="text", rows=6, required=True, spellcheck="false")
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
        text = json.loads(form)["text"]
        await self._arrived([InputFile.of(text)])
        if isinstance(work := self.active.transfer, Import):
            self._typed = work, text

    def on_ask_backup(self, _value: str) -> None:
        self.dialog = self._backup_dialog

    def on_back_up(self, _value: str) -> None:
        self.dialog = None
        self.active.back_up(self.visit)

    def on_stop(self, _value: str) -> None:
        if self.active.transfer:
            self.active.transfer.stop()

    def on_save_file(self, _value: str) -> None:
        if self.active.file:
            self.save_file(self.active.file)

    def on_close_report(self, _value: str) -> None:
        self.active.transfer = self.active.file = None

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
        listing, name = self.listing, self.settings.current.name
        narrowed = listing.filter != GameFilter()
        if not (listing.rows or narrowed or listing.searching):
            return empty_state(
                "i-library-big",
                _("No games yet"),
                _("Every game that you play is kept here. You can also import PDN files."),
                link(_("Play"), "#/", kind="primary"),
            )
        categories = {
            "all": _("All"),
            "played": _("Played"),
            "imported": _("Imported"),
            "analysed": _("Analysed"),
        }
        label = _("Player, event, opening, date or result")
        search = h(
            "input",
            type="search",
            id="search",
            value=self._first_search,
            placeholder=label,
            aria_label=label,
            maxlength=LONGEST_SEARCH,
            data_input="search",
        )
        return (
            search,
            choices(_("Show"), "category", categories, listing.filter.category),
            self._form.view(listing.filter, self.collections.values, exploring=False),
            bool(listing.players)
            and h("div.row", [player_link(*each) for each in listing.players]),
            h("p.hint", self._list_state(), id="found", role="status"),
            h(
                "ul.games",
                [game_item(row, name) for row in listing.rows],
                id="games",
                aria_busy=listing.searching or self._deleting,
            ),
            listing.has_more and button(_("Show more"), "more"),
            bool(listing.rows) and self._bulk_actions(),
        )

    def _list_state(self) -> str:
        listing = self.listing
        if listing.searching:
            return words.indexing(listing.catalogue.progress) or _("Searching…")
        if not listing.rows:
            return _("No game matches.")
        return words.games(listing.count) if listing.count else ""

    def _bulk_actions(self) -> Html:
        off = self.active.busy or self.listing.searching or self._deleting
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
        if not (count := self.listing.last_deleted):
            return None
        text = ngettext("{count} game deleted", "{count} games deleted", count).format(count=count)
        return h("div.undo", h("span", text), button(_("Bring back"), "undo", kind="primary"))

    async def _arrived(self, files: Files) -> None:
        visit, restoring = self.visit, self.dialog == self._backup_dialog
        self.dialog, self._typed = None, None
        if restoring:
            self.active.start(Restore(visit.store, files[0]))
        else:
            await self.active.take(visit, files)
        window.scrollTo(0, 0)

    def _refused(self, cause: str) -> None:
        self.dialog = lambda: dialog(_("The file was not opened"), h("p", cause))

    async def _mend(self) -> None:
        if await self.visit.maintenance.check():
            self._reload()

    def _games_changed(self, _ids: set[str]) -> None:
        if not (self.active.busy or self._deleting):
            self._reload()

    def _reload(self) -> None:
        self._outdated = True
        if not self._reloading:
            self._reloading = True
            self.page.run(self._catch_up())

    async def _catch_up(self) -> None:
        while self._outdated:
            self._outdated = False
            await self.listing.load()
            self.page.refresh()
            await self.listing.count_results()
        self._reloading = False
