import hashlib
import random

import pytest

from shashki.links.codec import DamagedLinkError, LinkFormat, NewerLinkError, OversizedLinkError
from shashki.links.packing import NUMBERED_VARIANTS, numbered_moves
from shashki.notation import parse_fen
from shashki.rules import VARIANTS, Position
from shashki.typed_text import clean_line


@pytest.fixture(params=[False, True], ids=["dotted", "version in data"])
def link(request):
    return lambda context="test", version=2: LinkFormat(context, version, 200, 1000, request.param)


def test_a_link_that_is_cut_or_changed_anywhere_is_refused(link):
    code = link().write(data := "Удар с двумя жертвами".encode())
    assert link().read(code) == data
    for at in range(len(code)):
        for other in (code[:at], *(code[:at] + c + code[at + 1 :] for c in "A0+é ")):
            if other != code:
                with pytest.raises(DamagedLinkError):
                    link().read(other)


def test_a_link_of_another_kind_or_version_is_told_apart(link):
    for other in (link("other"), link(version=1)):
        with pytest.raises(DamagedLinkError):
            link().read(other.write(b"data"))
    with pytest.raises(NewerLinkError):
        link().read(link(version=3).write(b"data"))


def test_each_limit_is_named(link):
    assert link().read(link().write(bytes(1000))) == bytes(1000)
    with pytest.raises(OversizedLinkError, match="1000 bytes"):
        link().read(link().write(bytes(1001)))
    with pytest.raises(OversizedLinkError, match="200 characters"):
        link().read(link().write(random.Random(1).randbytes(200)))


def test_every_variant_keeps_its_number():
    names = [variant.name for variant in NUMBERED_VARIANTS]
    assert names[:4] == ["russian", "international", "brazilian", "giveaway"]
    assert set(names) == set(VARIANTS)


def test_moves_keep_their_numbers_in_whatever_order_they_are_generated():
    position = parse_fen("W:WKa1,e3,h2:Bc3,b8")
    vars(position)["legal_moves"] = position.legal_moves[::-1]
    assert " ".join(map(str, numbered_moves(position))) == "a1:d4 a1:e5 a1:f6 a1:g7 a1:h8"


def test_the_numbering_of_moves_is_that_of_links_already_sent():
    choices, played = random.Random(1), hashlib.sha256()
    for variant in NUMBERED_VARIANTS[:4] * 5:
        position = Position.start(variant)
        for _ in range(150):
            if moves := numbered_moves(position):
                position = position.play(move := moves[int(choices.random() * len(moves))])
                played.update(f"{move.start} {move.end} {sorted(move.captured)}".encode())
    assert played.hexdigest()[:12] == "8eb343da4a6f"


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("Аня \u200b Ким", "Аня Ким"),
        ("\tАня\xa0\r\nКим\0\ud800", "Аня Ким"),
        ("Ива\xadнов", "Иванов"),
        (" " * 1000 + "Аня", "Аня"),
        ("1234567 9", "1234567"),
        ("я" * 1000, "я" * 8),
    ],
    ids=range(6),
)
def test_typed_text_becomes_one_short_printable_line(typed, cleaned):
    assert clean_line(typed, 8) == clean_line(cleaned, 8) == cleaned
