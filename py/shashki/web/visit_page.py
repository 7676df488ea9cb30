"""The page and its entry in the browser's history, as one visit may use them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from js import history, location

from shashki.store.records.settings import LiveSettings
from shashki.web.platform import sounds
from shashki.web.platform.listeners import js_object
from shashki.web.ui.screen import DialogView


def _entry_state() -> tuple[str, bool]:
    """The memo and whether the board is flipped."""
    state = history.state
    return getattr(state, "memo", ""), getattr(state, "flipped", False)


class VisitPage:
    """The `Page` that a screen is given."""

    def __init__(
        self,
        refresh: Callable[[], None],
        board_first: Callable[[Callable[[], None]], None],
        announce: Callable[[str], None],
        run: Callable[[Awaitable[object]], None],
        reopen: Callable[[], None],
        settings: LiveSettings,
    ) -> None:
        self._refresh, self._announce, self._run, self._reopen = refresh, announce, run, reopen
        self._board_first, self._settings = board_first, settings
        self.address: str = location.hash
        self.memo, self._flipped = _entry_state()
        self.dialog: DialogView | None = None
        self.left = self.visible = False

    @property
    def flipped(self) -> bool:
        return self._flipped

    @flipped.setter
    def flipped(self, flipped: bool) -> None:
        if flipped != self._flipped:
            self._flipped = flipped
            self.remember(self.memo)

    @property
    def overtaken(self) -> bool:
        """Two games can stand at one address, and Back between those fires no hashchange."""
        return (
            bool(history.state) and location.hash == self.address and _entry_state()[0] != self.memo
        )

    def refresh(self) -> None:
        self._refresh()

    def board_first(self, change: Callable[[], None]) -> None:
        self._board_first(change)

    def go(self, address: str) -> None:
        if self.left:
            return
        if address == location.hash:
            self._reopen()
        else:
            location.hash = address

    def remember(self, memo: str, address: str | None = None) -> None:
        # The address changes a moment before the shell hears of it.
        if not self.left and location.hash == self.address:
            state = js_object(memo=memo, flipped=self._flipped)
            history.replaceState(state, "", address or location.href)
            self.address, self.memo = location.hash, memo

    def tell(self, text: str) -> None:
        if not self.left:
            self._announce(text)

    def announce(self, text: str) -> None:
        self._announce(text)

    def sound(self, sound: sounds.Sound) -> None:
        if self._settings.current.sound:
            sounds.play(sound)

    def run(self, work: Awaitable[object]) -> None:
        self._run(work)
