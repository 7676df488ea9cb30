"""The status line, the seats and the buttons of a room, as functions of its session."""

from __future__ import annotations

from shashki.app.rooms.session import Session
from shashki.app.rooms.sharing import Sharing
from shashki.app.rooms.status import Status
from shashki.room.acts import Act, Role, Verb, Wish
from shashki.room.admission import check_number
from shashki.room.letter import tag
from shashki.room.record import Delivery, Petition, RoomRecord
from shashki.room.state import Request
from shashki.store.records.games.record import GameRecord
from shashki.store.records.settings import LONGEST_NAME
from shashki.web.platform import bundles
from shashki.web.screens.rooms import sentences
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.layout import status
from shashki.web.ui.widgets import action, button, icon, link

_BADGES = {
    Status.DIRECT: "i-zap",
    Status.RELAYED: "i-radio-tower",
    Status.CONNECTING: "i-ellipsis",
    Status.FRIEND_AWAY: "i-moon",
    Status.NO_RELAY: "i-wifi-off",
}
_TROUBLES = (Status.FRIEND_TOO_OLD, Status.FRIEND_TOO_NEW, Status.DISPUTED, Status.FRIEND_LEFT)


def beside(session: Session, role: Role, typed_name: str | None) -> Child:
    """What a player last said; else whether the friend is there, or a field for one's name."""
    record, state = session.record, session.status
    said = record.state.said.get(role)
    bubble = h("span.said", said and sentences.phrase(said[0]), aria_live="polite")
    if role is record.role:
        return bubble if said or typed_name is None else _name_field(typed_name)
    if state not in _BADGES:
        return bubble
    label = h("span.unseen" if said else "span", sentences.state(state)[0])
    return bubble, h(f"span.path{'.online' * session.connected}", icon(_BADGES[state]), label)


def _name_field(typed: str) -> Html:
    label = _("What is your name?")
    entry = h(
        "input",
        id="own-name",
        name="name",
        placeholder=label,
        aria_label=label,
        maxlength=LONGEST_NAME,
        autocomplete="nickname",
        enterkeyhint="done",
        value=typed,
        data_input="name_typed",
        data_change="name",
    )
    return h("form.own-name", entry, data_submit="name_form")


def storage_warning(session: Session) -> Child:
    advice = _("Play cannot go on until it does. Free some space, then try again.")
    return session.unsaved and status(_("This device could not save the game"), advice, tone="bad")


def question(request: Request, *, my_move: bool) -> Html:
    answers = (
        button(_("Accept"), "accept", request.number, kind="primary"),
        button(_("Decline"), "decline", request.number),
    )
    return h(
        "div.message.warning",
        h("strong", sentences.friend_asks(request.wish)),
        my_move and h("p", _("Your move")),
        h("div.row", answers),
    )


def seat_question(petition: Petition, *, friend_here: bool) -> Html:
    number = _("Agree only if your friend's screen shows the number {number}.")
    answers = (
        button(_("Give the seat"), "give_seat", tag(petition.key), kind="primary"),
        button(_("Decline"), "keep_seat", tag(petition.key)),
    )
    return h(
        "div.message.warning",
        h("strong", _("Somebody asks for your friend's seat")),
        petition.name and h("p", _("They give the name {name}.").format(name=petition.name)),
        friend_here and h("p", _("Your friend is in the room now, so it may be somebody else.")),
        h("p", number.format(number=check_number(petition.key))),
        h("div.row", answers),
    )


def link_row(route: str, field_id: str, label: str, *buttons: Child) -> Html:
    box = h("input", id=field_id, value=bundles.absolute(route), readonly=True, aria_label=label)
    return h("div.copyable", box, buttons)


def move_link(record: RoomRecord, sharing: Sharing) -> Child:
    label = _("Send my move") if record.moved_last else _("Send as a link")
    needed = record.delivery is Delivery.SAVED
    send = button(label, "send_move", kind="primary" * needed, image="i-send")
    return bool(sharing.move) and link_row(sharing.move, "move-link", label, send)


def result(saved: GameRecord, *notes: Child) -> Html | None:
    if not (ending := saved.ending):
        return None
    tone = "good" if ending.winner is saved.player else ""
    headline = words.headline(ending, saved.player)
    return status(headline, words.ending(ending, saved.game), *notes, tone=tone)


def room_status(session: Session, saved: GameRecord, sharing: Sharing, config_fault: str) -> Child:
    record, state = session.record, session.status
    fault = config_fault and _("The site's config.json has a fault: {part}.").format(
        part=config_fault
    )
    carry = move_link(record, sharing)
    if state in _TROUBLES:
        return result(saved), status(*sentences.state(state), tone="warning"), carry
    if not record.friend:
        headline, step = sentences.state(Status.WAITING)
        if record.my_move:
            step = _("Send this link. You can make your first move now or later.")
        elif sharing.move and record.delivery is Delivery.SAVED:
            step = _("Your move is saved here, and is in this link. Send it.")
        box = link_row(sharing.invitation, "invitation", _("Invitation link"))
        # The same link, under the name by which scripts know it.
        again = sharing.move and h("div.unseen", link_row(sharing.move, "move-link", headline))
        return status(headline, step, fault, tone="busy"), box, again
    return _game_status(session, saved, fault, waits=bool(sharing.move)), carry, _offer(sharing)


