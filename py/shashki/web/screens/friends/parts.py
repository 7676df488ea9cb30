"""What Play, a room and a friend's page all show of friends."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shashki.app.friends.book import FriendBook
from shashki.app.rooms.arranged import ArrangedRoom
from shashki.app.routes import AppRoute
from shashki.channel.keys import fingerprint
from shashki.room.acts import Role
from shashki.rules import RUSSIAN
from shashki.store.records.friends import LONGEST_FRIEND_NAME, Finish, Friend
from shashki.web.screens.friends.browser import InTouch
from shashki.web.screens.rooms import sentences
from shashki.web.ui import words
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import card, field, icon


def name_form(name: str, complaint: str, submit: Child, take: Callable[[Fields], object]) -> Html:
    box = h(
        "input",
        id="friend-name",
        name="name",
        value=name,
        maxlength=LONGEST_FRIEND_NAME,
        required=True,
        autocomplete="off",
    )
    return h(
        "form.stack",
        field(_("What do you call this friend?"), box, _("Only you see this name.")),
        complaint and h("p.complaint", complaint, role="alert"),
        submit,
        on_submit=take,
    )


def score(friend: Friend) -> str:
    won, drawn, lost = map(friend.count, (Finish.WON, Finish.DRAWN, Finish.LOST))
    return _("Won: {won} · drawn: {drawn} · lost: {lost}").format(won=won, drawn=drawn, lost=lost)


def trouble(book: FriendBook, who: str) -> str:
    """Why an invitation may not reach this friend."""
    contact, line = book.contact(who), book.post.line(who)
    if not contact:
        return ""
    if line and line.met_newer:
        return _("Your friend has a newer app. Update yours: open Play and press Update.")
    if contact.heard and contact.heard.to not in ("", fingerprint(contact.key.public)):
        return _("Your friend's app does not know this browser. Ask them for a link to reconnect.")
    if line and line.is_cut_off:
        return _("No relay answers, so invitations neither leave nor arrive just now.")
    if contact.heard or not (line and line.is_settled):
        return ""
    if contact.owner:
        return _("Waiting to hear from your friend. Ask them to open Shashki while online.")
    return _(
        "Your friend has not been heard yet. Invitations reach them once they have kept you as a"
        " friend too."
    )


def invitation_state(book: FriendBook, who: str) -> str:
    """How the player's own last invitation stands, unless it has been accepted."""
    contact = book.contact(who)
    if contact and contact.is_declined:
        return _("Your friend has declined your invitation.")
    if not (contact and contact.is_inviting):
        return ""
    if book.is_sent(who):
        return _("Your invitation is sent. Your friend has not answered yet.")
    return _("Your invitation is saved here, not sent yet.")


def _terms(room: ArrangedRoom) -> list[str]:
    """As the guest sees them."""
    terms, variant = room.terms, room.invitation.variant
    clock = terms.clock and _("Clock: {minutes} min + {seconds} s.").format(
        minutes=f"{terms.clock.base / 60:.3g}", seconds=terms.clock.increment
    )
    facts = (
        variant is not RUSSIAN and f"{words.variant(variant)}.",
        _("You play White.") if terms.white is Role.GUEST else _("You play Black."),
        clock,
        sentences.odds(terms.odds, Role.GUEST),
    )
    return [fact for fact in facts if fact]


class FriendsPanel(Panel):
    """Keeps in touch with all friends, or with those that `names` gives."""

    def __init__(
        self, visit: Visit, book: FriendBook, names: Callable[[], Sequence[str]] | None = None
    ) -> None:
        super().__init__(visit)
        self._book, self._names = book, names or (lambda: list(book.friends))
        self.touch = self.add(InTouch(visit, book, self._names))

    @property
    def inviters(self) -> list[str]:
        """The names of those whose invitations wait."""
        friends = self._book.friends
        return [friends[who].name for who in self._names() if self._book.invitation(who)]

    def invitations(self) -> Child:
        waiting = ((who, self._book.invitation(who)) for who in self._names())
        return [self._invitation(who, room) for who, room in waiting if room]

    def cards(self) -> Child:
        friends = sorted(self._book.friends.items(), key=lambda item: item[1].name.casefold())
        cards = [
            card(h("bdi", each.name), score(each), AppRoute.FRIEND.address(who), icon("i-user"))
            for who, each in friends
        ]
        return bool(cards) and h("section.stack", h("h2", _("Friends")), cards, id="friends")

    def _invitation(self, who: str, room: ArrangedRoom) -> Html:
        title = _("{name} invites you to play").format(name=self._book.friends[who].name)
        answers = (
            button(_("Accept"), self._accept, who, kind="primary"),
            button(_("Decline"), self._decline, who),
        )
        about = h("p", " ".join(_terms(room)))
        return h("section.sheet.invitation", h("h2", title), about, h("div.row", answers))

    async def _accept(self, who: str) -> None:
        if address := await self.touch.do(self._book.accept(who)):
            self.page.go(address)

    async def _decline(self, who: str) -> None:
        await self.touch.do(self._book.decline(who))
