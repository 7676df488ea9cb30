"""Tables, printing and deletion, as classes and tournaments both have them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from js import window

from shashki.app.routes import AppRoute
from shashki.store.core.store import Store
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit

#: What this tab has just deleted, by its name, and what brings it back.
just_removed: dict[Store, tuple[str, Callable[[], None]]] = {}


def ledger(label: str, heads: Child, rows: Iterable[Html], kind: str = "") -> Html:
    """A table that scrolls sideways by itself."""
    table = h("table", h("thead", h("tr", heads)), h("tbody", rows))
    return h(f"div.ledger.{kind}", table, tabindex=0, role="group", aria_label=label)


def column(*label: Child, kind: str = "", title: str | None = None) -> Html:
    return h(f"th.{kind}", label, scope="col", title=title)


def print_button() -> Html:
    return button(_("Print"), _print, kind="primary", image="i-printer")


def _print() -> None:
    window.print()


class RemovalNotice(Panel):
    """Offers to bring back what the screen before has deleted."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._removed = just_removed.pop(visit.store, None)

    def view(self) -> Child:
        if not self._removed:
            return None
        text = _("Deleted: {name}").format(name=self._removed[0])
        undo = button(_("Bring back"), self._undo, image="i-undo-2")
        return h("div.row", h("span", text), undo, role="status")

    def _undo(self) -> None:
        if self._removed:
            self._removed[1]()
        self._removed = None


class DeletionWatch(Panel):
    """Leads to the list, once what the screen shows has been deleted elsewhere."""

    def __init__(self, visit: Visit, is_gone: Callable[[], bool], listing: AppRoute) -> None:
        super().__init__(visit)
        self._is_gone, self._listing, self._left = is_gone, listing, False

    def drawn(self) -> None:
        if self._is_gone() and not (self._left or self.visit.store in just_removed):
            self._left = True
            self.page.tell(_("What was open here has been deleted."))
            self.page.go(self._listing.address())
