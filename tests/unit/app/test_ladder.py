"""The ladder's weakest rungs, and the stars."""

from dataclasses import replace

import pytest

from players import Player, played
from shashki.app.play.stars import award, rung_above, star_count
from shashki.rules import RUSSIAN, Color
from shashki.store.records.games.record import Computer, Mode, Stop
from shashki.store.records.setup import Setup
from shashki.store.records.stars import STARS
from stand_ins import settle
from tools.engine.check_ladder import rung_score


def won(name="a", level="rung-2", mode=Mode.COMPUTER, winner=Color.WHITE):
    saved = played("1. cd4", mode, Stop.RESIGNATION, winner, player=Color.WHITE, id=name)
    return saved.with_play(computer=Computer(level, 0))


@pytest.mark.parametrize(("rung", "least", "most"), [(1, 0.35, 0.75), (2, 0.55, 0.95)])
def test_first_rung_is_near_random_and_the_second_is_no_wall(rung, least, most):
    assert least < sum(rung_score(RUSSIAN, rung, 60).points) / 60 < most


async def test_each_game_wins_one_star_up_to_three_and_two_tabs_add_up():
    here = Player()
    tabs = [tab.store[STARS] for tab in (here, here.another())]
    for stars in tabs:
        await stars.load()
    counts = []
    for index, names in enumerate(("aa", "bc", "d")):
        for name in names:
            award(tabs[index % 2], won(name))
        await settle()
        counts.append(star_count(tabs[0], "rung-2"))
    assert counts == [1, 3, 3]


async def test_no_star_for_a_loss_a_coached_game_the_matched_level_or_odds():
    await (stars := Player().store[STARS]).load()
    at_odds = replace(won(), moves=Setup(odds=2).new_game(Mode.COMPUTER, 0).moves)
    for saved in (won(winner=Color.BLACK), won(mode=Mode.COACH), won(level="matched"), at_odds):
        award(stars, saved)
    assert not stars.values


def test_master_has_no_rung_above():
    assert (rung_above("rung-3"), rung_above("master")) == ("novice", None)
