from shashki.app.library.listing import PAGE
from shashki.rules import Color
from shashki.store.backend import Trouble
from shashki.store.game import Computer, GameEnd, Mode, Stop

CLUB = """[White "Семёнов"][Black "Ким"][Event "Кубок"][Site "Алматы"] 1. cd4 *
[White "Ким"][Black "Орлов"][Event "Первенство"][Date "1999.05.??"] 1. ab4 *
"""


def test_played_and_imported_games_are_one_list_newest_first(here):
    here.play("1. cd4", id="0001", names=("old", ""))
    here.take(CLUB)
    here.play("1. cd4", id="ffff", names=("new", ""))
    here.play('[FEN "W:Wa1:Bh8"]', id="fffe")
    assert [entry.white for entry in here.listed()] == ["new", "Семёнов", "Ким", "old"]
    assert [entry.white for entry in here.listed(shelf="played")] == ["new", "old"]
    assert [entry.white for entry in here.listed(shelf="imported")] == ["Семёнов", "Ким"]
    assert here.listed(shelf="analysed") == []


def test_a_search_needs_every_word_in_any_tag_and_ignores_case_and_yo(here):
    here.take(CLUB)
    found = {
        text: [entry.event for entry in here.listed(search=text)]
        for text in ("КИМ", "семенов ким", "алматы", "1999", "ким иванов")
    }
    assert list(found.values()) == [
        ["Кубок", "Первенство"],
        ["Кубок"],
        ["Кубок"],
        ["Первенство"],
        [],
    ]


def test_opening_the_list_reads_one_page_however_large_the_library(here):
    here.take("1. cd4 *\n" * 300)
    scan, read = here.records.scan, []

    async def counted(*arguments, **options):
        read.extend(found := await scan(*arguments, **options))
        return found

    here.records.scan = counted
    assert (len(here.listed()), here.listing.has_more) == (PAGE, True)
    assert len(read) < 2 * PAGE


def test_results_are_counted_by_level_from_the_players_side(here):
    for level, player, winner in [
        ("novice", Color.WHITE, Color.WHITE),
        ("novice", Color.BLACK, Color.BLACK),
        ("novice", Color.BLACK, Color.WHITE),
        ("master", Color.WHITE, None),
    ]:
        stopped = GameEnd(Stop.RESIGNATION, winner)
        here.play(
            "1. cd4", Mode.COMPUTER, player=player, computer=Computer(level, 0.0), stopped=stopped
        )
    here.play("1. cd4", Mode.COACH, player=Color.WHITE, computer=Computer("strong", 2.0))
    here.wait(here.listing.count_results())
    assert here.listing.results == {"novice": [1, 0, 2], "master": [0, 1, 0]}


def test_deleting_removes_every_record_and_undo_brings_each_back(here):
    here.take(CLUB * 40)
    saved = here.play("1. cd4", id="ffff")
    here.texts[f"reviews/{saved.id}"] = here.texts[f"studies/{saved.id}"] = "notes"
    before = dict(here.texts)

    async def delete_all():
        await here.listing.delete([entry async for entry in here.listing.matches()])

    here.wait(here.listing.delete(here.listed()[:1]))
    here.wait(delete_all())
    assert (here.texts, here.listing.last_deleted) == ({}, 80)
    here.wait(here.listing.undo())
    assert here.listing.last_deleted == 1
    here.wait(here.listing.undo())
    assert here.texts == before


def test_undo_does_not_overwrite_a_game_saved_since(here):
    here.play("1. cd4", id="a")
    here.wait(here.listing.delete(here.listed()))
    here.play("1. cd4 ba5", id="a")
    here.wait(here.listing.undo())
    assert [entry.plies for entry in here.listed()] == [2]


def test_a_damaged_record_is_set_aside_and_the_rest_are_listed(here):
    here.take(CLUB)
    here.texts["games/x"] = '{"version": 1}'
    here.texts["entries/y"] = '{"version": 2}'
    assert len(here.listed()) == 2
    assert set(here.troubles) == {Trouble.DAMAGED, Trouble.TOO_NEW}
    assert [key.rpartition("/")[0] for key in here.texts if "/x" in key] == ["damaged/games/x"]
    assert "entries/y" in here.texts
