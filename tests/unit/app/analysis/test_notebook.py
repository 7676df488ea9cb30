from dataclasses import replace
from pathlib import Path

import pytest

from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.opening import MissingGameError
from shashki.app.analysis.place import Place
from shashki.notation import read_pdn, write_fen, write_pdn
from shashki.store.backend import Trouble
from shashki.store.game import Mode, SavedGame, now
from shashki.store.open_rooms import LIFETIME, OpenRoom

ENDING = "W:WKa1,c3:Bh8"


def moves(notebook):
    return " ".join(write_pdn(notebook.study.record).partition("\n\n")[2].split()[:-1])


def game(text):
    return next(read_pdn(text)).game()


async def branched(tab):
    notebook = await tab.open()
    notebook.play_line(["cd4", "ba5"])
    notebook.step("ArrowLeft")
    notebook.play_line(["fg5", "gh4"])
    await notebook.settled()
    return notebook


async def test_another_move_is_a_variation_which_can_be_promoted(tab):
    notebook = await branched(tab)
    assert moves(notebook) == "1. c3-d4 b6-a5 (1... f6-g5 2. g3-h4)"
    assert (notebook.on_main_line, notebook.main_line_ply) == (False, 1)
    notebook.promote()
    assert moves(notebook) == "1. c3-d4 f6-g5 (1... b6-a5) 2. g3-h4"


async def test_keys_move_along_and_between_variations(tab):
    notebook, seen = await branched(tab), []
    for key in ("ArrowLeft", "ArrowDown", "ArrowUp", "End", "Home", "ArrowLeft", "End"):
        assert notebook.step(key)
        seen.append(str(notebook.node.move))
    assert seen == ["f6-g5", "b6-a5", "f6-g5", "g3-h4", "None", "None", "b6-a5"]
    assert not notebook.step("x")


async def test_deleted_moves_come_back_in_their_place(tab):
    notebook = await branched(tab)
    before = moves(notebook)
    notebook.go_to_ply(2)
    notebook.delete()
    assert moves(notebook) == "1. c3-d4 f6-g5 2. g3-h4"
    notebook.undo()
    assert (moves(notebook), notebook.can_undo) == (before, False)


async def test_a_later_visit_finds_the_notes_the_position_and_the_engine_switch(tab):
    notebook = await branched(tab)
    notebook.comment("a {b}\n<i>")
    notebook.judge(2)
    notebook.judge(5)
    notebook.switch_engine()
    await notebook.settled()
    again = await tab.another().open()
    assert moves(again) == "1. c3-d4 b6-a5 (1... f6-g5 2. g3-h4!? {a {b) <i>})"
    assert (again.node.comment, again.engine_on) == (notebook.node.comment, False)


async def test_a_link_starts_a_new_study_and_loses_no_other(tab):
    first, linked = await branched(tab), await tab.open(fen=ENDING)
    assert write_fen((await tab.open()).node.position) == ENDING
    assert moves(await tab.open(first.study.id)) == moves(first)
    assert {e.id async for e in tab.opener.catalogue.studies()} == {first.study.id, linked.study.id}


async def test_an_untouched_board_is_not_stored(tab):
    notebook = await tab.open(variant="international")
    assert (notebook.game.variant.name, tab.records.texts) == ("international", {})


async def test_two_tabs_that_change_one_study_keep_both_versions(tab):
    mine, other = await branched(tab), tab.another()
    theirs = await other.open()
    for notebook, text in ((mine, "mine"), (theirs, "theirs")):
        notebook.comment(text)
        await notebook.settled()
    assert other.troubles == [Trouble.FORKED]
    assert "{mine}" in moves(await tab.open(mine.study.id))
    assert "{theirs}" in moves(await tab.open(theirs.study.id))


async def test_without_storage_the_study_lasts_as_long_as_the_tab(tab):
    tab.records.trouble = Trouble.REFUSED
    notebook = await branched(tab)
    assert (await tab.open()).node is notebook.node
    assert Trouble.REFUSED in tab.troubles


async def test_notes_leave_a_played_game_alone_and_follow_it_as_it_goes_on(tab):
    saved = await tab.games.save(SavedGame(Mode.LOCAL, game("1. cd4")))
    notebook = await tab.open(game=saved.id, ply="1")
    notebook.play_line(["fg5"])
    notebook.comment("idea")
    await notebook.settled()
    assert tab.records.texts[f"games/{saved.id}"] == saved.stored
    saved = await tab.games.save(replace(saved, game=game("1. cd4 ba5")))
    assert moves(await tab.open(game=saved.id)) == "1. c3-d4 b6-a5 (1... f6-g5 {idea})"
    await tab.games.save(replace(saved, game=game("1. ab4")))
    assert moves(await tab.open(game=saved.id)) == "1. a3-b4 (1. c3-d4 f6-g5 {idea})"
    assert [e.kind async for e in tab.opener.catalogue.everything()] == ["local"]


async def test_a_rooms_finished_round_is_found_by_its_last_position(tab):
    saved = await tab.games.save(SavedGame(Mode.FRIEND, game("1. cd4 ba5")))
    await tab.games.save(SavedGame(Mode.FRIEND, game("1. ab4")))
    assert (await tab.open(round=write_fen(saved.game.position))).study.id == saved.id
    with pytest.raises(MissingGameError):
        await tab.open(round=ENDING)


@pytest.mark.parametrize(
    ("age", "barred"), [(0, [False, True, True, False]), (LIFETIME, [False] * 4)]
)
async def test_the_engine_is_barred_where_a_room_stands(tab, age, barred):
    record = next(read_pdn("1. cd4 ba5 2. dc5 db4"))
    fen = write_fen(record.game().positions[2])
    room = OpenRoom("i", "russian", now() - age, met=True, friend="", my_move=True, fen=fen)
    tab.records.texts["open-rooms/a"] = room.encode()
    fair_play = FairPlay(tab.records)
    await fair_play.look()
    assert [fair_play.bars(node) for node in record.root.main_line()] == barred


def test_a_place_of_version_1_is_read():
    text = (Path(__file__).parents[3] / "fixtures/analysis-place-1.json").read_text()
    assert Place.decode(text) == Place("019b00000000aaaaaaaa", (0, 1), engine=False)
