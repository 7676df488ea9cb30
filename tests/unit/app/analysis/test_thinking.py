import asyncio
import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from shashki.app.analysis import evaluation
from shashki.app.analysis.evaluation import Evaluation
from shashki.app.analysis.opening import keep_game
from shashki.app.analysis.retry import GameMistakes
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.coach import review_team
from shashki.app.coach.reviews import stored_review
from shashki.app.coach.verdicts import verdicts_in
from shashki.app.drill.drill import Stage
from shashki.app.drill.runner import DrillRunner
from shashki.app.jobs import runner
from shashki.app.jobs.client import WorkerClient
from shashki.engine import Engine
from shashki.engine.engine import DATA
from shashki.notation import parse_move, read_pdn
from shashki.rules import Color, Draws
from shashki.store.core.backend import Trouble
from shashki.store.records.progress import MISTAKES
from stand_ins import InlineThread, until

#: White's c3-d4 leaves the man to be taken.
HANGING = "W:Wa1,c3,g1,h2:Bb8,e5,h6,h8"
START, CARELESS = (
    "W:W21-32:B1-12",
    "gf4 bc5 ab4 c:a3 hg3 ab6 gh4 fg5 h:f6 e:g5 cd4 gh4",
)
FIXTURES = Path(__file__).parents[3] / "fixtures"


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(evaluation, "STAGES", (300, 3000))
    monkeypatch.setattr(evaluation, "_SETTLING_SECONDS", 0)
    monkeypatch.setattr(review_team, "NODES", 3000)


async def weigh(analysis, worker, **options):
    engine = Evaluation(worker, lambda: None)
    engine.follow(analysis.node, analysis.game, **options)
    await until(lambda: engine.failed or (engine.finding(analysis.node) and not engine.thinking))
    return engine


async def reviewed(tab, worker, fen=HANGING, line="c3-d4 e5:c3"):
    analysis = await tab.analyse(fen=fen)
    analysis.play_line(line.split())
    reviewer = Reviewer(analysis, tab.store, worker, lambda: None)
    reviewer.start()
    await until(lambda: not reviewer.progress)
    return analysis, reviewer


@pytest.mark.parametrize("variant", ["russian", "brazilian", "international"])
async def test_three_legal_lines_are_found_and_can_be_deepened(tab, worker, variant):
    analysis = await tab.analyse(variant=variant)
    engine = await weigh(analysis, worker)
    first = engine.finding(analysis.root)
    assert len({line.moves[0] for line in first.lines}) == 3
    engine.go_deeper(analysis.root, analysis.game)
    await until(lambda: not engine.thinking)
    assert engine.finding(analysis.root) is not first
    analysis.play_line(first.lines[0].moves)
    assert analysis.node.ply == len(first.lines[0].moves)


@pytest.mark.parametrize("turn", "WB")
async def test_scores_are_for_white_whoever_is_to_move(tab, worker, turn):
    analysis = await tab.analyse(fen=f"{turn}:Wa1,c1,e1,g1,b2,d2:Bb8,f8,h8")
    finding = (await weigh(analysis, worker)).finding(analysis.root)
    assert finding.lines[0].score > 100
    assert finding.expected > 0.8


@pytest.mark.parametrize(
    ("fen", "variant", "verdict", "expected"),
    [
        ("W:WKa1:Bc3", "russian", 1, 1),
        ("B:Wf6:BKh8", "russian", -1, 0),
        ("W:Wa1:Bc3", "russian", -2, 0),
        ("W:WKa3:BKh4", "russian", 0, 0.5),
        ("W:WKa1:Bc3", "brazilian", None, 1),
    ],
)
async def test_the_tables_give_a_verdict_in_russian_only(
    tab, worker, fen, variant, verdict, expected
):
    analysis = await tab.analyse(fen=fen, variant=variant)
    finding = (await weigh(analysis, worker)).finding(analysis.root)
    assert (finding.verdict, finding.expected) == (verdict, expected)


