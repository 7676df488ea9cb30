import asyncio
from functools import partial
from pathlib import Path

import pytest

from shashki.app.analysis import evaluation
from shashki.app.analysis.evaluation import Evaluation
from shashki.app.analysis.retry import Retry, Stage
from shashki.app.analysis.reviewer import Reviewer, decode_review
from shashki.app.jobs import review as review_job
from shashki.app.jobs.thinker import Thinker
from shashki.coach import review
from shashki.notation import parse_move
from shashki.rules import Draws
from shashki.store.formats import DamagedError
from stand_ins import InlineThread, until

#: White's c3-d4 leaves the man to be taken.
HANGING = "W:Wa1,c3,g1,h2:Bb8,e5,h6,h8"


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(evaluation, "STAGES", (300, 3000))
    monkeypatch.setattr(evaluation, "_SETTLING_SECONDS", 0)
    monkeypatch.setattr(review_job, "review", partial(review, nodes=3000))


async def weigh(notebook, thinker, **options):
    engine = Evaluation(thinker, lambda: None)
    engine.follow(notebook.node, notebook.game, **options)
    await until(lambda: engine.failed or (engine.finding(notebook.node) and not engine.thinking))
    return engine


async def reviewed(tab, thinker, fen=HANGING, line="c3-d4 e5:c3"):
    notebook = await tab.open(fen=fen)
    notebook.play_line(line.split())
    reviewer = Reviewer(notebook.study, tab.studies, thinker, lambda: None)
    reviewer.start()
    await until(lambda: not reviewer.progress)
    return notebook, reviewer


@pytest.mark.parametrize("variant", ["russian", "brazilian", "international"])
async def test_three_legal_lines_are_found_and_can_be_deepened(tab, thinker, variant):
    notebook = await tab.open(variant=variant)
    engine = await weigh(notebook, thinker)
    first = engine.finding(notebook.root)
    assert len({line.moves[0] for line in first.lines}) == 3
    engine.go_deeper(notebook.root, notebook.game)
    await until(lambda: not engine.thinking)
    assert engine.finding(notebook.root) is not first
    notebook.play_line(first.lines[0].moves)
    assert notebook.node.ply == len(first.lines[0].moves)


@pytest.mark.parametrize("turn", "WB")
async def test_scores_are_for_white_whoever_is_to_move(tab, thinker, turn):
    notebook = await tab.open(fen=f"{turn}:Wa1,c1,e1,g1,b2,d2:Bb8,f8,h8")
    finding = (await weigh(notebook, thinker)).finding(notebook.root)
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
    tab, thinker, fen, variant, verdict, expected
):
    notebook = await tab.open(fen=fen, variant=variant)
    finding = (await weigh(notebook, thinker)).finding(notebook.root)
    assert (finding.verdict, finding.expected) == (verdict, expected)


async def test_with_the_engine_off_nothing_is_searched(tab, thinker):
    notebook = await tab.open()
    assert (await weigh(notebook, thinker, search=False)).finding(notebook.root).lines == ()


async def test_a_dead_worker_is_reported_by_the_evaluation_and_the_review(tab):
    dead = Thinker(partial(InlineThread, dies_after=0))
    notebook, reviewer = await reviewed(tab, dead)
    assert (reviewer.failed, reviewer.review) == (True, None)
    assert (await weigh(notebook, dead)).failed


async def test_a_review_is_kept_for_as_long_as_its_moves_stand(tab, thinker):
    notebook, _ = await reviewed(tab, thinker)
    reviewer = Reviewer(notebook.study, tab.another().studies, thinker, lambda: None)
    await reviewer.load()
    assert reviewer.whole
    assert [said.move for said in reviewer.review.mistakes()] == ["c3-d4"]
    notebook.play_line(["g1-f2"])
    assert (reviewer.whole, len(reviewer.assessments())) == (False, 2)
    notebook.go_to_ply(0)
    notebook.play_line(["a1-b2"])
    notebook.promote()
    assert reviewer.review is None


async def test_a_cancelled_review_leaves_nothing(tab, thinker):
    notebook = await tab.open()
    notebook.play_line(["cd4", "ba5", "dc5", "db4"])
    reviewer = Reviewer(notebook.study, tab.studies, thinker, lambda: None)
    reviewer.start()
    await until(lambda: reviewer.progress[0])
    reviewer.cancel()
    await weigh(notebook, thinker)
    await asyncio.sleep(0)
    assert (reviewer.progress, reviewer.review) == (None, None)
    assert not any(key.startswith("reviews/") for key in tab.records.texts)


async def test_a_retry_refuses_the_mistake_and_takes_any_good_move(tab, thinker):
    notebook, reviewer = await reviewed(tab, thinker, "W:WKa3:BKh8", "a3-b2")
    mistake = next(iter(reviewer.assessments().items()))
    retry = Retry([mistake] * 3, Draws.OFFICIAL, thinker, lambda: None)

    async def attempt(text):
        retry.ask()
        retry.play(parse_move(text, notebook.root.position))
        await until(lambda: retry.stage is not Stage.JUDGING)
        return retry.stage

    best = mistake[1].best_move
    assert await attempt("a3-b2") is Stage.WRONG
    assert await attempt(best) is Stage.RIGHT
    retry.next()
    assert await attempt("a3-b4" if best != "a3-b4" else "a3-c5") is Stage.RIGHT
    retry.next()
    retry.reveal()
    await attempt(best)
    retry.next()
    assert (retry.stage, retry.solved) == (Stage.FINISHED, 2)


def test_a_review_of_version_1_is_read_and_a_damaged_one_refused():
    text = (Path(__file__).parents[3] / "fixtures/review-1.json").read_text()
    assert [said.move for said in decode_review(text).mistakes()] == ["c3-d4"]
    with pytest.raises(DamagedError):
        decode_review(text.replace('"rating"', '"mark"'))
