"""The status line, the buttons and the dialogs of a room, as functions of its session."""

from __future__ import annotations

from shashki.app.rooms.session import Session
from shashki.app.rooms.status import Status
from shashki.room.state import Act, Request, Role, Verb, Wish
from shashki.store.game import GameRecord
from shashki.web.screens.rooms import sentences
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.widgets import action, button, dialog, icon

_PASSING = (Status.CONNECTING, Status.RECONNECTING)
_WAITING = (Status.WAITING, Status.INVITER_AWAY, Status.FRIEND_AWAY)


def shows_link(session: Session) -> bool:
    """Whether the inviter has a link out that nobody has used yet."""
    record = session.record
    return record.role is Role.INVITER and bool(not record.friend or record.invitation.ticket)


def path_badge(session: Session) -> Child:
    """How the friend is connected, to stand beside their name."""
    if not session.connected:
        return None
    image = "i-zap" if session.status is Status.DIRECT else "i-radio-tower"
    return h("span.path", icon(image), sentences.state(session.status)[0])


def storage_warning(session: Session) -> Child:
    advice = _("Play cannot go on until it does. Free some space, then try again.")
    return session.unsaved and status(_("This device could not save the game"), advice, tone="bad")


def question(request: Request) -> Html:
    answers = (
        button(_("Accept"), "accept", request.number, kind="primary"),
        button(_("Decline"), "decline", request.number),
    )
    return h(
        "div.message.warning",
        h("strong", sentences.friend_asks(request.wish)),
        h("div.row", answers),
    )


def room_status(session: Session, saved: GameRecord, link: str, config_fault: str) -> Child:
    if session.connected:
        return storage_warning(session), _game_status(session, saved)
    return storage_warning(session), _connection_status(session, saved, link, config_fault)


def _connection_status(session: Session, saved: GameRecord, link: str, config_fault: str) -> Child:
    state = session.status
    if shows_link(session) and state in (*_WAITING, *_PASSING):
        state = Status.WAITING
    headline, step = sentences.state(state)
    if state is Status.NO_RELAY and config_fault:
        step = _("The site's config.json has a fault: {part}.").format(part=config_fault)
    tone = "busy" if state in (*_WAITING, *_PASSING) else "warning"
    box = h("input", id="invitation", value=link, readonly=True, aria_label=_("Invitation link"))
    result = result_status(saved.ending, saved.game, saved.player) if saved.ending else None
    return result, status(headline, step, tone=tone), shows_link(session) and box


def _game_status(session: Session, saved: GameRecord) -> Child:
    record = session.record
    state, request = record.state, record.state.request
    notes: list[Child] = []
    if session.crossed:
        notes.append(_("Your friend was a moment quicker, so that did not count."))
    if request:
        notes.append(sentences.asked(request.wish))
    if state.declined and state.declined.by is record.role:
        notes.append(sentences.declined(state.declined.wish))
    if result := saved.ending:
        tone = "good" if result.winner is saved.player else ""
        ending = words.ending(result, saved.game)
        return status(words.headline(result, saved.player), ending, *notes, tone=tone)
    if state.granted:
        notes.append(sentences.granted(state.granted.wish))
    if state.round.before_last_move_of(record.role) < 0:
        notes.append(
            _("You play White.") if state.round.white is record.role else _("You play Black.")
        )
    notes.append(words.countdown(saved.game))
    if not state.round.is_turn_of(record.role):
        return status(_("Your friend's move"), *notes)
    must_capture = bool(saved.game.position.legal_moves[0].captured)
    return status(_("Your move"), must_capture and _("You must capture."), *notes)


def room_actions(session: Session, *, can_share: bool, sending: bool) -> Child:
    record, state = session.record, session.status

    def play(label: str, name: str, image: str, act: Act, *, primary: bool = False) -> Html:
        possible = session.can_act and not sending and record.state.allows(record.role, act)
        return action(label, name, image, act.detail, primary=primary, enabled=possible)

    swap = action(_("Swap codes"), "swap", "i-arrow-left-right")
    leave = action(_("Leave"), "ask_leave", "i-log-out")
    if shows_link(session) and not session.connected:
        return (
            can_share and action(_("Share"), "share", "i-share-2", primary=True),
            action(_("Copy"), "copy_link", "i-copy", primary=not can_share),
            action(_("QR code"), "show_qr", "i-qr-code"),
            action(_("More"), "show_more", "i-ellipsis") if state is not Status.NO_RELAY else swap,
        )
    if not session.connected and state not in _PASSING:
        inviter = record.role is Role.INVITER
        return inviter and action(_("New link"), "ask_new_link", "i-link"), swap, leave
    new_round = Act(Verb.ASK, Wish.NEW_ROUND.value)
    if record.state.round.over:
        return play(_("New round"), "ask_round", "i-plus", new_round, primary=True), leave
    return (
        play(_("Take back"), "ask", "i-undo-2", Act(Verb.ASK, Wish.TAKE_BACK.value)),
        play(_("Draw"), "ask", "i-handshake", Act(Verb.ASK, Wish.DRAW.value)),
        play(_("Resign"), "ask_resign", "i-flag", Act(Verb.RESIGN)),
        play(_("New round"), "ask_round", "i-plus", new_round),
    )


def more_dialog(session: Session) -> Html:
    return dialog(
        _("This room"),
        button(_("Swap codes"), "swap", image="i-arrow-left-right"),
        bool(session.record.invitation.ticket)
        and button(_("Cancel the new link"), "cancel_link", image="i-unlink"),
        button(_("Leave"), "ask_leave", image="i-log-out"),
    )


def round_dialog() -> Html:
    return dialog(
        _("Ask for a new round"),
        button(_("Swap colours"), "ask", Wish.SWAPPED_ROUND.value, image="i-arrow-up-down"),
        button(_("Keep the colours"), "ask", Wish.NEW_ROUND.value, image="i-repeat"),
    )
