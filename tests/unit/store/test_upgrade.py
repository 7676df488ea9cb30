"""Everything that version 1 stored, as that version's own code wrote it."""

import asyncio
import json
from pathlib import Path

import pytest

from players import Player, movetext
from shashki.app.analysis.reviewer import stored_review
from shashki.store.core.backend import Trouble
from shashki.store.migrations import version1
from shashki.store.records.games.kind import find_game
from shashki.store.records.room_rows import open_rooms
from tools.memory_storage import Profile

FIXTURES = Path(__file__).parents[2] / "fixtures"
RECORDS = json.loads((FIXTURES / "stored/profile-1.json").read_text("utf-8"))
TEXTS = {key: value and json.dumps(value) for key, value in RECORDS.items()}
GOING = next(value for value in RECORDS.values() if value and "going" in value.get("names", ()))
LIBRARY = [
    ("imported", "twin", "1. c3-d4"),
    ("imported", "twin", "1. c3-d4"),
    ("imported", "tried", "1. a3-b4 b6-a5 (1... b6-a5 2. b4-c5 d6:b4)"),
    ("imported", "noted", "1. c3-d4 {Центр} (1. a3-b4) 1... b6-a5"),
    ("analysed", "", "1. c3-d4"),
    ("friend", "inviter", "1. c3-d4"),
    ("computer", "cut", "1. c3-d4 b6-a5 2. d4-c5 (2. g3-h4 {Идея}) 2... d6:b4 3. a3:c5"),
    ("local", "abandoned", "1. a3-b4"),
    ("local", "going", "1. c3-d4 b6-a5"),
]


async def library(tab):
    rows = await tab.listed()
    return [(row.mode.value, row.white, movetext(await tab.game(row.id))) for row in rows]


async def upgraded():
    await (tab := Player(Profile(TEXTS))).maintenance.check()
    return tab


async def test_everything_opens_whole_and_nothing_old_is_left():
    tab = await upgraded()
    assert await library(tab) == LIBRARY
    assert [saved.id for saved in await tab.unfinished()] == [GOING["id"]]
    assert [room.friend for room in await open_rooms(tab.store)] == ["inviter"]
    analysis = await tab.analyse()
    assert (analysis.saved.tags["White"], analysis.node.ply) == ("noted", 1)
    assert len((await stored_review(tab.store, analysis.saved.id)).moves) == 2
    assert analysis.saved.review.plies == 2
    folders = {key.partition("/")[0] for key in tab.texts}
    assert folders == {"games", "index", "aliases", "reviews", "rooms", "analysis"}
    assert (tab.troubles, await tab.maintenance.check()) == ([], False)


async def test_every_old_address_opens_its_game_and_its_file_is_known():
    tab = await upgraded()
    for key in RECORDS:
        if key.startswith(("games/", "studies/")):
            assert await find_game(tab.store, key.partition("/")[2])
    again = '[White "twin"] 1. cd4 *\n' * 2 + '[White "tried"] 1. ab4 ba5 1-0'
    assert (await tab.take(again)).known == 3


async def test_play_does_not_wait_for_the_library():
    await (tab := Player(Profile(TEXTS))).maintenance.before_play()
    assert (len(await tab.unfinished()), len(await open_rooms(tab.store))) == (1, 1)
    assert any(key.startswith("studies/") for key in tab.texts)


async def test_cut_off_at_any_point_it_ends_the_same(monkeypatch):
    monkeypatch.setattr(version1, "_RECORDS_A_WRITE", 1)
    for turns in range(1000):
        tab = Player(Profile(TEXTS))
        task = asyncio.ensure_future(tab.maintenance.check())
        for _ in range(turns):
            await asyncio.sleep(0)
        if task.done():
            break
        tab.crash()
        task.cancel()
        await (tab := tab.another()).maintenance.check()
        assert (await library(tab), len(await tab.unfinished())) == (LIBRARY, 1), turns
    assert 20 < turns < 999


@pytest.mark.parametrize("lead", range(0, 60, 7))
async def test_two_tabs_can_share_the_work(monkeypatch, lead):
    monkeypatch.setattr(version1, "_RECORDS_A_WRITE", 1)
    tab = Player(Profile(TEXTS))
    first = asyncio.ensure_future(tab.maintenance.check())
    for _ in range(lead):
        await asyncio.sleep(0)
    await asyncio.gather(first, tab.another().maintenance.check())
    assert (await library(tab), len(await tab.unfinished())) == (LIBRARY, 1)


async def test_a_parked_game_is_taken_up():
    tab = Player(Profile(TEXTS))
    moved = GOING | {"moves": [*GOING["moves"], "d4-c5"], "updated": GOING["updated"] + 1}
    tab.profile.local[f"shashki.parked.{GOING['id']}"] = json.dumps(moved)
    await tab.maintenance.before_play()
    assert ([saved.game.ply for saved in await tab.unfinished()], tab.profile.local) == ([3], {})


async def test_in_full_storage_play_goes_on_and_a_backup_holds_everything():
    tab = Player(Profile(TEXTS))
    tab.profile.trouble = Trouble.FULL
    await tab.maintenance.check()
    assert (tab.maintenance.incomplete, tab.warned, len(await tab.unfinished())) == (True, True, 1)
    await (elsewhere := Player()).restore(await tab.backup())
    assert (await library(elsewhere), len(await elsewhere.unfinished())) == (LIBRARY, 1)
    tab.profile.trouble = None
    await tab.maintenance.check()
    assert (await library(tab), tab.maintenance.incomplete, tab.warned) == (LIBRARY, False, False)


async def test_a_damaged_study_is_set_aside_and_a_damaged_entry_costs_nothing():
    text = (FIXTURES / "study-1.json").read_text("utf-8")
    game_id = json.loads(text)["id"]
    old = {f"studies/{game_id}": text, f"entries/{game_id}": "{", "studies/x": "{", "entries/x": ""}
    await (tab := Player(Profile(old))).maintenance.check()
    assert await library(tab) == [("imported", "Ким", "1. c3-d4 {Центр} (1. a3-b4) 1... b6-a5")]
    assert list((await tab.store.damaged()).values()) == ["{"]
