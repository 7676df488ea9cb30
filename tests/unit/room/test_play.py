"""Two honest players: moves, requests, and acts that cross on the way."""

import pytest

from shashki.app.rooms.status import Status
from shashki.notation import parse_fen
from shashki.room import state as state_module
from shashki.room.acts import Act, Phrase, RequestKind, Role, Verb
from shashki.room.record import Delivery
from shashki.room.terms import Terms
from shashki.rules import INTERNATIONAL, Color, Draws, Reason
from tools.rooms.games import first_game

RESIGN = Act(Verb.RESIGN)


def move(text):
    return Act(Verb.MOVE, text)


def test_inviter_has_white_and_each_learns_the_others_name(room):
    assert room.state.round.color(Role.INVITER) is Color.WHITE
    room.name(inviter="inviter", guest="guest")
    room.play("c3-d4", "f6-e5", "d4:f6")
    assert room.moves == ["c3-d4", "f6-e5", "d4:f6"]
    assert (room.inviter.record.friend_name, room.guest.record.friend_name) == ("guest", "inviter")


def test_invitation_sets_variant_and_draws(make_room):
    room = make_room(0, INTERNATIONAL, Draws.CASUAL)
    room.play("32-28")
    game = room.state.round.game
    assert (game.variant, game.draws, game.ply) == (INTERNATIONAL, Draws.CASUAL, 1)


def test_odds_stay_with_the_player_when_colours_swap(make_room):
    room = make_room(terms=Terms(Role.GUEST, odds=-2))

    def men():
        played = room.state.round
        colours = [piece.color for piece in played.game.position.pieces().values()]
        return [(played.color(role), colours.count(played.color(role))) for role in Role]

    assert men() == [(Color.BLACK, 10), (Color.WHITE, 12)]
    room.ask(room.guest, RequestKind.SWAPPED_ROUND)
    room.answer(room.inviter, Verb.ACCEPT)
    assert men() == [(Color.WHITE, 10), (Color.BLACK, 12)]


def test_round_starts_from_the_inviters_position(make_room):
    start = parse_fen("B:WKa1,c3:Bh6,d8")
    room = make_room(terms=Terms(position=start))
    assert (room.state.round.game.position, room.mover) == (start, room.guest)


def test_move_is_received_only_once_the_other_side_has_stored_it(room):
    room.guest.refusing_writes = True
    room.inviter.act(move("c3-d4"))
    room.wait(20)
    assert room.inviter.record.delivery is Delivery.SENT
    assert room.guest.tab.unsaved
    assert room.inviter.tab.connected
    room.guest.refusing_writes = False
    room.settle(4)
    assert room.moves == ["c3-d4"]
    assert room.inviter.record.delivery is Delivery.RECEIVED
    assert not room.guest.tab.unsaved


def test_own_move_that_cannot_be_stored_is_not_sent(room):
    room.inviter.refusing_writes = True
    room.inviter.act(move("c3-d4"))
    room.wait(5)
    assert room.moves == []
    assert room.inviter.tab.unsaved
    assert room.inviter.record.my_move


def test_phrase_stands_until_the_other_has_moved_in_sight_of_it(room):
    room.guest.act(Act(Verb.SAY, Phrase.GOOD_LUCK.value))
    room.inviter.act(move("c3-d4"))
    room.settle()
    room.play("f6-g5")
    assert room.state.said[Role.GUEST][0] is Phrase.GOOD_LUCK
    room.play("b2-c3")
    assert not room.state.said


@pytest.mark.parametrize("phrase", [Phrase.THINKING, Phrase.ONE_MOMENT, Phrase.TOMORROW])
def test_promise_of_a_move_goes_with_that_move(room, phrase):
    room.inviter.act(Act(Verb.SAY, phrase.value))
    room.settle()
    assert room.state.said[Role.INVITER][0] is phrase
    room.play("c3-d4")
    assert not room.state.said


def test_no_free_text_can_be_said(room):
    assert not room.guest.record.allows(Act(Verb.SAY, "anything else"))


def test_friend_is_told_of_leaving_and_of_coming_back(room):
    room.play("c3-d4")
    room.guest.act(Act(Verb.LEAVE))
    room.settle()
    assert (room.inviter.tab.status, room.guest.tab.status) == (Status.FRIEND_LEFT, Status.LEFT)
    assert not room.guest.record.allows(move("f6-g5"))
    room.guest.act(Act(Verb.BACK))
    room.settle()
    room.play("f6-g5")


def test_only_the_asker_withdraws_a_request(room):
    room.ask(room.guest, RequestKind.DRAW)
    room.answer(room.inviter, Verb.WITHDRAW)
    assert room.state.request
    room.answer(room.guest, Verb.WITHDRAW)
    assert (room.state.request, room.state.declined) == (None, None)


def test_acceptance_that_crossed_a_withdrawal_stands(room):
    room.ask(room.inviter, RequestKind.DRAW)
    room.settle()
    number = str(room.state.request.number)
    room.inviter.act(Act(Verb.WITHDRAW, number))
    room.guest.act(Act(Verb.ACCEPT, number))
    room.settle()
    assert room.state.round.drawn_by_agreement
    assert room.inviter.record.overtaken


