"""Two players who are never there together: stored mail, and links."""

from random import Random

import pytest

from shashki.app.rooms import links
from shashki.app.rooms.status import Status
from shashki.clock import Clock
from shashki.room import admission
from shashki.room.acts import Act, Phrase, RequestKind, Verb
from shashki.room.preview import read_preview
from shashki.room.reading import ReadResult
from shashki.room.record import Delivery
from shashki.room.terms import Terms
from shashki.rules import INTERNATIONAL, RUSSIAN
from tools.rooms.games import first_game
from tools.rooms.relay_model import RelayModel
from tools.rooms.world import World

SHORT = first_game(lambda game: game.ply < 30)
SITE = "https://some-long-name.github.io/shashki/"


def move(browser, text):
    browser.act(Act(Verb.MOVE, str(text)))


def visit_and_move(world, browser, text):
    browser.open()
    world.wait(1)
    move(browser, text)
    world.wait(1)
    browser.close()
    world.now += 24 * 60 * 60


def test_whole_game_of_a_move_a_day_through_a_relay():
    world = World()
    link = world.inviter.links().invitation
    visit_and_move(world, world.inviter, SHORT.moves[0])
    players = world.inviter, world.visit("guest", link)
    for ply, each in enumerate(SHORT.moves[1:], 1):
        visit_and_move(world, players[ply % 2], each)
    players[SHORT.ply % 2].open(present=False)
    world.wait(1)
    assert [each.record.state.round.game.moves for each in players] == [SHORT.moves] * 2
    assert not world.direct_frames


def test_whole_game_by_links_with_one_link_a_move():
    world = World(relays=[])
    move(world.inviter, SHORT.moves[0])
    players = world.inviter, world.visit("guest", world.inviter.links().invitation)
    for ply, each in enumerate(SHORT.moves[1:], 1):
        move(players[ply % 2], each)
        assert players[1 - ply % 2].follow(players[ply % 2].links().move) is ReadResult.NEWS
    assert [each.record.state.round.game.moves for each in players] == [SHORT.moves] * 2


def test_move_is_saved_then_sent_then_received(room):
    room.guest.close()
    room.internet = False
    move(room.inviter, "c3-d4")
    room.wait(30)
    assert room.inviter.record.delivery is Delivery.SAVED
    room.internet = True
    room.wait(10)
    assert room.inviter.record.delivery is Delivery.SENT
    room.guest.open(present=False)
    room.wait(1)
    assert room.inviter.record.delivery is Delivery.RECEIVED
    assert not room.inviter.links().move


def test_relay_that_says_ok_and_stores_nothing_has_not_been_sent_the_move(make_room):
    room = make_room(relays=[relay := RelayModel()])
    room.guest.close()
    relay.forgets = 1
    move(room.inviter, "c3-d4")
    room.wait(30)
    assert room.inviter.record.delivery is Delivery.SAVED


def test_mail_that_a_relay_has_dropped_is_sent_again_at_the_next_visit(make_room):
    room = make_room(relays=[relay := RelayModel()])
    room.guest.close()
    visit_and_move(room, room.inviter, "c3-d4")
    relay.stored.clear()
    for browser in (room.inviter, room.guest):
        browser.open(present=False)
        room.wait(1)
        browser.close()
    assert room.moves == ["c3-d4"]


def test_resignation_made_as_the_friend_leaves_is_delivered_later(room):
    room.play("c3-d4")
    room.guest.close()
    room.inviter.act(Act(Verb.RESIGN))
    assert room.inviter.record.state.round.over
    room.wait(2)
    room.inviter.close()
    room.guest.open()
    room.wait(1)
    assert room.state.round.resigned is room.inviter.record.role


def test_old_repeated_and_own_links_change_nothing(by_links):
    inviter, guest, sent = by_links.inviter, by_links.guest, []
    for mover, reader, text in ((inviter, guest, "c3-d4"), (guest, inviter, "f6-g5")):
        move(mover, text)
        sent.append(mover.links().move)
        reader.follow(sent[-1])
    by_links.play("b2-c3")
    before = guest.disk
    assert [guest.follow(link) for link in (*sent, sent[0])] == [
        ReadResult.OLD,
        ReadResult.OWN,
        ReadResult.OLD,
    ]
    assert guest.disk == before


def test_latest_link_holds_all_that_a_lost_one_held(by_links):
    move(by_links.inviter, "c3-d4")
    by_links.ask(by_links.inviter, RequestKind.DRAW)
    by_links.guest.follow(by_links.inviter.links().move)
    assert (by_links.moves, by_links.state.request.kind) == (["c3-d4"], RequestKind.DRAW)


def test_link_that_skips_a_move_is_named_and_works_after_the_one_before(by_links):
    inviter, guest = by_links.inviter, by_links.guest
    older = guest.record
    move(inviter, "c3-d4")
    guest.follow(first := inviter.links().move)
    inviter.follow(guest.any_link())
    by_links.ask(inviter, RequestKind.DRAW)
    guest.record = older
    guest.open()
    assert guest.follow(inviter.links().move) is ReadResult.GAP
    assert guest.record == older
    assert [guest.follow(link) for link in (first, inviter.links().move)] == [ReadResult.NEWS] * 2


def test_browser_without_the_seat_gets_the_game_and_no_seat_from_a_move_link(by_links):
    by_links.play("c3-d4", "f6-g5")
    move(by_links.inviter, "b2-c3")
    link = links.read(by_links.inviter.links().move)
    assert admission.candidate(link.invitation, link.update) is None
    shown = read_preview(link.update.preview, link.invitation)
    assert shown.game.moves == by_links.inviter.record.state.round.game.moves


@pytest.mark.parametrize(
    ("variant", "plies"), [(RUSSIAN, 70), (INTERNATIONAL, 130)], ids=["8x8", "10x10"]
)
def test_move_link_is_under_700_characters_with_all_that_can_go_with_it(variant, plies):
    """The guest's first link is the longest, since it has the key; late ones have the game."""
    game, random = first_game(lambda game: game.ply > plies, variant), Random(0)
    world = World(variant=variant, terms=Terms(clock=Clock(600, 5)), relays=[])
    move(world.inviter, game.moves[0])
    players, longest = (world.inviter, world.visit("guest", world.inviter.links().invitation)), 0
    for ply, each in enumerate(game.moves[1:], 1):
        mover = players[ply % 2]
        mover.act(Act(Verb.NAME, "".join(random.sample("АӘБВГҒДЕЖЗИКҚЛМНҢОӨПРСТУҰҮФ", 24))))
        for phrase in random.sample([*Phrase], 8):
            mover.act(Act(Verb.SAY, phrase.value))
        move(mover, each)
        longest = max(longest, len(SITE + mover.links().move))
        players[1 - ply % 2].follow(mover.links().move)
    assert world.inviter.record.state.round.game.moves == game.moves
    assert longest < 700


def test_guest_with_only_the_rooms_address_waits_for_the_game():
    world = World()
    world.inviter.close()
    guest = world.visit("guest")
    world.wait(60)
    assert guest.tab.status is Status.JOINING
    world.inviter.open()
    assert world.wait_until(lambda: guest.tab.connected, 1)
