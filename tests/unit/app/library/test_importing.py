import pytest

from shashki.app.library import importing
from shashki.app.library.exporting import Export
from shashki.app.library.importing import Import
from shashki.app.library.reading import LONGEST_GAME
from shashki.notation import read_pdn, write_pdn
from shashki.store.backend import Trouble

ANNOTATED = """[Event "Первенство клуба"]
[White "Семёнов"]
[Black "Ким"]
[Judge "<b>Петров</b>"]
[Result "2-0"]

{Начало} 1. cd4! {Центр} (1. ab4 ba5 (1... fg5 $14)) ba5 2. dc5 *
"""


def games(count):
    return "".join(f'[White "P{number}"]\n1. cd4 ba5 *\n' for number in range(count))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp866", "cp1251", "utf-16"])
def test_tags_comments_and_variations_are_kept_whole(here, encoding):
    here.take(ANNOTATED.encode(encoding))
    (entry,) = here.listed()
    assert (entry.white, entry.black, entry.result, entry.plies) == ("Семёнов", "Ким", "1-0", 3)
    assert write_pdn(here.study(entry).record) == write_pdn(next(read_pdn(ANNOTATED)))


def test_games_are_listed_in_the_order_of_their_file(here):
    assert here.take(games(130)).added == 130
    here.listing.wanted = 200
    here.wait(here.listing.load())
    assert [entry.white for entry in here.listing.entries] == [f"P{n}" for n in range(130)]


def test_each_game_keeps_its_own_variant(here):
    here.take('1. 32-28 19-23 *\n[GameType "26"]\n1. c3-d4 *\n[Event "x"]\n1. c3-d4 *')
    assert [entry.variant for entry in here.listed()] == ["international", "brazilian", "russian"]


def test_a_game_that_fails_is_named_and_the_others_are_kept(here):
    work = here.take(f'{games(1)}[White "A"]\n[Black "B"]\n1. cd4 fe5 2. ab4 *\n{ANNOTATED}')
    assert (work.added, work.failed) == (2, 1)
    ((_, players, error),) = work.failures
    assert (players, error.game, error.move_number, error.cause) == ("A — B", 2, 2, "must-capture")


def test_failures_past_the_limit_are_counted_but_not_listed(here, monkeypatch):
    monkeypatch.setattr(importing, "MOST_FAILURES_LISTED", 3)
    work = here.take('[Event "x"]\n1. a1-h8 *\n' * 5)
    assert (work.failed, len(work.failures)) == (5, 3)


def test_a_second_import_adds_only_what_is_new(here):
    twins = "1. cd4 ba5 *\n" * 2
    assert here.take(twins).added == 2
    work = here.take(twins + "1. cd4 ba5 *\n1. ab4 *")
    assert (work.added, work.known) == (2, 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no-games"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not-text"),
        (b"1. cd4 {" + b"word " * (LONGEST_GAME // 4), "game-too-long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_the_next_is_still_read(here, data, cause):
    work = here.take(data, ANNOTATED)
    assert [(each.file, each.error.cause) for each in work.refusals] == [("0.pdn", cause)]
    assert work.added == 1


def test_stopping_keeps_what_was_read(here):
    work = Import(here.records, here.report, [("", games(250).encode())])
    write = here.records.write

    def write_and_stop(changes):
        work.stop()
        return write(changes)

    here.records.write = write_and_stop
    here.run(work)
    assert (work.stopped, work.added, len(here.texts)) == (True, 100, 200)


def test_full_storage_ends_the_import_and_counts_nothing_unwritten(here):
    here.records.trouble = Trouble.FULL
    work = here.take(games(3))
    assert (work.storage_failed, work.added, here.troubles) == (True, 0, [Trouble.FULL])


def test_an_export_reads_back_as_the_same_games(here, there):
    here.take(ANNOTATED)
    here.play("1. ab4 ba5")
    work = Export(here.records, here.report, here.listing.matches(), lambda _: ("Me", "You"))
    there.take("\n".join(here.run(work).games))
    assert sorted((e.white, e.plies) for e in there.listed()) == [("Me", 2), ("Семёнов", 3)]


def test_a_championship_imports_whole(here, reference_data):
    work = here.take((reference_data / "pdn/ussr-1950.cp866.pdn").read_bytes())
    assert (work.added, work.failed) == (54, 0)
    assert all(here.study(entry).record.end.ply == entry.plies for entry in here.listed())
