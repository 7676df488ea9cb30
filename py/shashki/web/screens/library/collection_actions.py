"""The part of the Games screen that lists the collections, and renames, exports or removes one."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import replace
from functools import partial

from shashki.app.library.listing import Listing
from shashki.app.library.removal import Removal
from shashki.store.catalogue.queries import collection_sizes
from shashki.store.catalogue.selection import GameFilter
from shashki.store.records.game_collections import COLLECTIONS, LONGEST_TITLE, GameCollection
from shashki.web.platform import first_paint
from shashki.web.screens.library import words
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.saving import SavingScreen
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, confirmation, dialog, field, icon_button


class CollectionActions(SavingScreen):
    def __init__(self, visit: Visit, listing: Listing) -> None:
        super().__init__(visit)
        self.listing, self.active = listing, active_transfer(visit)
        self.collections = visit.store[COLLECTIONS]
        self._sizes: Counter[str] | None = None

    def on_ask_collections(self, _value: str = "") -> None:
        self.dialog, self._sizes = self._all_collections, None
        self.page.run(self._count())

    def on_export_collection(self, name: str) -> None:
        self.dialog, ids = None, partial(self.listing.matches, GameFilter(collection=name))
        self.active.export(self.visit, ids, self._title(name))

    def on_ask_rename(self, name: str) -> None:
        box = h(
            "input", name="title", value=self._title(name), maxlength=LONGEST_TITLE, required=True
        )
        form = h(
            "form.stack",
            field(_("Name"), box),
            h("input", type="hidden", name="id", value=name),
            h("button.button.primary", _("Rename")),
            data_submit="rename",
        )
        self.dialog = lambda: dialog(_("Rename the collection"), form)

    def on_rename(self, form: str) -> None:
        fields = json.loads(form)
        if collection := self.collections.values.get(fields["id"]):
            self.collections.update(
                fields["id"], replace(collection, title=fields["title"].strip())
            )
        self.on_ask_collections()

    def on_ask_remove(self, name: str) -> None:
        question = _("Delete “{title}”?").format(title=self._title(name))
        detail = _(
            "Its games are deleted with your notes on them, except those that are also in another"
            " collection. This cannot be undone."
        )
        yes = button(_("Delete"), "remove", name, kind="primary")
        self.dialog = lambda: confirmation(question, detail, yes)

    def on_remove(self, name: str) -> None:
        self.dialog = None
        if not self.active.busy:
            first_paint.forget()
            ids = self.listing.matches(GameFilter(collection=name))
            self.active.start(Removal(self.visit.store, ids, name))

    async def _count(self) -> None:
        await self.listing.catalogue.catch_up()
        self._sizes = collection_sizes(self.listing.catalogue)

    def _title(self, name: str) -> str:
        collection = self.collections.values.get(name)
        return words.collection_title(collection) if collection else ""

    def _all_collections(self) -> Html:
        newest = sorted(self.collections.values.items(), key=lambda each: -each[1].created)
        rows = h("ul.collections", [self._collection(*each) for each in newest])
        return dialog(_("Collections"), h("p.hint", _("Each import is a collection.")), rows)

    def _collection(self, name: str, collection: GameCollection) -> Html:
        size = "…" if self._sizes is None else words.games(self._sizes[name])
        stopped = _("The import stopped at {percent}%. Choose the same file again to go on.")
        unfinished = collection.progress < 1 and not self.active.busy
        off = self.active.busy
        return h(
            "li",
            h(
                "button.card-text",
                h("strong", h("bdi", words.collection_title(collection))),
                h("span", size),
                unfinished and h("span", stopped.format(percent=int(100 * collection.progress))),
                data_action="open_collection",
                data_value=name,
            ),
            icon_button(_("Rename"), "i-pencil", "ask_rename", name),
            icon_button(_("Export"), "i-download", "export_collection", name, disabled=off),
            icon_button(_("Delete"), "i-trash-2", "ask_remove", name, disabled=off),
        )
