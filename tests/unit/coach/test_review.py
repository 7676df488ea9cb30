import json
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from shashki.coach import OPENINGS, Coach, Rating, Review, annotate, opening_at, opening_of, review
from shashki.coach.game_review import _turning_points
from shashki.coach.review_plan import for_white
from shashki.coach.story import has_opening, phase_of, story_of
from shashki.engine import Engine, finish
from shashki.notation import read_pdn, write_pdn
from shashki.rules import BRAZILIAN, Color, Game, Position
from tools.coach.check_reviews import unmarked_drops

NODES = 3000
GAME = '[FEN "B:Wa1,a3,b2,c3,g1:Ba5,a7,b8,d6,h6"] 1... d6-e5 {Mine} 2. c3-b4 a5:c3 3. b2:f6 1-0'


def record(text):
    return next(read_pdn(text))


def reviewed(text):
    game = record(text).game()
    return finish(review(Coach(Engine(game.variant)), game, nodes=NODES))


def test_review_finds_where_the_game_turned():
    said = reviewed(GAME)
    assert [move.ply for move in said.moves] == [1, 2, 3, 4]
    assert [move.rating for move in said.moves[1:]] == [Rating.BEST, Rating.FORCED, Rating.FORCED]
    assert said.turning_points == (1,)
    assert (said.mistakes(Color.BLACK), said.mistakes(Color.WHITE)) == (said.moves[:1], ())
    assert said.black_accuracy < 50 < said.white_accuracy == 100
    assert len(said.graph) == 5
    assert said.graph[0] + 0.1 < min(said.graph[1:])
    assert Review.from_dict(json.loads(json.dumps(said.to_dict()))) == said


def test_each_move_loses_exactly_what_the_graph_does():
    said = reviewed("1. cd4 fg5 2. gf4 gf6 3. bc3 bc5 4. d:b6 a:c5 5. cb4 gh4 6. ba5 fg5 7. ab4")
    for move, pair in zip(said.moves, pairwise(said.graph), strict=True):
        assert (move.before, move.after) == pytest.approx([for_white(v, move.side) for v in pair])
    assert said.mistakes()
    assert not unmarked_drops(said)


def test_a_lost_championship_game_shows_where_it_was_lost(reference_data):
    games = read_pdn((reference_data / "pdn/ussr-1950.utf8.pdn").read_bytes())
    lost = next(g for g in games if "Куперман" in g.tags["White"] and "Миротин" in g.tags["Black"])
    said = finish(review(Coach(Engine()), lost.game(), nodes=NODES))
    assert not unmarked_drops(said)
    assert Color.BLACK in {said.moves[ply - 1].side for ply in said.turning_points}
    assert said.black_accuracy < said.white_accuracy


def test_progress_rises_to_the_total():
    steps = list(review(Coach(Engine()), record(GAME).game(), nodes=NODES))
    done = [step.done for step in steps]
    assert (done, done[0], done[-1], steps[0].total) == (sorted(done), 0, 4, 4)


def test_review_does_not_depend_on_earlier_thinking():
    coach, game = Coach(Engine()), record(GAME).game()
    finish(coach.study(game.until(0), nodes=20_000))
    assert finish(review(coach, game, nodes=NODES)) == reviewed(GAME)


@pytest.mark.parametrize("text", ["1. 32-28 19-23 2. 28x19", '[GameType "26"] 1. cd4 fe5 2. d:f6'])
def test_other_variants_are_reviewed(text):
    assert [move.rating is Rating.FORCED for move in reviewed(text).moves] == [False, False, True]


def test_game_without_moves_has_one_point_and_no_accuracy():
    assert reviewed('[FEN "B:Wg3,f2:Bh4"]') == Review((), (1.0,), None, None, ())


@pytest.mark.parametrize("shuffles", [3, 9])
def test_moves_after_an_ignored_draw_are_still_judged(shuffles):
    text = '[FEN "W:WKc1,a3:BKh2,a7"] ' + "c1-d2 h2-g1 d2-c1 g1-h2 " * shuffles + "c1-f4"
    last = reviewed(text).moves[-1]
    assert (last.ply, last.rating) == (4 * shuffles + 1, Rating.BLUNDER)