async def test_in_the_tables_each_move_has_a_result_and_the_movers_best_is_first(tab, worker):
    analysis = await tab.analyse(fen="B:Wb4,g3:Bd6,f6,g5")
    finding = (await weigh(analysis, worker)).finding(analysis.root)
    assert finding.verdict == -9
    assert list(finding.results.values()) == [-9, -63, 0, 0, 8]


async def test_with_the_engine_off_nothing_is_searched(tab, worker):
    analysis = await tab.analyse()
    assert (await weigh(analysis, worker, search=False)).finding(analysis.root).lines == ()


async def test_a_dead_worker_is_reported_by_the_evaluation_and_the_review(tab):
    dead = WorkerClient(partial(InlineThread, dies_after=0))
    analysis, reviewer = await reviewed(tab, dead)
    assert (reviewer.failed, reviewer.review) == (True, None)
    assert (await weigh(analysis, dead)).failed


async def test_a_review_is_kept_for_as_long_as_its_moves_stand(tab, worker):
    analysis, _ = await reviewed(tab, worker)
    await tab.store.settled()
    assert analysis.saved.review.plies == 2
    reviewer = Reviewer(analysis, tab.another().store, worker, lambda: None)
    await reviewer.load()
    assert reviewer.whole
    assert [said.move for said in reviewer.review.mistakes()] == ["c3-d4"]
    analysis.play_line(["g1-f2"])
    assert (reviewer.whole, len(reviewer.assessments())) == (False, 2)
    analysis.go_to_ply(0)
    analysis.play_line(["a1-b2"])
    analysis.promote()
    assert reviewer.review is analysis.saved.review is None


async def test_a_review_shows_the_last_moves_while_it_works_on_the_first(tab, worker):
    analysis = await tab.analyse()
    analysis.play_line(["cd4", "ba5", "dc5", "db4"])
    reviewer = Reviewer(analysis, tab.store, worker, lambda: None)
    reviewer.start()
    await until(lambda: reviewer.progress[0] == 2)
    shown = {str(node.move): each.move for node, each in reviewer.assessments().items()}
    assert (shown, reviewer.review) == ({"d6:b4": "d6:b4", "d4-c5": "d4-c5"}, None)
    reviewer.cancel()
    assert not reviewer.assessments()


async def test_a_cancelled_review_leaves_nothing(tab, worker):
    analysis = await tab.analyse()
    analysis.play_line(["cd4", "ba5", "dc5", "db4"])
    reviewer = Reviewer(analysis, tab.store, worker, lambda: None)
    reviewer.start()
    await until(lambda: reviewer.progress[0])
    reviewer.cancel()
    await weigh(analysis, worker)
    await asyncio.sleep(0)
    assert (reviewer.progress, reviewer.review) == (None, None)
    assert not any(key.startswith("reviews/") for key in tab.texts)


async def test_a_retry_refuses_the_mistake_and_takes_any_good_move(tab, worker):
    analysis, reviewer = await reviewed(tab, worker, "W:WKa3:BKh8", "a3-b2")
    mistake = next(iter(reviewer.assessments().items()))
    mistakes = GameMistakes([mistake] * 3, Draws.OFFICIAL)
    run = DrillRunner(mistakes, 1, worker, lambda: None)

    async def attempt(text):
        run.drill.retry()
        run.drill.play(parse_move(text, analysis.root.position))
        await until(lambda: run.drill.stage is not Stage.WAITING)
        return run.drill.stage

    best = mistake[1].best_move
    assert await attempt("a3-b2") is Stage.WRONG
    assert await attempt(best) is Stage.SOLVED
    assert await run.next()
    assert await attempt("a3-b4" if best != "a3-b4" else "a3-c5") is Stage.SOLVED
    assert await run.next()
    run.drill.reveal()
    assert await attempt(best) is Stage.REVEALED
    assert (await run.next(), mistakes.solved) == (False, 2)


