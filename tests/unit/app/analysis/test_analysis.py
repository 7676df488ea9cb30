from urllib.parse import parse_qsl

import pytest

from players import movetext, played
from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.link import game_query
from shashki.app.analysis.opening import MissingGameError, keep_game
from shashki.notation import read_pdn, write_fen, write_pdn
from shashki.rules import RUSSIAN, Color
from shashki.store.core.backend import Trouble
from shashki.store.core.ids import now
from shashki.store.records.games.record import Mode, Stop
from shashki.store.records.room_rows import LIFETIME, ROOM_ROWS, RoomRow
from stand_ins import settle

ENDING = "W:WKa1,c3:Bh8"
GAME = "1. c3-d4 b6-a5 2. d4-c5 d6:b4"


def moves(analysis):
    return movetext(analysis.saved)


async def branched(tab):
    analysis = await tab.analyse()
    analysis.play_line(["cd4", "ba5"])
    analysis.step("ArrowLeft")
    analysis.play_line(["fg5", "gh4"])
    await settle()
    return analysis


async def test_another_move_is_a_variation_which_can_be_promoted(tab):
    analysis = await branched(tab)
    assert moves(analysis) == "1. c3-d4 b6-a5 (1... f6-g5 2. g3-h4)"
    assert (analysis.on_main_line, analysis.main_line_ply) == (False, 1)
    analysis.promote()
    assert moves(analysis) == "1. c3-d4 f6-g5 (1... b6-a5) 2. g3-h4"


async def test_keys_move_along_and_between_variations(tab):
    analysis, seen = await branched(tab), []
    for key in ("ArrowLeft", "ArrowDown", "ArrowUp", "End", "Home", "ArrowLeft", "End"):
        assert analysis.step(key)
        seen.append(str(analysis.node.move))
    assert seen == ["f6-g5", "b6-a5", "f6-g5", "g3-h4", "None", "None", "b6-a5"]
    assert not analysis.step("x")


async def test_deleted_moves_come_back_in_their_place(tab):
    analysis = await branched(tab)
    before = moves(analysis)
    analysis.go_to_ply(2)
    analysis.delete()
    assert moves(analysis) == "1. c3-d4 f6-g5 2. g3-h4"
    analysis.undo()
    assert (moves(analysis), analysis.can_undo) == (before, False)


async def test_a_later_visit_finds_the_notes_the_position_and_the_engine_switch(tab):
    analysis = await branched(tab)
    analysis.comment("a {b}\n<i>")
    analysis.judge(2)
    analysis.judge(5)
    analysis.switch_engine()
    await settle()
    again = await tab.another().analyse()
    assert moves(again) == "1. c3-d4 b6-a5 (1... f6-g5 2. g3-h4!? {a (b) <i>})"
    assert (again.node.comment, again.engine_on) == (analysis.node.comment, False)


async def test_a_link_starts_a_new_analysis_and_loses_no_other(tab):
    first, linked = await branched(tab), await tab.analyse(fen=ENDING)
    assert write_fen((await tab.analyse()).node.position) == ENDING
    assert moves(await tab.analyse(first.saved.id)) == moves(first)
    assert {row.id for row in await tab.listed()} == {first.saved.id, linked.saved.id}


async def test_an_untouched_board_is_not_stored(tab):
    analysis = await tab.analyse(variant="international")
    assert (analysis.game.variant.name, tab.texts) == ("international", {})


async def test_two_tabs_that_change_one_analysis_at_once_both_get_all_of_it(tab):
    mine = await branched(tab)
    theirs = await tab.another().analyse()
    mine.comment("mine")
    theirs.comment("theirs")
    theirs.play_line(["gf6"])
    await settle()
    assert moves(mine) == moves(theirs)
    assert "{mine / theirs} 2... g7-f6" in moves(mine)
    assert (str(theirs.node.move), len(await tab.listed())) == ("g7-f6", 1)


async def test_without_storage_the_analysis_lasts_as_long_as_the_tab(tab):
    tab.profile.trouble = tab.profile.local_trouble = Trouble.REFUSED
    analysis = await branched(tab)
    again = await tab.analyse()
    assert (moves(again), again.node.position) == (moves(analysis), analysis.node.position)
    assert tab.warned


async def test_analysis_in_full_storage_is_saved_once_anything_else_is(tab):
    tab.profile.trouble = tab.profile.local_trouble = Trouble.FULL
    analysis = await branched(tab)
    tab.profile.trouble = None
    await tab.keep(played("1. ab4"))
    assert (moves(await tab.another().analyse()), tab.warned) == (moves(analysis), False)


async def test_notes_leave_a_played_game_alone_and_follow_it_as_it_goes_on(tab):
    saved = await tab.keep(played("1. cd4 ba5"))
    analysis = await tab.analyse(game=saved.id, ply="1")
    analysis.play_line(["fg5"])
    analysis.comment("idea")
    for text, expected in (
        ("1. cd4 ba5 2. dc5", "1. c3-d4 b6-a5 (1... f6-g5 {idea}) 2. d4-c5"),
        ("1. ab4", "1. a3-b4 (1. c3-d4 b6-a5 (1... f6-g5 {idea}))"),
    ):
        before, saved = saved, saved.with_game(played(text).game)
        await tab.keep(saved, before)
        assert moves(await tab.analyse(game=saved.id)) == expected
    assert [row.mode for row in await tab.listed()] == [Mode.LOCAL]


