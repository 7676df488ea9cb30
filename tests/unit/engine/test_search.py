import gc
import sys
from itertools import islice, pairwise

import pytest

from shashki.engine import Engine, Limits, cache, finish, root
from shashki.engine import engine as engine_module
from shashki.notation import parse_fen, parse_move
from shashki.rules import INTERNATIONAL, RUSSIAN, VARIANTS, Draws, Game, Position


def game_of(fen, moves="", **options):
    game = Game(parse_fen(fen), **options)
    for text in moves.split():
        game.push(parse_move(text, game.position))
    return game


def best(engine, game, **limits):
    return finish(engine.search(game, Limits(**limits))).lines[0]


def solve(game, plies):
    """Plain minimax by the rules: 1, -1, or 0 for a draw or no end within so many plies."""
    if game.outcome:
        return -1 if game.outcome.winner else 0
    result = -1 if plies else 0
    for move in game.position.legal_moves if plies else ():
        game.push(move)
        result = max(result, -solve(game, plies - 1))
        game.pop()
        if result == 1:
            break
    return result


def test_a_sacrifice_that_wins_more_back_is_found_and_shown_whole(engine):
    game = game_of("W:Wc3,e1,e3,f2,g1:Ba7,c5,d8,e5,g7")
    line = best(engine, game, nodes=5_000)
    assert [len(move.captured) for move in line.moves[:3]] == [0, 1, 3]
    assert line.expected > 0.8


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_lines_are_legal_ranked_distinct_and_end_quietly(variant, random_game):
    engine = Engine(variant)
    for seed in range(8):
        game = random_game(variant, seed, plies=10 + 3 * seed)
        lines = finish(engine.search(game, Limits(nodes=1_500), lines=3)).lines
        assert len({line.moves[0] for line in lines}) == min(3, len(game.position.legal_moves))
        assert [line.score for line in lines] == sorted((x.score for x in lines), reverse=True)
        for line in lines:
            end = Game(game.start, game.moves + line.moves)
            assert end.outcome or not end.position.legal_moves[0].captured


def test_the_only_move_of_a_drawing_study_is_found(engine):
    line = best(engine, game_of("W:Wa1,b4,c3,e3,h2:Bb6,e5,e7,g5,h4"), nodes=120_000)
    assert str(line.moves[0]) == "b4-a5"


def test_announced_wins_are_forced(bare_engine, random_game):
    proven = 0
    for seed in range(60):
        whole = random_game(RUSSIAN, seed)
        game = whole.until(whole.ply - 5)
        plies = best(bare_engine, game, depth=5).plies_to_end
        if plies and abs(plies) <= 5:
            proven += 1
            assert solve(game, abs(plies)) == (1 if plies > 0 else -1)
    assert proven >= 10


def test_a_search_cut_short_announces_a_loss_only_when_every_move_loses(bare_engine):
    game = game_of("W:Wd2,f2:BKg5,h2")
    for nodes in range(1, 60):
        bare_engine.reset()
        report = finish(bare_engine.search(game, Limits(nodes=nodes)))
        if report.lines[0].plies_to_end:
            assert solve(game, -report.lines[0].plies_to_end) == -1


def test_only_restricts_the_first_move(engine):
    game = Game()
    chosen = game.position.legal_moves[-2:]
    report = finish(engine.search(game, Limits(depth=3), lines=5, only=chosen))
    assert {line.moves[0] for line in report.lines} == set(chosen)


def test_a_known_score_stands_in_for_a_search(engine):
    game = game_of("W:W21-32:B1-12", "c3-d4")
    move = parse_move("h6-g5", game.position)
    known = {game.position.play(move): -150}
    line = finish(engine.search(game, Limits(depth=4), known=known)).lines[0]
    assert (line.moves[0], line.score) == (move, 150)


def test_a_position_without_moves_has_no_lines(engine):
    assert finish(engine.search(game_of("B:Wa1:B"))).lines == ()


def test_limits_are_kept(engine):
    assert finish(engine.search(Game(), Limits(depth=3))).depth == 3
    assert 2_000 <= finish(engine.search(Game(), Limits(nodes=2_000))).nodes < 2_200
    assert finish(engine.search(Game(), Limits(seconds=0))).depth == 1


