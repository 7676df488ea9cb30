import asyncio

import pytest

from players import movetext, played
from shashki.app.jobs.client import WorkerError
from shashki.app.jobs.local_thread import LocalThread
from shashki.app.library import importing
from shashki.app.library.batches import BatchReader
from shashki.app.library.exporting import Export
from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.app.library.reading import LONGEST_GAME
from shashki.notation import read_pdn, write_pdn
from shashki.rules import RUSSIAN
from shashki.store.core.backend import Trouble
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.notes import as_pdn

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
async def test_tags_comments_and_variations_are_kept_whole(here, encoding):
    await here.take(ANNOTATED.encode(encoding))
    (row,) = await here.listed()
    assert (row.white, row.black, row.result, row.plies) == ("Семёнов", "Ким", "1-0", 3)
    assert write_pdn(as_pdn(await here.game(row.id), ("", ""))) == write_pdn(
        next(read_pdn(ANNOTATED))
    )


async def test_games_are_listed_in_the_order_of_their_file(here):
    assert (await here.take(games(130))).added == 130
    here.listing.wanted = 200
    await here.listing.load()
    assert [row.white for row in here.listing.rows] == [f"P{n}" for n in range(130)]


async def test_each_game_keeps_its_own_variant(here):
    await here.take('1. 32-28 19-23 *\n[GameType "26"]\n1. c3-d4 *\n[Event "x"]\n1. c3-d4 *')
    assert [row.variant.name for row in (await here.listed())] == [
        "international",
        "brazilian",
        "russian",
    ]


async def test_a_game_that_fails_is_named_and_the_others_are_kept(here):
    work = await here.take(f'{games(1)}[White "A"]\n[Black "B"]\n1. cd4 fe5 2. ab4 *\n{ANNOTATED}')
    assert (work.added, work.failed) == (2, 1)
    ((_, players, error),) = work.failures
    assert (players, error.game, error.move_number, error.cause) == ("A — B", 2, 2, "must-capture")


async def test_failures_past_the_limit_are_counted_but_not_listed(here, monkeypatch):
    monkeypatch.setattr(importing, "MOST_FAILURES_LISTED", 3)
    work = await here.take('[Event "x"]\n1. a1-h8 *\n' * 5)
    assert (work.failed, len(work.failures)) == (5, 3)


