"""One player's games and tries, as they come again by links, files and backups."""

from dataclasses import replace
from pathlib import Path

import pytest

from own_records import (
    BACKUPS,
    GAME,
    OTHER,
    games,
    old_backup,
    opened,
    paste,
    put_back,
    recorded,
    solve,
)
from players import Player, movetext, played
from shashki.app.analysis.link import game_query
from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.learn.standing import Standing
from shashki.notation import parse_move, write_pdn
from shashki.notation.commands import Drawing
from shashki.store.core.backend import Trouble
from shashki.store.history.replica import Replica
from shashki.store.records import progress
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.task_sets import SETS, TaskSet
from stand_ins import settle

ARROW = Drawing("G", ("d4", "c5"))


def link_of(analysis):
    return game_query(analysis.pdn, 0).removeprefix("?pdn=").partition("&")[0]


def rewrite(analysis):
    for text in ("Ol", "N", "Ne", "New"):
        analysis.comment(text)
    analysis.judge(4)
    analysis.go(analysis.node.children[1])
    analysis.delete()


async def test_a_link_sent_again_with_another_arrow_gives_one_comment():
    sender, reader = Player(), Player()
    analysis = await recorded(sender)
    analysis.comment("Text")
    for drawings in ([ARROW], [ARROW, Drawing("R", ("a1",))]):
        analysis.draw(drawings)
        await reader.analyse(pdn=link_of(analysis))
    (saved,) = await games(reader)
    assert movetext(saved) == "1. c3-d4 {[%csl Ra1] [%cal Gd4c5] Text} 1... b6-a5"


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("source", ["file", "other file", "paste", "new", "old", "other device"])
async def test_an_unchanged_copy_brings_back_nothing_that_was_rewritten(source, released):
    tab, other = Player(), Player()
    await tab.take(GAME)
    await other.take(GAME + OTHER)
    if released:
        put_back(tab)
        put_back(other)
    (await opened(other)).comment("Old")
    backups = {"new": await tab.backup(), "old": await old_backup(tab)}
    rewrite(await opened(tab))
    if source == "paste":
        await paste(tab)
    elif "file" in source:
        await tab.take(GAME if source == "file" else GAME + OTHER)
    else:
        await tab.restore(backups.get(source) or await other.backup())
    assert movetext((await opened(tab)).saved) == "1. c3-d4?? {New} 1... b6-a5"


@BACKUPS
async def test_a_rewritten_comment_replaces_that_of_the_same_file_on_another_device(back_up):
    one, two = Player(), Player()
    await one.take(GAME)
    await two.take(GAME)
    rewrite(await opened(one))
    await one.store.settled()
    await two.restore(await back_up(one))
    assert [movetext(each) for each in await games(two)] == ["1. c3-d4?? {New} 1... b6-a5"]


async def test_a_comment_that_was_put_back_stays_and_another_files_new_one_is_added():
    tab = Player()
    await tab.take(GAME)
    analysis = await opened(tab)
    analysis.comment("New")
    earlier = await tab.backup()
    analysis.begin_typing()
    analysis.comment("Old")
    await tab.restore(earlier)
    await tab.take(GAME.replace("Old", "Trainer's"))
    assert movetext((await opened(tab)).saved).startswith("1. c3-d4! {Old / Trainer's}")


@BACKUPS
async def test_a_corrected_name_beats_the_copy_from_the_file_both_ways(back_up):
    one, two = Player(), Player()
    await one.take(GAME)
    await two.take(GAME)
    (await opened(one)).set_tag("White", "Иванов")
    await one.restore(await back_up(two))
    restore = await two.restore(await back_up(one))
    assert [g.tags["White"] for tab in (one, two) for g in await games(tab)] == ["Иванов"] * 2
    assert (restore.tally.updated, restore.tally.known) == (1, 0)


@pytest.mark.parametrize("has_room", [True, False])
async def test_a_correction_beats_a_recorded_game_that_came_by_an_old_backup(has_room):
    one, two = Player(), Player()
    analysis = await recorded(one)
    await one.store.settled()
    await two.restore(await old_backup(one))
    analysis.set_tag("White", "Иванов")
    analysis.set_result("0-1")
    await one.store.settled()
    one.profile.trouble = None if has_room else Trouble.FULL
    await two.restore(await one.backup())
    assert [(g.tags, g.result) for g in await games(two)] == [({"White": "Иванов"}, "0-1")]


