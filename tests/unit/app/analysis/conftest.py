import pytest

from players import Player
from shashki.app.jobs.thinker import Thinker
from stand_ins import InlineThread


@pytest.fixture
def tab():
    return Player()


@pytest.fixture
def thinker():
    return Thinker(InlineThread)
