"""A game that was played here, when it comes back or goes on after analysis."""

from dataclasses import replace
from urllib.parse import parse_qsl

from players import movetext, names, played
from shashki.app.analysis.link import game_query
from shashki.notation import parse_move, write_pdn
from shashki.rules import Color
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.games.record import Stop
from stand_ins import settle


def finished(**more):
    return played("1. cd4 ba5", stopped=Stop.RESIGNATION, winner=Color.WHITE, **more)


async def test_its_own_export_adds_only_new_notes(here):
    games = [await here.keep(finished()) for _ in range(2)]
    text = "\n".join(write_pdn(as_pdn(saved, names(saved))) for saved in games)
    for _ in range(2):
        work = await here.take(text.replace("b6-a5", "b6-a5 {Край}"))
        assert (work.added, work.known) == (0, 2)
    notes = [movetext(await here.game(row.id)) for row in await here.listed()]
    assert notes == ["1. c3-d4 b6-a5 {Край}"] * 2


async def test_its_own_link_opens_it(here):
    saved = await here.keep(finished())
    query = dict(parse_qsl(game_query(as_pdn(saved, names(saved)), 1)[1:]))
    assert (await here.analyse(**query)).saved == saved
    assert len(await here.listed()) == 1


async def test_the_same_moves_by_somebody_else_are_another_game(here):
    pupils = replace(await here.keep(finished()), tags={"White": "Ким"})
    assert (await here.take(write_pdn(as_pdn(pupils, names(pupils))))).added == 1


async def test_a_line_tried_at_the_end_hangs_on_the_moves_that_are_then_played(here):
    saved = await here.keep(played("1. gh4 ba5"))
    (await here.analyse(game=saved.id, ply="2")).play_line(["c3-d4", "f6-g5"])
    await settle()
    saved = await here.game(saved.id)
    game = saved.game.until(2)
    for text in ("c3-d4", "f6-e5"):
        game.push(parse_move(text, game.position))
    assert movetext(saved.with_game(game)) == "1. g3-h4 b6-a5 2. c3-d4 f6-e5 (2... f6-g5)"
