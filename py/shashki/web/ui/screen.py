"""What a screen is, and what it is given."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from shashki.app.jobs.client import WorkerClient
from shashki.store.core.store import Store
from shashki.store.maintenance import Maintenance
from shashki.store.records.settings import LiveSettings
from shashki.web.ui.html import Html


class Page(Protocol):
    """What one visit may do. Once the player has left, only `run` and `announce` still work."""

    #: Whether the player has turned the board round. It outlasts a reload.
    flipped: bool

    def refresh(self) -> None:
        """Draw the screen again before the next paint. It is done for you after every action."""

    def board_first(self, change: Callable[[], None]) -> None:
        """Make a change that draws the board itself. The rest is drawn after the next paint."""

    def go(self, address: str) -> None:
        """Open another route, such as `#/analysis?fen=…`."""

    def remember(self, memo: str, address: str | None = None) -> None:
        """Keep `memo` for a reload or a return to this page, and quietly change the address."""

    def tell(self, text: str) -> None:
        """Show a short message for a few seconds."""

    def announce(self, text: str) -> None:
        """As `tell`, wherever the player has gone since."""

    def run(self, work: Awaitable[object]) -> None:
        """Do something in the background, and refresh when it is done."""


@dataclass(frozen=True)
class Visit:
    """One opening of a route."""

    page: Page
    #: The route without its query, such as `/play/local`.
    path: str
    query: Mapping[str, str]
    #: What `Page.remember` kept, when this is a reload or a return.
    memo: str
    settings: LiveSettings
    store: Store
    maintenance: Maintenance
    worker: WorkerClient


class Screen:
    """A route's module has `async def open_screen(visit: Visit) -> Screen`.

    A control with `data-action`, `data-change`, `data-input` or `data-submit` calls the method
    `on_<that name>(value)`, which may be a coroutine; that starts only after the next drawing,
    so what a control shows must be set by a plain method. A form's value is its fields as JSON.
    """

    def __init__(self, visit: Visit) -> None:
        self.visit, self.page, self.settings = visit, visit.page, visit.settings
        #: Draws the open dialog, or gives None once its question no longer stands.
        self.dialog: Callable[[], Html | None] | None = None

    def title(self) -> str:
        raise NotImplementedError

    def view(self) -> Html:
        raise NotImplementedError

    @property
    def in_game(self) -> bool:
        """Whether a game is under way, in which case no update is offered."""
        return False

    def acting(self, _name: str) -> None:
        """Called before each of the player's actions, with its name."""

    def drawn(self) -> None:
        """Called after the page has been brought in line with `view`."""

    def seen(self, *, visible: bool) -> None:
        """Called when the screen opens, and when its tab is hidden or shown."""

    def key(self, _name: str) -> bool:
        """Act on a key pressed outside any field, and say whether it was used."""
        return False

    def close(self) -> None:
        """Stop all that the screen started."""

    def on_close_dialog(self, _value: str = "") -> None:
        self.dialog = None