def test_move_that_crossed_an_offer_does_not_decline_it(room):
    room.ask(room.guest, RequestKind.DRAW)
    room.inviter.act(move("c3-d4"))
    room.settle()
    assert (room.moves, room.state.declined) == (["c3-d4"], None)


@pytest.mark.parametrize("kind", [*RequestKind][:4])
def test_declined_request_changes_nothing(room, kind):
    room.play("c3-d4", "f6-g5")
    before = room.state.round
    room.ask(room.guest, kind)
    room.answer(room.inviter, Verb.DECLINE)
    assert room.state.round.summary == before.summary
    assert (room.state.request, room.state.declined.kind) == (None, kind)


def test_nobody_accepts_their_own_request(room):
    room.ask(room.guest, RequestKind.DRAW)
    room.answer(room.guest, Verb.ACCEPT)
    assert not room.state.round.over


def test_draw_offer_outlasts_ones_own_move_but_not_the_reply(room):
    room.ask(room.inviter, RequestKind.DRAW)
    room.settle()
    room.play("c3-d4")
    assert room.state.request.kind is RequestKind.DRAW
    room.play("f6-g5")
    assert (room.state.request, room.state.declined.kind) == (None, RequestKind.DRAW)


@pytest.mark.parametrize(("asker", "left"), [("inviter", 2), ("guest", 1)])
def test_take_back_returns_to_before_the_askers_last_move(room, asker, left):
    room.play("c3-d4", "f6-g5", "b2-c3")
    room.ask(getattr(room, asker), RequestKind.TAKE_BACK)
    room.answer(room.guest if asker == "inviter" else room.inviter, Verb.ACCEPT)
    assert len(room.moves) == left
    assert room.mover is getattr(room, asker)


def test_no_take_back_before_ones_first_move(room):
    room.play("c3-d4")
    assert not room.guest.record.allows(Act(Verb.ASK, RequestKind.TAKE_BACK.value))


@pytest.mark.parametrize(
    ("kind", "white"),
    [(RequestKind.NEW_ROUND, Role.INVITER), (RequestKind.SWAPPED_ROUND, Role.GUEST)],
)
def test_new_round_swaps_colours_only_if_asked(room, kind, white):
    room.play("c3-d4")
    room.guest.act(RESIGN)
    room.settle()
    room.ask(room.guest, kind)
    room.answer(room.inviter, Verb.ACCEPT)
    assert (room.state.round.number, room.moves) == (2, [])
    assert room.state.round.is_turn_of(white)
    assert room.state.earlier[0].resigned is Role.GUEST


def test_crossed_draw_offers_are_a_draw(room):
    room.ask(room.inviter, RequestKind.DRAW)
    room.ask(room.guest, RequestKind.DRAW)
    room.settle()
    assert room.state.round.drawn_by_agreement


def test_crossed_take_backs_leave_the_inviters_open(room):
    room.play("c3-d4", "f6-g5")
    room.ask(room.inviter, RequestKind.TAKE_BACK)
    room.ask(room.guest, RequestKind.TAKE_BACK)
    room.settle()
    assert (len(room.moves), room.state.request.by) == (2, Role.INVITER)
    assert room.guest.record.overtaken


def test_crossed_resignations_have_one_loser(room):
    room.guest.act(RESIGN)
    room.inviter.act(RESIGN)
    room.settle()
    assert room.state.round.resigned is Role.INVITER


def test_resignation_follows_the_move_that_crossed_it(room):
    room.guest.act(RESIGN)
    room.inviter.act(move("c3-d4"))
    room.settle()
    assert (room.moves, room.state.round.resigned) == (["c3-d4"], Role.GUEST)
    assert not room.guest.record.overtaken


def test_move_that_crossed_a_take_back_is_not_played_in_the_older_position(room):
    room.play("c3-b4", "h6-g5", "g3-h4")
    room.ask(room.guest, RequestKind.TAKE_BACK)
    room.settle()
    room.guest.act(move("b6-a5"))
    room.inviter.act(Act(Verb.ACCEPT, str(room.inviter.record.state.request.number)))
    room.settle()
    assert room.moves == ["c3-b4"]


def test_resignation_does_not_cross_into_the_next_round(room):
    room.ask(room.guest, RequestKind.NEW_ROUND)
    room.settle()
    room.guest.act(RESIGN)
    room.inviter.act(Act(Verb.ACCEPT, str(room.inviter.record.state.request.number)))
    room.settle()
    assert (room.state.round.number, room.state.round.over) == (2, False)


def test_full_log_takes_moves_but_no_requests(room, monkeypatch):
    monkeypatch.setattr(state_module, "MAX_ENTRIES", room.state.length)
    assert not room.guest.record.allows(Act(Verb.ASK, RequestKind.NEW_ROUND.value))
    room.play("c3-d4")
    assert room.moves == ["c3-d4"]


def test_draw_count_carries_on_through_reopenings(room):
    game = first_game(lambda game: game.outcome.reason is Reason.SMALL_ENDING)
    for ply, text in enumerate(map(str, game.moves)):
        assert room.state.round.game.outcome is None
        room.play(text)
        if ply % 3 == 0:
            room.inviter.open()
            room.guest.open()
            room.settle()
    assert room.state.round.game.outcome == game.outcome