@pytest.fixture(params=["played", "imported", "pasted"])
def fixed_game(request, tab):
    async def opened(ply):
        if request.param == "played":
            await tab.keep(played(GAME, stopped=Stop.RESIGNATION, winner=Color.WHITE, id="a"))
        elif request.param == "imported":
            await tab.take(f"{GAME} 1-0")
        else:
            await keep_game(tab.store, next(read_pdn(f"{GAME} 1-0")))
        return await tab.analyse(game=(await tab.listed())[0].id, ply=str(ply))

    return opened


async def test_a_games_own_moves_cannot_be_deleted_or_replaced(tab, fixed_game):
    analysis = await fixed_game(3)
    assert not analysis.delete()
    analysis.step("ArrowLeft")
    for move in ("gh4", "gf4"):
        analysis.go_to_ply(2)
        analysis.play_line([move])
    analysis.promote()
    assert not analysis.can_promote
    assert moves(analysis) == "1. c3-d4 b6-a5 2. d4-c5 (2. g3-f4) (2. g3-h4) 2... d6:b4"
    assert [(row.plies, row.result) for row in await tab.listed()] == [(4, "1-0")]


async def test_moves_tried_at_a_games_end_are_a_variation(tab, fixed_game):
    analysis = await fixed_game(4)
    analysis.play_line(["ac5", "cb6"])
    assert moves(analysis) == f"{GAME} (2... d6:b4 3. a3:c5 c7-b6)"
    assert (await tab.another().analyse()).node.position == analysis.node.position
    analysis.step("ArrowLeft")
    analysis.delete()
    assert (moves(analysis), analysis.node) == (GAME, analysis.pdn.end)
    analysis.undo()
    assert moves(analysis) == f"{GAME} (2... d6:b4 3. a3:c5 c7-b6)"
    assert [row.plies for row in await tab.listed()] == [4]


async def test_a_link_opened_again_adds_no_row_and_opens_inside_its_variation(tab):
    link = game_query(next(read_pdn("1. cd4 ba5 (1... fg5 2. gh4)")), 1, ["f6-g5", "g3-h4"])
    for _ in range(3):
        assert str((await tab.analyse(**dict(parse_qsl(link[1:])))).node.move) == "g3-h4"
        await tab.analyse(fen=ENDING)
    assert len(await tab.listed()) == 2


async def test_a_position_that_has_been_analysed_is_linked_afresh(tab):
    (await tab.analyse(fen=ENDING)).play_line(["c3-d4"])
    assert (moves(await tab.analyse(fen=ENDING)), len(await tab.listed())) == ("", 2)


async def test_a_rooms_finished_round_is_found_by_its_last_position(tab):
    saved = await tab.keep(played("1. cd4 ba5", Mode.FRIEND))
    await tab.keep(played("1. ab4", Mode.FRIEND))
    assert (await tab.analyse(round=write_fen(saved.game.position))).saved.id == saved.id
    with pytest.raises(MissingGameError):
        await tab.analyse(round=ENDING)


@pytest.mark.parametrize(
    ("age", "barred"), [(0, [False, True, True, False]), (LIFETIME, [False] * 4)]
)
async def test_the_engine_is_barred_where_a_room_stands(tab, age, barred):
    record = next(read_pdn("1. cd4 ba5 2. dc5 db4"))
    fen = write_fen(record.game().positions[2])
    room = RoomRow("i", RUSSIAN, now() - age, met=True, friend="", my_move=True, fen=fen)
    tab.texts["index/rooms/open/a"] = ROOM_ROWS.rows.encode(room)
    fair_play = FairPlay(tab.store)
    await fair_play.look()
    assert [fair_play.bars(node) for node in record.root.main_line()] == barred


async def test_names_and_a_result_given_in_two_tabs_are_all_kept(tab):
    mine = await branched(tab)
    mine.set_tag("Event", "Cup")
    await settle()
    theirs = await tab.another().analyse()
    mine.set_tag("White", ' Ким \n"А" ')
    mine.set_tag("Event", " ")
    theirs.set_tag("Black", "Петров")
    theirs.set_result("0-1")
    theirs.play_line(["gf6"])
    await settle()
    for each in (mine, theirs, await tab.another().analyse()):
        exported = next(read_pdn(write_pdn(each.pdn)))
        assert each.saved.tags == {"White": 'Ким "А"', "Black": "Петров"}
        assert (exported.tags["White"], exported.result) == ('Ким "А"', "0-1")
        assert moves(each).endswith("2. g3-h4 g7-f6)")


async def test_a_corrected_name_outlasts_another_import_and_the_result_stays(tab):
    text = f'[White "Кин"] {GAME} 0-1'
    saved = await keep_game(tab.store, next(read_pdn(text)))
    analysis = await tab.analyse(game=saved.id)
    analysis.set_tag("White", "Ким")
    analysis.set_result("1-0")
    await settle()
    again = await keep_game(tab.another().store, next(read_pdn(text)))
    assert (again.id, again.tags["White"], again.result) == (saved.id, "Ким", "0-1")