async def test_a_second_import_adds_only_what_is_new(here):
    twins = "1. cd4 ba5 *\n" * 2
    assert (await here.take(twins)).added == 2
    work = await here.take(twins + "1. cd4 ba5 *\n1. ab4 *")
    assert (work.added, work.known) == (2, 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no-games"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not-text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_is_refused_and_the_next_is_still_read(here, data, cause):
    work = await here.take(data, ANNOTATED)
    assert [(each.file, each.error.cause) for each in work.refusals] == [("0.pdn", cause)]
    assert work.added == 1


@pytest.mark.parametrize(
    ("long", "unit", "limit"),
    [
        ("1. cd4 {" + "word " * (LONGEST_GAME // 4) + "} *", "characters", LONGEST_GAME),
        ("1. cd4 " + f"{{{'word ' * 200}}}\n" * 600, "characters", LONGEST_GAME),
        ('[FEN "W:WKc1:BKh2"]' + "cd2 hg1 dc1 gh2\n" * 500 + "cd2", "plies", 2000),
        ("1. cd4 " + "(1. ab4 ba5)\n" * 2500, "moves", 5000),
    ],
    ids=["one line", "many lines", "plies", "variations"],
)
async def test_a_game_past_a_limit_is_reported_and_the_rest_is_read(here, long, unit, limit):
    work = await here.take(f"1. ab4 *\n{long}\n\n1. gh4 *\n{ANNOTATED}")
    ((_, _, error),) = work.failures
    assert (error.game, error.cause, error.text, error.count) == (2, "game-too-long", unit, limit)
    assert (work.added, work.refusals) == (3, [])


async def test_stopping_keeps_what_was_read(here):
    work = Import(here.store, [InputFile.of(games(250))])
    write = here.write

    def write_and_stop(*texts):
        work.stop()
        return write(*texts)

    here.write = write_and_stop
    await here.run(work)
    here.write = write
    assert work.stopped
    assert 0 < work.added == len(await here.listed()) <= 100

    again = await here.another().run(Import(here.store, [InputFile.of(games(250))]))
    assert (again.skipped, again.added, again.known) == (work.added, 250 - work.added, 0)
    assert [row.white for row in await here.listed()] == [f"P{n}" for n in range(250)]
    assert [each.progress for each in here.store[COLLECTIONS].values.values()] == [1]


class Reader(LocalThread):
    def __init__(self):
        super().__init__(BatchReader().handle)


@pytest.mark.parametrize("batches", [0, 1, 99])
async def test_a_worker_reads_a_large_file_and_the_page_goes_on_if_it_dies(
    here, monkeypatch, batches
):
    monkeypatch.setattr(importing, "SMALL_FILE", 100)
    left = [batches]

    class Mortal(Reader):
        async def call(self, message):
            left[0] -= isinstance(message, str)
            if left[0] < 0:
                raise WorkerError
            return await super().call(message)

    work = await here.run(Import(here.store, [InputFile.of(games(250))], RUSSIAN, Mortal))
    assert (work.added, work.known, left[0] < batches) == (250, 0, True)


async def test_full_storage_ends_the_import_and_counts_nothing_unwritten(here):
    here.profile.trouble = Trouble.FULL
    work = await here.take(games(3))
    assert (work.storage_failed, work.added, here.troubles) == (True, 0, [Trouble.FULL])


async def test_an_export_reads_back_as_the_same_games(here, there):
    await here.take(ANNOTATED)
    await here.keep(played("1. ab4 ba5"))
    work = Export(here.store, here.listing.matches(), lambda _: ("Me", "You"), (text := []).append)
    await here.run(work)
    await there.take("".join(text))
    assert sorted((e.white, e.plies) for e in (await there.listed())) == [("Me", 2), ("Семёнов", 3)]


async def test_a_championship_imports_whole(here, reference_data):
    work = await here.take((reference_data / "pdn/ussr-1950.cp866.pdn").read_bytes())
    assert (work.added, work.failed) == (54, 0)
    for row in await here.listed():
        assert (await here.game(row.id)).game.ply == row.plies


async def test_one_file_imported_in_two_tabs_at_once_is_listed_once(here):
    works = await asyncio.gather(here.take(games(130)), here.another().take(games(130)))
    assert (sum(work.added for work in works), len(await here.listed())) == (130, 130)


async def test_an_export_with_new_notes_joins_the_game_that_it_came_from(here):
    await here.take(ANNOTATED)
    noted = write_pdn(next(read_pdn(ANNOTATED))).replace("d4-c5", "d4-c5 {Кол}")
    assert (await here.take(noted)).known == 1
    (row,) = await here.listed()
    assert movetext(await here.game(row.id)).endswith("d4-c5 {Кол}")


async def test_the_id_of_an_imported_game_never_changes(here):
    await here.take(ANNOTATED)
    assert (await here.listed())[0].id == "i0a44f7a3e5722edbabd7"


@pytest.mark.parametrize("count", [99, 100, 200, 1050])
async def test_two_workers_share_a_file_and_keep_its_order(here, monkeypatch, count):
    monkeypatch.setattr(importing, "SMALL_FILE", 100)
    monkeypatch.setattr(importing, "LARGE_FILE", 100)
    started = []

    def start():
        started.append(Reader())
        return started[-1]

    work = Import(here.store, [InputFile.of(games(count))], RUSSIAN, start, cores=4)
    await here.run(work)
    here.listing.wanted = count + 1
    await here.listing.load()
    assert (len(started), work.added, work.known) == (2, count, 0)
    assert [row.white for row in here.listing.rows] == [f"P{n}" for n in range(count)]
