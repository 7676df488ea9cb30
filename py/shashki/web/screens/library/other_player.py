"""A backup that may be another player's: asking whose it is, and restoring it for them."""

from __future__ import annotations

from js import shashki

from shashki.app.device.profiles import MOST_PROFILES, storage_name
from shashki.app.library.backups import Restore
from shashki.store.core.backend import StorageError
from shashki.store.core.store import Store
from shashki.store.records.settings import LONGEST_NAME
from shashki.typed_text import clean_line
from shashki.web.platform.profiles import device_profiles
from shashki.web.platform.storage import BrowserLocalStorage, IndexedBackend
from shashki.web.screens.library.active_transfer import active_transfer
from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field


class OtherPlayerPanel(Panel):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._active, self._profiles = active_transfer(visit), device_profiles()

    def question(self) -> Child:
        if not (asking := self._asking):
            return None
        name, names = asking.stranger or "", self._profiles.names()
        title = _("This backup is of the player “{name}”").format(name=name)
        text = _(
            "Restoring it here would mix its games, rating and homework with yours, and that cannot"
            " be undone."
        )
        others = [
            button(_("Restore for {name}").format(name=other), self._restore_for, profile)
            for profile, other in names.items()
            if other and profile != shashki.profile and name.casefold() in ("", other.casefold())
        ]
        is_new = not (name and others) and len(names) < MOST_PROFILES
        return h(
            "section.sheet.report",
            h(
                "div.report-head",
                h("h2", title if name else _("Whose backup is this?"), role="alert"),
                icon_button(_("Close"), "i-x", self._active.clear),
            ),
            h("p", text),
            is_new and self._new_player(name),
            h("div.row", others, button(_("It is mine: restore it here"), self._restore_here)),
            id="whose-backup",
        )

    def outcome(self) -> Child:
        """The way to the player for whom the last backup was restored."""
        names, profile = self._profiles.names(), self._active.profile
        if profile is None or profile not in names or self._active.busy:
            return None
        label = _("Switch to this player: {name}").format(name=names[profile])
        return h("div.row", button(label, self._switch, profile, kind="primary", image="i-play"))

    @property
    def _asking(self) -> Restore | None:
        work = self._active.transfer
        return work if isinstance(work, Restore) and work.stranger is not None else None

    def _new_player(self, name: str) -> Html:
        entry = h(
            "input", name="name", value=name, required=True, maxlength=LONGEST_NAME, id="new-player"
        )
        return h(
            "form.stack",
            field(_("New player's name"), entry),
            h("div.row", h("button.button.primary", _("Add a player and restore"))),
            on_submit=self._add,
        )

    def _add(self, fields: Fields) -> None:
        name = clean_line(fields["name"], LONGEST_NAME)
        if name.casefold() in ("", *map(str.casefold, self._profiles.names().values())):
            self.page.tell(_("Choose a name that no other player has."))
        elif self._asking:
            try:
                self._restore_for(self._profiles.add(name, self.settings.current))
            except StorageError as error:
                self.visit.store.failed(error)

    def _restore_here(self) -> None:
        if asking := self._asking:
            self._active.start(Restore(self.visit.store, asking.file))

    def _restore_for(self, profile: str) -> None:
        if asking := self._asking:
            name = storage_name(profile)
            store = Store(IndexedBackend(name), BrowserLocalStorage(name), self.visit.store.report)
            self._active.start(Restore(store, asking.file))
            self._active.profile = profile

    async def _switch(self, profile: str) -> None:
        await self.visit.store.settled()
        shashki.switchProfile(profile)
