"""Invitations, swap codes and names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shashki.app.rooms import links
from shashki.links.codec import DamagedLinkError, NewerLinkError, encode, encode_checked
from shashki.links.packing import pack_moves, pack_position, unpack_moves, unpack_position
from shashki.room import codes
from shashki.room.acts import clean_name
from shashki.room.invitation import Invitation
from shashki.rules import VARIANTS, Draws
from tools.rooms.games import first_game

SIXTEEN = st.binary(min_size=16, max_size=16)
INVITATIONS = st.builds(
    Invitation,
    SIXTEEN,
    SIXTEEN.map(encode),
    st.sampled_from(list(VARIANTS.values())),
    st.sampled_from(Draws),
    st.just(b"") | SIXTEEN,
)
KEPT = [
    "a=ice-ufrag:Ab+/",
    "a=ice-pwd:0123456789abcdefghijKLMN",
    "a=fingerprint:sha-256 " + ":".join(["A7"] * 32),
    "a=setup:actpass",
    "a=mid:0",
]
ADDRESSES = [
    "192.0.2.7 50000 typ host",
    "2001:db8::7 50001 typ host",
    "0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0.local 50002 typ host",
    "198.51.100.7 9 typ srflx",
]


def description(*addresses):
    candidates = [f"a=candidate:7 1 udp 2113937151 {address} generation 0" for address in addresses]
    tcp = "a=candidate:8 1 tcp 1518280447 192.0.2.7 9 typ host tcptype active"
    return "\r\n".join(["v=0", *candidates, tcp, *KEPT, ""])


@given(INVITATIONS)
def test_invitation_reads_back(invitation):
    assert Invitation.parse(str(invitation)) == invitation


@given(INVITATIONS, st.integers(0, 49), st.sampled_from(["", "A", "%", "я", "AB"]))
def test_invitation_with_one_slip_is_damaged(invitation, at, typed):
    text = str(invitation)
    for slipped in {text[:at] + typed + text[at + 1 :], text[:at]} - {text}:
        with pytest.raises(DamagedLinkError):
            Invitation.parse(slipped)


@given(st.binary(min_size=1, max_size=60))
def test_any_bytes_are_an_invitation_or_a_clear_refusal(data):
    text = encode_checked(data, "invitation")
    try:
        read = Invitation.parse(text)
    except (DamagedLinkError, NewerLinkError):
        return
    assert str(read) == encode_checked(b"\x02" + data[1:], "invitation")


@pytest.mark.parametrize("data", [b"\x03anything", b"\x01\xf0" + bytes(32)])
def test_invitation_from_a_newer_app_is_not_called_damaged(data):
    with pytest.raises(NewerLinkError):
        Invitation.parse(encode_checked(data, "invitation"))


def test_code_keeps_credentials_and_udp_addresses():
    sdp = codes.unpack(codes.pack(description(*ADDRESSES), "offer", "room"), "offer", "room")
    assert all(part in sdp for part in KEPT + ADDRESSES)
    assert sdp.count("a=candidate") == len(ADDRESSES)


def test_code_with_one_hidden_address_is_under_120_characters():
    assert len(codes.pack(description(ADDRESSES[2]), "offer", "room")) < 120


@pytest.mark.parametrize(("kind", "room"), [("answer", "room"), ("offer", "another")])
def test_code_of_another_kind_or_room_is_refused(kind, room):
    with pytest.raises(DamagedLinkError):
        codes.unpack(codes.pack(description(*ADDRESSES), "offer", "room"), kind, room)


def test_device_on_no_network_makes_no_code():
    assert not codes.pack(description(), "offer", "room")


@given(st.binary(max_size=8), st.binary(max_size=40))
def test_code_cannot_smuggle_a_line_into_the_description(word, tail):
    data = b"\x01\x00" + bytes(32) + b"\x01a\x01b" + bytes([len(word)]) + word + tail
    try:
        sdp = codes.unpack(encode_checked(data, "offer room"), "offer", "room")
    except DamagedLinkError:
        return
    assert len([line for line in sdp.splitlines() if not line.startswith("a=candidate:")]) == 13


def test_code_without_an_address_is_refused():
    code = encode_checked(b"\x01\x00" + bytes(32) + b"\x01a\x01b\x01c", "offer room")
    with pytest.raises(DamagedLinkError):
        codes.unpack(code, "offer", "room")


def test_name_has_no_double_space_where_a_mark_was_dropped():
    assert clean_name("Аня \u200b Ким") == "Аня Ким"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_packed_positions_and_moves_read_back(variant):
    game = first_game(lambda game: game.ply > 60, variant)
    for ply, position in enumerate(game.positions):
        assert unpack_position(pack_position(position), variant) == position
        if ply % 20 == 0:
            again = unpack_moves(pack_moves(game, ply), game.ply - ply, position, game.draws)
            assert again.moves == game.moves[ply:]


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        " {}\n",
        "Play! https://example.org/app/?from=chat#/room/{}.",
        "(https://example.org/%23%2Froom%2F{})",
        "Твой ход: https://example.org/#/room/{}, жду",
    ],
)
def test_pasted_link_is_found(room, text):
    for route in (links.RoomLink(room.invitation).route, room.inviter.any_link()):
        assert links.read(text.format(route.removeprefix("#/room/"))).route == route


@pytest.mark.parametrize(
    "text", ["", "https://example.org/#/room/", "#/room/…", "x" * 10**6], ids=len
)
def test_paste_without_an_invitation_is_damaged(text):
    with pytest.raises(DamagedLinkError):
        links.read(text)


def test_link_that_is_cut_inside_its_update_is_damaged(room):
    route = room.inviter.any_link()
    for end in range(route.rindex("/") + 2, len(route)):
        with pytest.raises(DamagedLinkError):
            links.read(route[:end])


ANSWER = codes.pack(description(ADDRESSES[0]), "answer", "room")


@pytest.mark.parametrize("text", ["{}{}", "Вот код: {}{}. Жду!", '"{}{}"\n', "{}\r\n{}"])
def test_reply_is_found_among_words_and_across_a_line_break(text):
    reply = links.reply(ANSWER, "offer")
    assert links.read_reply(text.format(reply[:50], reply[50:]), "offer") == ANSWER


def test_reply_to_an_earlier_code_is_called_old():
    with pytest.raises(links.OldReplyError):
        links.read_reply(links.reply(ANSWER, "first offer"), "second offer")
