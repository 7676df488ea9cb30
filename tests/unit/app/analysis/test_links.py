import base64
import random
import zlib
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from players import Player, movetext
from shashki.app.analysis.detect_input import linked_query
from shashki.app.analysis.link import GAME_LINK, game_query, linked_game
from shashki.app.library.reading import read_games
from shashki.links.codec import DamagedLinkError, OversizedLinkError
from shashki.notation import LimitError, read_pdn, write_pdn
from shashki.notation.limits import MAX_PLIES
from shashki.rules import RUSSIAN
from stand_ins import settle

GAMES = [
    '[White "Ким & <Ко>"] 1. cd4! {Центр} (1. ab4) ba5 1-0',
    '[GameType "26"][FEN "B:WKa1,c3:Bh6"][Draws "casual"] 7... h6-g5 *',
    "1. 32-28 19-23 2. 28x19 *",
]


def packed(text):
    return dict(parse_qsl(game_query(next(read_pdn(text)), 1)[1:]))["pdn"]


@pytest.mark.parametrize("text", GAMES)
def test_a_link_carries_the_whole_game(text):
    assert write_pdn(linked_game(packed(text))) == write_pdn(next(read_pdn(text)))


@pytest.mark.parametrize("version", range(1, GAME_LINK.version + 1))
def test_a_link_of_each_version_is_read(version):
    link = (Path(__file__).parents[3] / f"fixtures/analysis-link-{version}.txt").read_bytes()
    record = linked_game(dict(parse_qsl(linked_query(link)[1:]))["pdn"])
    assert (record.tags["White"], record.root.children[0].comment) == ("Ким", "Центр")


def test_a_cut_or_changed_link_is_refused_and_never_misread():
    value, whole = packed(GAMES[0]), write_pdn(next(read_pdn(GAMES[0])))
    for at in range(len(value) - 1):
        with pytest.raises(DamagedLinkError):
            linked_game(value[:at])
        try:
            read = write_pdn(linked_game(f"{value[:at]}é{value[at + 1 :]}"))
        except DamagedLinkError:
            continue
        assert read == whole


@pytest.mark.parametrize("text", [b"1. cd4 {" + b" " * 2_000_000 + b"}", b"1. a1-h8", b""], ids=len)
def test_a_link_that_swells_or_holds_no_legal_game_is_refused(text):
    with pytest.raises(DamagedLinkError):
        linked_game("1." + base64.urlsafe_b64encode(zlib.compress(text)).decode())


KINGS = '[FEN "W:WKa1:BKh2"] '


@pytest.mark.parametrize(
    "text",
    [KINGS + "a1-b2 h2-g1 b2-a1 g1-h2 " * 12_500, "1. cd4 " + "(1. ab4) " * 5_000],
    ids=["long", "wide"],
)
def test_a_short_link_to_a_huge_game_is_refused_as_too_long(text):
    with pytest.raises(LimitError):
        linked_game("1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode())


@pytest.mark.parametrize("version", "12")
def test_a_link_past_the_limit_of_characters_names_it(version):
    with pytest.raises(OversizedLinkError, match="30000 characters"):
        linked_game(f"{version}.{'A' * 31_000}")


def test_a_game_with_too_many_variations_gets_no_link_and_is_not_pasted():
    text = "1. cd4 " + "(1. ab4) " * 5_000
    assert game_query(next(read_pdn(text)), 0) is None
    assert next(read_games(text, RUSSIAN)).error.cause == "game-too-long"


async def test_a_line_stops_at_the_limit_of_what_can_be_read_back():
    await (tab := Player()).take(KINGS + "a1-b2 h2-g1 b2-a1 g1-h2 " * (MAX_PLIES // 4))
    (row,) = await tab.listed()
    analysis = await tab.analyse(game=row.id, ply=str(MAX_PLIES - 1))
    analysis.play_line(["g1-f2", "a1-b2"])
    assert (analysis.node.ply, analysis.can_play) == (MAX_PLIES, False)
    await settle()
    assert "g1-f2" in movetext(await tab.another().game(row.id))


def test_a_game_too_long_for_a_link_gets_none():
    noise = random.Random(1).randbytes(30_000).hex()
    assert game_query(next(read_pdn(f"1. cd4 {{{noise}}}")), 0) is None
