"""A watch link, the content of a board's slot, and the arrangement of a room."""

from __future__ import annotations

from random import Random

from shashki.app.rooms.arranged import ArrangedRoom
from shashki.app.watching.links import WatchLink, pasted_boards, watch_address
from shashki.app.watching.shown_game import ShownClock, ShownGame
from shashki.channel.links import ChannelLink
from shashki.clock import Clock
from shashki.links.codec import DamagedLinkError, NewerLinkError, encode
from shashki.room.invitation import Invitation, fingerprint
from shashki.room.terms import Terms
from shashki.rules import Draws, Game, Position
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.record import Stop
from shashki.store.records.rooms import ROOMS, ActiveRoom
from tools.fuzz import samples
from tools.fuzz.mutation import spoil_json, spoil_text
from tools.fuzz.running import Reader
from tools.rooms.stand_ins import public_key

_WORDS = ("1-0", "0-1", "1/2-1/2", "*", *(each.value for each in Stop))


def _make_link(random: Random) -> tuple[str]:
    owner = encode(random.randbytes(random.choice((12, 12, 24, 0, 5))))
    link = ChannelLink(encode(random.randbytes(16)), owner, random.choice(samples.NAMES))
    text = f"Look: https://example.org/#/watch/{link.code('watch')} Now!"
    return (spoil_text(random, text) if random.random() < 0.5 else text,)


def _check_link(text: str) -> bool:
    try:
        links = pasted_boards(text)
    except (DamagedLinkError, NewerLinkError):
        return False
    assert pasted_boards(watch_address(links)) == links
    assert all(WatchLink.read(each.code) == each for each in links)
    return True


def _make_board(random: Random) -> tuple[bytes]:
    game = Game(Position.start(samples.variant(random)))
    for _ in range(random.randrange(8)):
        game.push(random.choice(game.position.legal_moves))
    names, clock = random.sample(samples.NAMES, 2), ShownClock(1, 2.5, True)
    shown = ShownGame(GameMoves.of(game), names[0], names[1], "1-0", Stop.TIME, clock)
    return (spoil_json(random, shown.content.decode(), _WORDS).encode(errors="surrogatepass"),)


def _check_board(content: bytes) -> bool:
    try:
        shown = ShownGame.read(content)
    except ValueError:
        return False
    assert ShownGame.read(shown.content) == shown
    assert bool(shown.saved.ending) == (shown.saved.result != "*")
    return True


def sample_arrangement(random: Random) -> ArrangedRoom:
    first, second = (public_key(str(random.random())) for _ in range(2))
    variant, watch = samples.variant(random), encode(random.randbytes(random.choice((0, 16))))
    invitation = Invitation(random.randbytes(16), fingerprint(first), variant, Draws.OFFICIAL)
    return ArrangedRoom(invitation, Terms(clock=Clock(180, 2)), first, second, watch)


def _make_arrangement(random: Random) -> tuple[str]:
    words = str(sample_arrangement(random)).split(" ")
    at = random.choice((0, 1, 1, 1, 2, 3, 4))
    words[at] = spoil_text(random, words[at])
    return (" ".join(words),)


def _check_arrangement(text: str) -> bool:
    try:
        arranged = ArrangedRoom.parse(text)
    except ValueError:
        return False
    assert ArrangedRoom.parse(str(arranged)) == arranged
    for key in (arranged.first, arranged.second):
        room = ActiveRoom.of(arranged.record(key), 0)
        assert ROOMS.read("", ROOMS.format.encode(room)) == room
    return True


READERS = {
    "watch-link": Reader(_make_link, _check_link),
    "watched-board": Reader(_make_board, _check_board),
    "arrangement": Reader(_make_arrangement, _check_arrangement),
}
