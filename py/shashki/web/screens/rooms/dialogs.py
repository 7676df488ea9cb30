"""The dialogs of a room."""

from __future__ import annotations

from shashki.app.rooms.session import Session
from shashki.room.acts import Act, Phrase, Role, Verb, Wish
from shashki.room.reading import Receipt
from shashki.web.screens.rooms import panels, sentences
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import button, confirmation, dialog


def more(session: Session) -> Html:
    record = session.record
    met = bool(record.friend and record.seated)
    may_ask = record.allows(Act(Verb.ASK, Wish.NEW_ROUND.value))
    connection = record.friend and sentences.state(session.status)[1]
    lost = _("If they have a new phone, or their browser has forgotten this game.")
    direct = _("Joins two devices on one Wi-Fi when there is no internet.")
    repairs = h(
        "div.stack",
        met
        and (
            button(_("New link for my friend"), "ask_new_link", image="i-link"),
            h("p.hint", lost),
        ),
        button(_("Swap codes"), "swap", image="i-arrow-left-right"),
        h("p.hint", direct),
    )
    return dialog(
        _("This room"),
        connection and h("p.hint", connection),
        may_ask and button(_("New game"), "ask_round", image="i-plus"),
        met and button(_("Play on from another device"), "move_seat", image="i-smartphone"),
        button(_("Leave"), "ask_leave", image="i-log-out"),
        h("details", h("summary", _("If your friend cannot get in")), repairs),
    )


def new_round() -> Html:
    return dialog(
        _("Ask for a new game"),
        button(_("Swap colours"), "ask", Wish.SWAPPED_ROUND.value, image="i-arrow-up-down"),
        button(_("Keep the colours"), "ask", Wish.NEW_ROUND.value, image="i-repeat"),
    )


def phrases() -> Html:
    choices = [button(sentences.phrase(phrase), "say", phrase.value) for phrase in Phrase]
    return dialog(_("Say to your friend"), h("div.phrases", choices))


def resign() -> Html:
    yes = button(_("Resign"), "resign", kind="primary")
    return confirmation(_("Resign the game?"), _("The other side wins."), yes, cancel=_("Play on"))


def leave() -> Html:
    detail = _(
        "This stops your play here, and your friend is told."
        " Your games are kept. To go on later, just close the page."
    )
    return confirmation(_("Leave the room?"), detail, button(_("Leave"), "leave", kind="primary"))


def new_link() -> Html:
    detail = _(
        "Do this if your friend has lost the seat. Whoever opens the new link carries on their"
        " game. It is cancelled if your friend plays on."
    )
    yes = button(_("New link"), "new_link", kind="primary")
    return confirmation(_("Offer the seat again?"), detail, yes)


def invitation_code(code: Html) -> Html:
    text = _("Your friend scans this with a phone's camera.")
    return dialog(_("QR code"), h("p", text), code)


def move_seat(route: str, code: Html | None) -> Html:
    text = _(
        "Open this link in your other browser, and play on there. Show it to nobody: it gives your"
        " seat to whoever opens it. It lapses once your friend gets a later move from here."
    )
    copy = button(_("Copy"), "copy_route", route, image="i-copy")
    return dialog(
        _("Play on from another device"),
        h("p", text),
        code,
        panels.link_row(route, "seat-link", _("Link"), copy),
    )


def unusable_link(receipt: Receipt, role: Role, *, claims_seat: bool) -> Html:
    close = button(_("Close"), "close_dialog", kind="primary", autofocus=True)
    copy = button(_("Ask for their copy"), "ask_seat", role.value)
    if receipt is Receipt.GAP:
        title = _("This link skips a move")
        text = _(
            "Ask your friend for the link that they sent before this one, and open that first. Or"
            " ask for their copy of the whole game."
        )
    elif receipt is Receipt.DIFFERENT:
        title = _("This link has a different game")
        text = _("Nothing here has changed. You can ask for their copy, or make a new room.")
    else:
        title = _("This link is not from your friend's seat")
        text = _("Nothing here has changed. Ask your friend for their latest link.")
        if claims_seat:
            text = _("It asks for a seat that is taken. Tell its sender that the room is full.")
    return dialog(title, h("p", text), buttons=(receipt is not Receipt.STRANGER and copy, close))