def _offer(sharing: Sharing) -> Child:
    if not sharing.invitation:
        return None
    steps = (
        button(_("Send"), "send_invitation", kind="primary"),
        button(_("Cancel"), "cancel_link"),
    )
    return h(
        "div.message.warning",
        h("strong", _("A new link is open")),
        h("p", _("Whoever opens it takes your friend's seat.")),
        link_row(sharing.invitation, "invitation", _("New link"), steps),
    )


def _game_status(session: Session, saved: GameRecord, fault: str, *, waits: bool) -> Child:
    record = session.record
    state, request, played = record.state, record.state.request, record.state.round
    notes: list[Child] = [fault]
    if record.overtaken:
        notes.append(_("Your friend was a moment quicker, so that did not count."))
    if state.declined and state.declined.by is record.role:
        notes.append(sentences.declined(state.declined.wish))
    if request:
        notes.append(sentences.asked(request.wish))
    if state.granted and not saved.ending:
        notes.append(sentences.granted(state.granted.wish))
    if not saved.ending and played.before_last_move_of(record.role) < 0:
        notes.append(_("You play White.") if played.white is record.role else _("You play Black."))
        notes.append(_odds(record))
    last_verb = record.last_act and record.last_act[1].verb
    arrived = record.delivery is Delivery.RECEIVED and not record.answered
    if last_verb and (waits or (arrived and last_verb is not Verb.BACK)):
        notes.append(sentences.delivery(record.delivery, move=record.moved_last))
    elif record.claim and record.my_move:
        notes.append(_("You need not wait for your friend to come."))
    elif record.claim and session.status is Status.NO_RELAY:
        notes.append(_("Ask your friend to move, and to send the move as a link."))
    elif not (record.my_move or session.connected or saved.ending):
        notes.append(_("You can close this page and come back later."))
    if saved.ending:
        return result(saved, *notes)
    if played.timed and not session.connected:
        notes.append(_("The clocks wait until you are both here."))
    notes.append(words.countdown(saved.game) or words.aim(saved.game.variant))
    if not record.my_move:
        return status(_("Your friend's move"), *notes)
    must_capture = bool(saved.game.position.legal_moves[0].captured)
    return status(_("Your move"), must_capture and _("You must capture."), *notes)


def _odds(record: RoomRecord) -> str:
    odds = record.state.terms.odds if record.state.terms else 0
    giver = _("You") if (odds > 0) == (record.role is Role.GUEST) else _("Friend")
    text = ngettext("{side}: {count} man fewer", "{side}: {count} men fewer", abs(odds))
    return text.format(side=giver, count=abs(odds)) if odds else ""


def room_actions(session: Session, *, can_share: bool) -> Child:
    record, state = session.record, session.status

    def play(label: str, name: str, image: str, act: Act, *, primary: bool = False) -> Html:
        return action(label, name, image, act.detail, primary=primary, enabled=record.allows(act))

    more = action(_("More"), "show_more", "i-ellipsis")
    new_room = link(_("Make a new room"), "#/play/friend", kind="stacked.primary", image="i-plus")
    if state is Status.FRIEND_LEFT:
        return new_room, action(_("Leave"), "ask_leave", "i-log-out"), more
    if state is Status.DISPUTED:
        return (
            new_room,
            action(_("Ask for their copy"), "ask_seat", "i-armchair", record.role.value),
            more,
        )
    if not record.friend:
        return (
            can_share and action(_("Share"), "send_invitation", "i-share-2", primary=True),
            action(_("Copy"), "copy_link", "i-copy", primary=not can_share),
            action(_("QR code"), "show_qr", "i-qr-code"),
            action(_("Swap codes"), "swap", "i-arrow-left-right")
            if state is Status.NO_RELAY
            else None,
            more,
        )
    say = play(_("Say"), "show_phrases", "i-message-circle", Act(Verb.SAY, "hello"))
    asked = record.state.request
    withdraw = (
        action(_("Withdraw"), "withdraw", "i-x", str(asked.number))
        if asked and asked.by is record.role
        else None
    )

    def ask(label: str, image: str, wish: Wish) -> Html:
        if withdraw and asked and asked.wish is wish:
            return withdraw
        return play(label, "ask", image, Act(Verb.ASK, wish.value))

    if record.state.round.over:
        new_round = Act(Verb.ASK, Wish.NEW_ROUND.value)
        again = withdraw or play(_("New game"), "ask_round", "i-plus", new_round, primary=True)
        return again, say, more
    return (
        ask(_("Take back"), "i-undo-2", Wish.TAKE_BACK),
        ask(_("Draw"), "i-handshake", Wish.DRAW),
        play(_("Resign"), "ask_resign", "i-flag", Act(Verb.RESIGN)),
        say,
        more,
    )