def test_annotated_game_has_marks_words_and_lines_and_keeps_its_own():
    game, said = record(GAME), reviewed(GAME)
    before = write_pdn(game)
    annotated = annotate(game, said, lambda move: f"Ply {move.ply}.")
    again = record(write_pdn(annotated))
    error, shot, *_ = again.root.main_line()
    assert (error.comment, error.nags in ([2], [4])) == ("Mine Ply 1.", True)
    assert (shot.comment, shot.nags) == ("Ply 2.", [1])
    assert str(again.root.children[1].move) == said.moves[0].best_move
    assert (again.game().moves, write_pdn(game)) == (game.game().moves, before)
    assert write_pdn(annotate(again, said, lambda move: f"Ply {move.ply}.")) == write_pdn(again)


def test_refutation_of_the_last_move_does_not_lengthen_the_game():
    text = GAME.partition("{")[0]
    annotated = annotate(record(text), reviewed(text), lambda _: "")
    assert annotated.game().ply == 1
    assert "(1... d6-e5 2. c3-b4 a5:c3 3. b2:d4:f6)" in " ".join(write_pdn(annotated).split())


def test_review_of_another_game_is_refused():
    with pytest.raises(ValueError, match="another game"):
        annotate(record("1. c3-d4"), reviewed(GAME), str)


def test_each_opening_is_legal_and_has_its_own_id_and_position():
    assert [opening_at(opening.game().position) for opening in OPENINGS] == list(OPENINGS)
    assert len({opening.id for opening in OPENINGS}) == len(OPENINGS)


def test_opening_is_matched_by_position_and_lasts_until_the_next():
    assert opening_of(record("1. gf4 fg5 2. cb4 gf6 3. bc3 bc5 4. ba5").game()).id == "kosyak"
    assert opening_of(record("1. c3-d4").game()) is None


def test_other_variants_have_no_opening_names():
    assert opening_of(Game(Position.start(BRAZILIAN), OPENINGS[0].game().moves)) is None


def test_openings_are_those_that_two_sources_confirm(reference_data):
    rows = [
        row.split("\t") for row in (reference_data / "openings.tsv").read_text("utf-8").splitlines()
    ]
    confirmed = {name: record(line).game().moves for name, line, by in rows if by == "two agree"}
    assert {opening.russian_name: opening.game().moves for opening in OPENINGS} == confirmed


def test_story_names_the_opening_the_deciding_move_and_what_to_practise():
    text = "1. cd4 ba5 2. dc5 d:b4 3. a:c5 ab4 4. c:a3 fg5"
    game, said = record(text).game(), reviewed(text)
    story = story_of(game, said, Color.WHITE)
    assert (story.opening.id, story.turn.move, story.decided) == ("kol", "a5-b4", True)
    assert (story.practise, story.learner) == ("hanging-piece", Color.BLACK)
    assert not story_of(game, said).decided


def test_a_game_from_a_late_position_has_no_opening():
    late = "W:Wa3,c1,c3,d4,e1,e3,f2,f4,g1,h2:Ba5,b8,c7,d6,e7,f6,f8,g5,h4,h6"
    text = f'[FEN "{late}"] 1. c3-b4 a5:c3:e5:g3'
    game, said = record(text).game(), reviewed(text)
    story = story_of(game, replace(said, graph=(0.5, 0.0, 0.0)))
    assert (story.has_opening, story.ahead) == (False, None)
    assert phase_of(game.start, game.start) == "middlegame"
    usual = Position.start()
    at_odds = replace(usual, white=usual.white & usual.white - 1)
    assert all(map(has_opening, (usual, at_odds, OPENINGS[0].game().position)))


def test_the_move_that_lost_most_is_a_turning_point_though_a_later_one_crossed_the_line():
    falls = [(1, 0.5, 0.3), (3, 0.3, 0.2)]
    moves = [
        SimpleNamespace(
            ply=ply, side=Color.WHITE, rating=Rating.MISTAKE, before=was, after=now, loss=was - now
        )
        for ply, was, now in falls
    ]
    assert _turning_points(moves) == (1, 3)
