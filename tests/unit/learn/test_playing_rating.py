import re
from random import Random
from statistics import mean

import pytest

from shashki.ladder import LADDER
from shashki.learn.glicko import Glicko
from shashki.learn.playing_rating import RUNG_RATINGS, SCORES, LadderGame, next_opponent, next_step
from shashki.learn.standing import DAY, LOWEST
from tools.check_rating import MARGIN, PLAYERS, simulate
from tools.site import ROOT


def rate(*results, apart=1):
    """Each result is a rung's number, and + = or - ; `+u` is a win after Undo."""
    games, steps = [], []
    for number, text in enumerate(results):
        rung, sign, undone = re.fullmatch(r"(\d+)([-=+])(u?)", text).groups()
        level = list(LADDER)[int(rung) - 1]
        games.append(LadderGame(number * apart, "", level, "-=+".index(sign), not undone))
        if not undone:
            steps.append(next_step(steps[-1] if steps else None, games[-1]))
    return games, steps


@pytest.mark.parametrize(
    ("player", "games", "expected"),
    [
        ((400, 500), [(400, 1)], (634.7035, 286.2047, 0.05999926)),
        ((700, 60), [(2545, 1)], (721.2522, 60.8989, 0.06001339)),
        ((2100, 80, 0.09), [(985, 0), (2138, 0.5)], (2065.9022, 79.3884, 0.09002557)),
    ],
)
def test_glicko_gives_what_the_npm_package_glicko2_does(player, games, expected):
    after = Glicko(*player).after([(Glicko(rating, 30), score) for rating, score in games])
    assert after == pytest.approx(expected, rel=2e-6)


def test_rungs_are_placed_by_the_published_scores():
    page = (ROOT / "docs/benchmarks.md").read_text("utf-8").partition("### The ladder")[2]
    published = re.findall(r"^\| \d+ \| [^|]+ \| ([\d.]+)%", page, re.MULTILINE)[1 : len(LADDER)]
    assert (list(RUNG_RATINGS), list(map(float, published))) == (list(LADDER), [*SCORES.values()])
    for below, level in zip(LADDER, SCORES, strict=False):
        expected = 100 / (1 + 10 ** ((RUNG_RATINGS[below] - RUNG_RATINGS[level]) / 400))
        assert expected == pytest.approx(SCORES[level], abs=0.2)


def test_twenty_games_bring_most_players_within_100_and_favour_nobody():
    random = Random(1)
    errors = [
        [simulate(*each, 20, random)[-1].rating - each[0] for _ in range(60)] for each in PLAYERS
    ]
    assert mean(abs(error) <= MARGIN for each in errors for error in each) > 0.68
    assert max(abs(mean(each)) for each in errors) < 60


def test_any_history_gives_a_sound_rating_that_a_win_never_lowers():
    random = Random(2)
    for _ in range(30):
        signs = random.choice(("+", "-", "+-", "+=-", "+++++-"))
        results = [f"{random.randint(1, 10)}{random.choice(signs)}" for _ in range(100)]
        for step in rate(*results, apart=random.choice((1, DAY, 10_000 * DAY)))[1]:
            assert LOWEST <= step.rating < 4_500
            assert step.gain * (step.game.points - 1) >= 0


def test_rating_settles_only_against_equals_and_is_provisional_again_after_months():
    even = ["4+", "4-"] * 10
    assert not rate(*even)[1][-1].provisional
    assert rate(*["1+"] * 20)[1][-1].provisional
    last = rate(*even)[1][-1]
    assert next_step(last, last.game._replace(ended=200 * DAY)).provisional


def test_losing_a_first_game_to_the_top_rung_gives_no_masters_rating():
    assert rate("10-")[1][-1].rating < RUNG_RATINGS["amateur"]


@pytest.mark.parametrize(
    ("results", "rung"),
    [
        ("1+", 2),
        ("1-", 1),
        ("10+", 10),
        ("1+u", 2),
        ("1+ 2+ 3- 3- 3- 3-", 2),
        ("1- 1- 1+u 2+u 3+u 4+u 5-", 4),
        ("1+ 2- 2- 10-", 1),
        ("8+ 8- 8+ 8- 8+ 1+", 8),
    ],
)
def test_next_opponent(results, rung):
    assert next_opponent(*rate(*results.split())) == list(LADDER)[rung - 1]