async def test_a_renamed_set_beats_the_copy_that_came_by_an_old_backup():
    one, two, task_set = Player(), Player(), TaskSet("0123456789", "Old", updated=1_000_000)
    one.store[SETS].put(task_set.key, task_set)
    await one.store.settled()
    await two.restore(await old_backup(one))
    one.store[SETS].put(task_set.key, replace(task_set, title="New", updated=2_000_000), task_set)
    await two.restore(await one.backup())
    assert (await two.store[SETS].get(task_set.key)).title == "New"


async def test_a_move_that_was_stored_with_two_marks_has_the_first():
    saved = await paste(Player(), "1. cd4! $4 $14 *")
    assert movetext(saved) == "1. c3-d4! $14"


@pytest.mark.parametrize(("text", "own"), [(GAME + OTHER, True), (GAME + " " * 30_000, False)])
async def test_a_few_pasted_games_are_own_and_get_versions(text, own):
    tab = Player()
    await tab.run(Import(tab.store, [InputFile.of(text)]))
    await (replica := Replica(tab.store)).find_edits()
    assert {(g.own, f"games/{g.id}" in replica.histories) for g in await games(tab)} == {(own, own)}


async def test_the_link_and_the_file_of_a_recorded_game_are_that_game():
    tab = Player()
    analysis = await recorded(tab)
    analysis.comment("Sent")
    link, text = link_of(analysis), write_pdn(analysis.pdn)
    analysis.begin_typing()
    analysis.comment("Rewritten")
    assert (await tab.analyse(pdn=link)).saved.id == analysis.saved.id
    assert (await tab.take(text)).known == 1
    assert [movetext(each) for each in await games(tab)] == ["1. c3-d4 {Rewritten} 1... b6-a5"]


@pytest.mark.parametrize("released", [False, True])
async def test_a_corrected_game_that_is_exported_and_imported_is_one_game(released):
    tab = Player()
    await tab.take(OTHER + GAME)
    (analysis := await opened(tab)).set_tag("White", "Иванов")
    await tab.store.settled()
    if released:
        put_back(tab)
    work = await tab.another().take(write_pdn(analysis.pdn))
    assert (work.added, work.known, len(await games(tab))) == (0, 1, 2)


async def test_a_played_game_is_known_under_the_names_of_any_language():
    tab = Player()
    saved = await tab.keep(played("1. cd4 ba5"))
    for names in (("White", "Black"), ("Ақтар", "Қаралар"), ("Белые", "Чёрные")):
        await tab.take(write_pdn(as_pdn(saved, names)))
    assert await games(tab) == [saved]


@BACKUPS
async def test_the_rating_counts_both_devices_tries_from_the_released_one(back_up):
    one, two = Player(), Player()
    one.texts["progress/rating/own"] = '{"version":1,"rating":912,"rated":7}'
    first, second = await solve(one, a=True, b=True, c=False), await solve(two, d=True, a=True)
    expected = Standing(912, 7)
    for solved in (True, True, False):
        expected = expected.after(900, solved=solved)
    assert first.standing == expected
    for _ in range(2):
        await two.restore(await back_up(one))
        await one.restore(await back_up(two))
    await settle()
    assert first.standing == second.standing
    assert first.standing.rated == 7 + 4


async def test_a_rated_try_of_version_2_is_written_the_same():
    text = (Path(__file__).parents[2] / "fixtures/stored/puzzle-2.json").read_text().strip()
    tried = progress.PUZZLES.read("a", text)
    assert (tried.rated.difficulty, progress.PUZZLES.format.encode(tried)) == (1250, text)


async def test_moves_that_are_only_looked_at_are_stored_once_something_is_added():
    tab = Player()
    analysis = await tab.analyse()
    analysis.browse(["c3-d4", "b6-a5", "nonsense"])
    assert (await games(tab), tab.records, analysis.browsed) == ([], {}, ("c3-d4", "b6-a5"))
    analysis.play(parse_move("d4-c5", analysis.node.position))
    assert [movetext(each) for each in await games(tab)] == ["1. c3-d4 b6-a5 2. d4-c5"]


async def test_looking_about_in_an_imported_game_leaves_it_as_it_came():
    tab = Player()
    await tab.take(GAME)
    before = await games(tab)
    (await opened(tab)).browse(["h6-g5"])
    assert await games(tab) == before