async def test_a_pasted_game_gives_mistakes_only_for_the_side_that_is_claimed(tab, worker):
    saved = await keep_game(tab.store, next(read_pdn('[FEN "W:Wd4,f2,g1,h2:Bc7,f4,f6,h4"] 1. de5')))
    reviewer = Reviewer(await tab.analyse(game=saved.id), tab.store, worker, lambda: None)
    reviewer.start()
    await until(lambda: not reviewer.progress)
    counts = [len(tab.store[MISTAKES].values)]
    for side in (Color.WHITE, Color.WHITE, Color.BLACK):
        await reviewer.claim(side)
        counts.append(len(tab.store[MISTAKES].values))
    assert (reviewer.asks_side, counts) == (True, [0, 1, 1, 0])


async def test_a_review_of_version_1_is_read_and_a_damaged_one_set_aside(tab):
    text = (FIXTURES / "review-1.json").read_text()
    tab.texts |= {"reviews/a": text, "reviews/b": text.replace('"rating"', '"mark"')}
    assert [each.move for each in (await stored_review(tab.store, "a")).mistakes()] == ["c3-d4"]
    assert (await stored_review(tab.store, "b"), tab.troubles) == (None, [Trouble.DAMAGED])


async def test_a_review_of_version_1_loses_only_its_unchecked_reasons(tab):
    old = json.loads((FIXTURES / "review-1.json").read_text())
    for flaw, kept in (("cramped", None), ("slow-gain", None), ("slow-loss", "slow-loss")):
        why = {"flaw": flaw, "moves": ["c3-d4"], "squares": [], "count": 1}
        old["review"]["moves"][0] |= {"explanation": why, "motifs": []}
        tab.texts["reviews/a"] = json.dumps(old)
        (mistake,) = (await stored_review(tab.store, "a")).mistakes()
        assert (mistake.reason, mistake.why.moves[0]) == (kept, "c3-d4")


async def test_a_review_of_version_2_and_the_verdicts_of_a_game_are_read(tab):
    tab.texts["reviews/a"] = (FIXTURES / "review-2.json").read_text()
    tab.texts["verdicts/a"] = (FIXTURES / "stored/verdicts-1.json").read_text()
    (mistake,) = (await stored_review(tab.store, "a")).mistakes()
    assert (mistake.move, mistake.plan.moves[0]) == ("c3-d4", mistake.best_move)
    assert await verdicts_in(tab.store, "a") == [mistake]


async def test_next_mistake_goes_through_the_players_marked_moves_and_round_again(tab, worker):
    analysis, reviewer = await reviewed(tab, worker, START, CARELESS)
    marked = [move for move in reviewer.review.moves if move.rating.is_marked]
    assert reviewer.mistake_near(later=True) == marked[0].ply
    await reviewer.claim(Color.BLACK)
    assert reviewer.mistake_near(later=True) != marked[0].ply
    await reviewer.claim(Color.WHITE)
    own, visited = [move.ply for move in marked if move.side is Color.WHITE], []
    analysis.go_to_ply(0)
    assert reviewer.mistake_near(later=False) is None
    for _ in range(len(own) + 1):
        visited.append(reviewer.mistake_near(later=True))
        analysis.go_to_ply(visited[-1])
    assert visited == [*own, own[0]]


async def test_a_missing_table_is_asked_for_until_it_comes(tab, worker, monkeypatch, tmp_path):
    monkeypatch.setattr(evaluation, "STAGES", (50, 100))
    monkeypatch.setattr(evaluation, "_SECONDS_TO_ASK_AGAIN", 0)
    analysis = await tab.analyse(fen="W:Wb4,c3,e3:Bb6,g5")
    monkeypatch.setattr(runner, "Engine", partial(Engine, folder=tmp_path))
    shutil.copy(DATA / "russian.tables", tmp_path)
    engine = await weigh(analysis, worker)
    assert (engine.table_missing, engine.finding(analysis.root).verdict) == (True, None)
    shutil.copy(DATA / "russian-mmm-mm.tables", tmp_path)
    await until(lambda: engine.finding(analysis.root).verdict)
    assert not engine.table_missing
