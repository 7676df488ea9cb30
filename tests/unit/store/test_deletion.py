"""What is deleted stays so, until the player brings it back."""

import asyncio
from dataclasses import replace

import pytest

from own_records import (
    GAME,
    OTHER,
    games,
    opened,
    paste,
    put_back,
    recorded,
)
from players import Player, movetext
from shashki.app.devices.packing import KeyedVersion
from shashki.app.devices.receiving import take_versions
from shashki.app.library.removal import Removal, Undoing
from shashki.app.sets.editing import SetEditor, delete_set
from shashki.store.catalogue.selection import GameFilter
from shashki.store.core.backend import Trouble
from shashki.store.history.replica import Replica
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.homework import RESULTS, PupilWork
from shashki.store.records.task_sets import SETS, TaskSet
from stand_ins import settle


async def remove_collection(tab):
    (name,) = await tab.store[COLLECTIONS].read_many()
    return await tab.run(Removal(tab.store, tab.listing.matches(GameFilter(collection=name)), name))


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
