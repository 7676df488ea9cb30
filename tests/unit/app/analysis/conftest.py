import pytest

from players import Player
from shashki.app.jobs.client import WorkerClient
from stand_ins import InlineThread


@pytest.fixture
def tab():
    return Player()


@pytest.fixture
def worker():
    return WorkerClient(InlineThread)
