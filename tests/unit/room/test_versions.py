"""What each released version stored and sent still reads, and its rooms carry on."""

import json
from pathlib import Path

import pytest

from shashki.app.rooms import links
from shashki.app.rooms.linked_seats import copied_seat
from shashki.room import admission, codes, messages
from shashki.room.acts import Act, Role, Verb
from shashki.room.invitation import Invitation
from shashki.room.preview import read_preview
from shashki.serialise import DamagedError
from shashki.store.records.room_rows import ROOM_ROWS
from shashki.store.records.rooms import ROOMS
from shashki.store.records.seat_copies import SEAT_COPIES
from tools.rooms.simulated_browser import load
from tools.rooms.stand_ins import PaperKeys, run
from tools.rooms.world import World

FIRST, SECOND = (json.loads(Path(f"tests/fixtures/room-{n}.json").read_bytes()) for n in (1, 2))
OLD = FIRST["open"]
INVITATION = Invitation.parse(FIRST["invitation"])


def updated(inviter, guest):
    """Two browsers that update with these changes to the stored room."""
    world = World()
    world.inviter.close()
    browsers = []
    for role, changes in (("inviter", inviter), ("guest", guest)):
        browsers.append(world.browser(role))
        record = load(json.dumps(OLD | {"role": role} | changes))
        browsers[-1].begin(record, PaperKeys(role, INVITATION))
    world.wait(3)
    return world, *browsers


def moves(browser):
    return [str(move) for move in browser.record.state.round.game.moves]


def test_version_1_still_reads():
    assert [INVITATION.room, INVITATION.key] == FIRST["derived"][::2]
    record = load(json.dumps(OLD))
    [first], second = record.state.earlier, record.state.round
    assert (first.resigned, second.white, second.game.ply) == (Role.GUEST, Role.GUEST, 1)
    assert record.friend_name == "inviter"
    assert ROOMS.read("", json.dumps(FIRST["closed"])).closed == "expired"
    assert ROOM_ROWS.rows.decode(json.dumps(FIRST["summary"])).met
    assert "192.0.2.7 50000" in codes.unpack(FIRST["offer"], "offer", INVITATION.room)


@pytest.mark.parametrize(
    "change", [{"inviter": "other"}, {"inviter": "\ud800"}, {"proposal": "guest move a1-h8 c2ln"}]
)
def test_version_1_with_a_false_key_or_proposal_is_damaged(change):
    with pytest.raises(DamagedError):
        load(json.dumps(OLD | change))


def first_lines(count, **more):
    return {"log": OLD["log"][:count], "accepted": count, **more}


@pytest.mark.parametrize(
    ("inviter", "guest", "played"),
    [
        pytest.param({}, {}, ["a3-b4"], id="in step"),
        pytest.param(first_lines(3, accepted=2), first_lines(2), ["c3-d4"], id="move on its way"),
        pytest.param(
            first_lines(8), first_lines(8, proposal=OLD["log"][8]), ["a3-b4"], id="proposal"
        ),
        pytest.param(
            {"accepted": 8}, first_lines(8, proposal=OLD["log"][8]), ["a3-b4"], id="appended"
        ),
        pytest.param(first_lines(1), first_lines(0, inviter=None), [], id="not met"),
        pytest.param(first_lines(2, accepted=1), first_lines(0), [], id="just seated"),
    ],
)
def test_room_of_version_1_carries_on_once_both_have_updated(inviter, guest, played):
    world, *browsers = updated(inviter, guest)
    assert [moves(browser) for browser in browsers] == [played, played]
    for _ in range(2):
        [mover] = [browser for browser in browsers if browser.record.my_move]
        played.append(str(mover.record.state.round.game.position.legal_moves[0]))
        mover.act(Act(Verb.MOVE, played[-1]))
        world.wait(1)
    assert [moves(browser) for browser in browsers] == [played, played]


def test_version_2_still_reads():
    record = load(json.dumps(SECOND["open"]))
    logs = record.history.logs
    assert [logs[role].hashes[-1] for role in Role] == SECOND["heads"]
    assert {entry.act.verb for log in logs.values() for entry in log.entries} == set(Verb)
    rounds = (*record.state.earlier, record.state.round)
    assert [[each.game.ply, each.over] for each in rounds] == SECOND["rounds"]
    assert record.invitation.lobby == SECOND["lobby"]
    assert ROOM_ROWS.rows.decode(json.dumps(SECOND["row"])).met
    for body in SECOND["messages"]:
        assert json.loads(messages.write(messages.read(json.dumps(body)))).keys() == body.keys()
    invitation, move, transfer = (links.read(route) for route in SECOND["links"])
    assert invitation.update.whole
    assert transfer.update.claim
    assert run(move.update.is_from(record.friend, move.invitation.room, PaperKeys("")))
    assert read_preview(move.update.preview, move.invitation).game.ply == rounds[-1].game.ply


def test_version_3_still_reads():
    third = json.loads(Path("tests/fixtures/room-3.json").read_bytes())
    record = load(json.dumps(third["open"]))
    played = record.state.round
    assert (played.paused, played.clock.spent, record.time.turn) == (True, 5, played.turn)
    assert record.state.broadcasting == {Role.GUEST}
    assert messages.read(json.dumps(third["message"])).heartbeat.clock.spent == 5
    assert admission.candidate(record.invitation, links.read(third["seat link"]).update).moving
    copy = SEAT_COPIES.read("", json.dumps(third["copy"]))
    assert (copied_seat(copy, record.invitation)[0].record, copy.row.tenure) == (
        record,
        copy.tenure,
    )
