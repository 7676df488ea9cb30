"""The tab's friends, and the panel through which a screen keeps in touch with some of them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from typing import TypeVar

from js import window

from shashki.app.friends.book import FriendBook, NameTakenError
from shashki.app.rooms.tab_rooms import TabRooms
from shashki.app.routes import AppRoute
from shashki.channel.exchange import Relays
from shashki.store.core.backend import StorageError
from shashki.web.platform.channel_crypto import channel_services
from shashki.web.platform.listeners import Listeners
from shashki.web.screens.rooms.attention import notify
from shashki.web.screens.rooms.browser import tab_rooms
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit

_T = TypeVar("_T")


async def friend_book(visit: Visit) -> FriendBook | None:
    """The same for every screen of the tab. None in a browser that cannot keep a seat."""
    if not (rooms := await tab_rooms(visit)):
        return None
    await (book := _friend_book(rooms)).load()
    return book


@cache
def _friend_book(rooms: TabRooms) -> FriendBook:
    async def connect() -> Relays:
        return (await channel_services())[0]

    def invited(who: str) -> None:
        if friend := book.friends.get(who):
            notify(friend.name, _("Invites you to play"), AppRoute.FRIEND.address(who))

    book = FriendBook(rooms, connect)
    book.invited = invited
    Listeners().on(window, "online", lambda _event: book.post.reconnect())
    return book


class InTouch(Panel):
    """Exchanges the mail of the friends that `names` gives, and redraws as that goes on."""

    def __init__(self, visit: Visit, book: FriendBook, names: Callable[[], Sequence[str]]) -> None:
        super().__init__(visit)
        self._book, self._names = book, names
        self._attended: Sequence[str] = ()
        self._shown: object = None
        self._was_hidden = False
        #: Why the last name was refused.
        self.complaint = ""

    async def do(self, action: Awaitable[_T]) -> _T | None:
        """One of the book's actions, with its faults told to the player."""
        self.complaint = ""
        try:
            return await action
        except NameTakenError as error:
            taken = _("You have a friend of this name already. Choose another name.")
            self.complaint = taken if str(error) else _("Type a name.")
        except StorageError as error:
            self.visit.store.failed(error)
        return None

    def drawn(self) -> None:
        if set(self._names()) != set(self._attended):
            self._attend()

    def visibility_changed(self) -> None:
        if self.page.visible and self._was_hidden and self._attended:
            self._attend()
            self._book.post.reconnect()
        self._was_hidden = not self.page.visible

    def close(self) -> None:
        if self._book.post.stepped == self._stepped:
            self._book.post.stepped = lambda: None

    def _attend(self) -> None:
        page, post, self._attended = self.page, self._book.post, self._names()
        post.stepped = self._stepped
        post.attend(self._attended, lambda: not page.left)

    def _stepped(self) -> None:
        book = self._book
        lines = [(who, book.post.line(who)) for who in self._attended]
        shown = [
            (book.contact(who), book.is_sent(who), line and (line.is_cut_off, line.met_newer))
            for who, line in lines
        ]
        if shown != self._shown:
            self._shown = shown
            self.page.refresh()