@pytest.mark.parametrize(
    ("moves", "scores", "depth"),
    [
        ("aaaaaaaaaa", [0] * 10, 5),
        ("abababaaaa", [0] * 10, 8),
        ("aaaaaaaaaa", [0, 0, 0, 0, -10, -20, -30, -30, -30, -30], 8),
    ],
)
def test_a_search_with_an_aim_ends_sooner_while_its_best_move_and_score_hold(
    engine, monkeypatch, moves, scores, depth
):
    """Each depth takes a second here."""
    legal = dict(zip("ab", Game().position.legal_moves, strict=False))

    def iterate(self, depth):
        self.candidates[0] = root.Candidate(legal[moves[depth - 1]], score=scores[depth - 1])
        seconds.append(1)
        yield

    seconds = []
    monkeypatch.setattr(root.Root, "_iterate", iterate)
    monkeypatch.setattr(root, "perf_counter", lambda: sum(seconds))
    assert finish(engine.search(Game(), Limits(aim=10))).depth == depth


def test_thinking_on_the_opponents_time_saves_nodes_after_the_reply(engine, monkeypatch):
    monkeypatch.setattr(engine_module, "_PONDER_LIMITS", Limits(nodes=30_000))
    game = game_of("W:Wa1,a3,c1,c3,d2,e3,f2,g1,h2:Ba7,b6,b8,c7,d6,e7,f6,g7,h6")
    after = game.until(0)
    after.push(best(engine, game, nodes=30_000).moves[0])
    engine.reset()
    cold = finish(engine.search(after, Limits(depth=6))).nodes
    engine.reset()
    finish(engine.ponder(game))
    assert finish(engine.search(after, Limits(depth=6))).nodes < cold / 2


def test_a_search_without_limits_reports_after_every_slice(engine):
    nodes = [report.nodes for report in islice(engine.search(Game()), 3)]
    assert [count // root.SLICE_NODES for count in nodes] == [1, 2, 3]


def test_slicing_changes_nothing(engine, monkeypatch):
    whole = finish(engine.search(Game(), Limits(nodes=8_000), lines=2))
    monkeypatch.setattr(root, "SLICE_NODES", 100)
    engine.reset()
    assert finish(engine.search(Game(), Limits(nodes=8_000), lines=2)) == whole


def test_the_caller_may_play_on_while_a_search_is_paused(engine):
    game = Game()
    thinking = engine.search(game, Limits(nodes=12_000))
    next(thinking)
    game.push(game.position.legal_moves[0])
    assert finish(thinking) == finish(Engine().search(Game(), Limits(nodes=12_000)))


def test_full_memory_is_cut_back_in_a_slice_of_its_own_before_the_search_goes_on(
    engine, monkeypatch
):
    monkeypatch.setattr(cache, "_MOST_ENTRIES", 300)
    monkeypatch.setattr(cache, "_MOST_EVALUATIONS", 300)
    slices = [
        (report.nodes, len(engine._cache.entries), len(engine._cache.evaluations))
        for report in engine.search(Game(), Limits(nodes=20_000))
    ]
    assert max(entries for _, entries, _ in slices) > 300
    for (nodes, *sizes), (nodes_after, *sizes_after) in pairwise(slices):
        if max(sizes) > 300:
            assert nodes_after == nodes
            assert max(sizes_after) <= 300


@pytest.mark.parametrize(("draws", "saved"), [(Draws.OFFICIAL, True), (Draws.CASUAL, False)])
def test_a_lost_game_is_saved_by_a_third_repetition(engine, draws, saved):
    moves = "h2-g1 a1-b2 g1-h2 b2-a1 h2-g1 a1-b2 g1-h2"
    game = game_of("W:WKh2,Kh4,Ke1,Ka5,Kd8:BKa1", moves, draws=draws)
    line = finish(engine.search(game, Limits(depth=3), only=[parse_move("b2-a1", game.position)]))
    assert (line.lines[0].score == 0) == saved


def test_a_win_that_the_count_would_cut_off_is_not_announced(bare_engine):
    fen = "W:WKa5,a7:BKg1"
    assert best(bare_engine, game_of(fen), depth=13).plies_to_end == 9
    late = best(bare_engine, game_of(fen, "a5-b6 g1-h2 b6-a5 h2-g1"), depth=13)
    assert (late.plies_to_end, late.score) == (None, 0)


def test_a_game_played_on_past_a_draw_is_searched(engine):
    game = game_of("W:WKa5,a7:BKg1", "a5-b6 g1-h2 b6-a5 h2-g1 " * 4, play_on=True)
    assert game.outcome
    assert best(engine, game, depth=4).moves[0] in game.position.legal_moves


def test_a_game_of_another_variant_is_refused(engine):
    with pytest.raises(ValueError, match="cannot play international"):
        finish(engine.search(Game(Position.start(INTERNATIONAL))))


def test_a_forgotten_search_is_freed_without_the_garbage_collector(engine):
    gc.disable()
    try:
        finish(engine.search(Game(), Limits(nodes=500)))
        entries = engine._cache.entries
        engine.reset()
        assert sys.getrefcount(entries) == 2
    finally:
        gc.enable()
