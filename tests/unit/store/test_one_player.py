"""One player's games and tries, as they come again by links, files and backups."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from players import Player, movetext, played
from shashki.app.analysis.link import game_query
from shashki.app.analysis.opening import keep_game
from shashki.app.devices.packing import KeyedVersion
from shashki.app.devices.receiving import take_versions
from shashki.app.library.backups import Restore
from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.app.library.removal import Removal, Undoing
from shashki.app.puzzles.training import Training
from shashki.app.sets.editing import SetEditor, delete_set
from shashki.learn.standing import Standing
from shashki.notation import parse_move, read_pdn, write_pdn
from shashki.notation.commands import Drawing
from shashki.store import backup
from shashki.store.catalogue.selection import GameFilter
from shashki.store.core.backend import Trouble
from shashki.store.history.replica import Replica
from shashki.store.records import progress
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.homework import HOMEWORK, RESULTS, Homework, PupilWork
from shashki.store.records.settings import SETTINGS, Settings
from shashki.store.records.task_sets import SETS, TaskSet
from stand_ins import settle

GAME = '[White "Иваноф"]\n[Black "Petrov"]\n\n1. cd4! {Old} ba5 (1... fg5) 1-0\n\n'
OTHER = '[White "A"]\n\n1. ab4 ba5 0-1\n\n'
ARROW = Drawing("G", ("d4", "c5"))


def as_released(text):
    """A game as version 3 stored it. Its import had begun a moment before it was read."""
    if '"version":3' in text:
        return text
    data = {k: v for k, v in json.loads(text).items() if k not in ("own", "replaced")}
    data["updated"] += 50 * bool(data["collections"] and not json.loads(text)["own"])
    return json.dumps(data | {"version": 3}, separators=(",", ":"))


def put_back(tab):
    """Leave storage as the release before histories would have."""
    for key, text in list(tab.texts.items()):
        if key.startswith(("history/", "index/mark")):
            del tab.texts[key]
        elif key.startswith("games/"):
            tab.texts[key] = as_released(text)


async def old_backup(tab):
    await tab.store.settled()
    texts = {
        key.removeprefix("shashki."): text for key, text in tab.profile.local.items()
    } | tab.texts
    items = [
        backup.BackupItem(key, as_released(text) if key.startswith("games/") else text)
        for key, text in texts.items()
        if backup.kind_of(key)
    ]
    lines = [backup.first_line(), *(item.line() for item in items), backup.last_line(len(items))]
    return "\n".join(lines).encode()


BACKUPS = pytest.mark.parametrize("back_up", [Player.backup, old_backup], ids=["new", "old"])


async def games(tab):
    await tab.store.settled()
    return list((await tab.store[GAMES].read_many()).values())


async def opened(tab, white="Иваноф"):
    """The only game, or the one with this player, at its first move."""
    (saved,) = [g for g in await games(tab) if g.tags.get("White", white) == white]
    return await tab.analyse(game=saved.id, ply="1")


async def paste(tab, text=GAME):
    return await keep_game(tab.store, next(read_pdn(text)))


async def recorded(tab):
    analysis = await tab.analyse()
    analysis.play_line(["c3-d4", "b6-a5"])
    analysis.set_tag("White", "Иваноф")
    analysis.set_result("1-0")
    analysis.go_to_ply(1)
    return analysis


def link_of(analysis):
    return game_query(analysis.pdn, 0).removeprefix("?pdn=").partition("&")[0]


def rewrite(analysis):
    for text in ("Ol", "N", "Ne", "New"):
        analysis.comment(text)
    analysis.judge(4)
    analysis.go(analysis.node.children[1])
    analysis.delete()


async def remove_collection(tab):
    (name,) = await tab.store[COLLECTIONS].read_many()
    return await tab.run(Removal(tab.store, tab.listing.matches(GameFilter(collection=name)), name))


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


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("how", ["pasted", "annotated", "corrected"])
async def test_removing_a_collection_keeps_own_games_and_can_be_undone(how, released):
    tab, bare = Player(), '[White "Иваноф"]\n\n1. cd4 ba5 1-0\n\n'
    if how == "pasted":
        await paste(tab, bare)
    await tab.take(OTHER + bare)
    if how != "pasted":
        analysis = await opened(tab)
        analysis.comment("Mine") if how == "annotated" else analysis.set_tag("Site", "Алматы")
    await tab.store.settled()
    if released:
        put_back(tab)
    before = await games(tab), await tab.store[COLLECTIONS].read_many()
    removal = await remove_collection(tab)
    assert [each.tags["White"] for each in await games(tab)] == ["Иваноф"]
    assert (removal.removed, len(removal.own)) == (1, 1)
    rest = await tab.run(Removal(tab.store, tab.listing.matches(), earlier=removal))
    assert (await games(tab), rest.removed) == ([], 2)
    await tab.run(Undoing(tab.store, rest.undoing))
    assert (await games(tab), await tab.store[COLLECTIONS].read_many()) == before
    assert len(await tab.listed(collection=next(iter(before[1])))) == 2


async def test_an_undo_that_storage_refused_can_be_tried_again():
    tab = Player()
    await tab.take(OTHER)
    removal = await remove_collection(tab)
    tab.profile.trouble = Trouble.FULL
    assert (await tab.run(Undoing(tab.store, removal.undoing))).storage_failed
    tab.profile.trouble = None
    assert (await tab.run(Undoing(tab.store, removal.undoing))).games == 1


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


async def solve(tab, **results):
    training = await Training(None, tab.store, Random(0)).load()
    for name, solved in results.items():
        training.rate(SimpleNamespace(id=name, rating=900), solved=solved)
    await tab.store.settled()
    return training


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


async def pupil(name, *, plays=True):
    tab = Player()
    tab.store[SETTINGS].put("", Settings(name=name))
    await tab.take(GAME)
    if plays:
        await tab.keep(played("1. cd4"))
        await tab.keep(played("1. cd4", id="r-between-them"))
        tab.store[HOMEWORK].put("0123456789", Homework("code", "", PupilWork("0123456789")))
        await solve(tab, a=True)
    return tab


@pytest.mark.parametrize(
    ("theirs", "here", "plays", "stranger"),
    [
        ("Әлия", "Бота", True, "Әлия"),
        ("", "", True, ""),
        ("Әлия", "әлия", True, None),
        ("Әлия", "Бота", False, None),
    ],
)
@BACKUPS
async def test_a_backup_that_may_be_anothers_is_asked_about(back_up, theirs, here, plays, stranger):
    other, tab = await pupil(theirs), await pupil(here, plays=plays)
    before = dict(tab.texts)
    work = await tab.run(Restore(tab.store, InputFile.of(await back_up(other)), asks=True))
    assert (work.stranger, tab.texts == before) == (stranger, stranger is not None)


@BACKUPS
async def test_ones_own_backup_is_not_asked_about_even_under_a_new_name(back_up):
    tab = await pupil("")
    data = await back_up(tab)
    tab.store[SETTINGS].put("", Settings(name="Әлия"), Settings())
    assert (await tab.run(Restore(tab.store, InputFile.of(data), asks=True))).stranger is None


async def test_a_game_that_is_deleted_in_another_tab_is_not_written_back():
    tab = Player()
    analysis = await recorded(tab)
    await tab.store.settled()
    await (other := tab.another()).listing.delete([analysis.saved.id])
    await settle()
    analysis.comment("Late")
    assert (await games(tab), tab.troubles) == ([], [Trouble.DELETED])
    await other.listing.undo()
    await settle()
    analysis.comment("Again")
    assert [movetext(each) for each in await games(tab)] == ["1. c3-d4 {Again} 1... b6-a5"]


async def test_a_files_copy_on_another_device_does_not_undo_a_deletion():
    one, two = Player(), Player()
    saved = await paste(one)
    await two.take(GAME)
    first, second = Replica(one.store), Replica(two.store)
    await first.find_edits()
    await one.listing.delete([saved.id])
    for sender, reader in ((first, second), (second, first)):
        await sender.find_edits()
        versions = [KeyedVersion(k, v) for k, h in sender.histories.items() for v in h.versions]
        await take_versions(reader, versions, "other")
    assert (await games(one), [each.own for each in await games(two)]) == ([], [False])


@pytest.mark.parametrize("again", ["file", "paste"])
async def test_a_backup_brings_back_the_notes_of_a_game_that_was_deleted_and_came_again(again):
    tab = Player()
    await tab.take(OTHER)
    (saved,) = await games(tab)
    await tab.keep(replace(saved, created=1), saved)
    (await opened(tab, "A")).comment("Mine")
    data = await tab.backup()
    await tab.listing.delete([saved.id])
    await (tab.take(OTHER) if again == "file" else paste(tab, OTHER))
    for _ in range(2):
        await tab.restore(data)
        assert [movetext(each) for each in await games(tab)] == ["1. a3-b4 {Mine} 1... b6-a5"]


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


async def test_a_set_that_is_deleted_in_another_tab_stays_so_until_it_is_brought_back():
    tab, work = Player(), PupilWork("0123456789", name="Әлия")
    other = tab.another()
    for each in (tab, other):
        await asyncio.gather(each.store[SETS].load(), each.store[RESULTS].load())
    (editor := SetEditor(tab.store[SETS], TaskSet(work.task_set))).update(title="Shots")
    tab.store[RESULTS].update(work.key, work)
    await settle()
    before = tab.records
    deleted = delete_set(other.store, work.task_set)
    await settle()
    editor.update(title="Shots again")
    await settle()
    assert (editor.is_deleted, tab.records) == (True, {})
    deleted.bring_back(other.store)
    await settle()
    assert tab.records == before != {}
