"""Leaving a set that has been deleted, and bringing back a set or a result."""

from __future__ import annotations

from shashki.app.routes import AppRoute
from shashki.app.sets.editing import Deleted, SetEditor
from shashki.store.core.store import Store
from shashki.web.screens.sets import words
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit

#: What this tab has just deleted, for the screen that opens next.
just_deleted: dict[Store, Deleted] = {}


class SetWatch(Panel):
    """Leads from any screen of a set to the list, once the set is gone."""

    def __init__(self, visit: Visit, editor: SetEditor) -> None:
        super().__init__(visit)
        self._editor, self._left = editor, False

    def drawn(self) -> None:
        if self._editor.is_deleted and not (self._left or self.visit.store in just_deleted):
            self._left = True
            self.page.tell(_("The set that was open here has been deleted."))
            self.page.go(AppRoute.SETS.address())


class UndoPanel(Panel):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        last = just_deleted.pop(visit.store, None)
        self.deleted = [last] if last else []

    def view(self) -> Child:
        if not self.deleted:
            return None
        if task_set := self.deleted[-1].task_set:
            text, name = _("Deleted: {name}"), words.set_title(task_set)
        else:
            text, name = _("Result removed: {name}"), self.deleted[-1].results[0].name or "?"
        undo = button(_("Bring back"), self._undo, image="i-undo-2")
        return h("div.row", h("span", text.format(name=name)), undo, id="undo", role="status")

    def _undo(self) -> None:
        if self.deleted:
            self.deleted.pop().bring_back(self.visit.store)
