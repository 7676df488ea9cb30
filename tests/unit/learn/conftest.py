import pytest

from shashki.app import playback
from shashki.app.learn import drill


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(drill, "_SECONDS_TO_REPLY", 0)
    monkeypatch.setattr(playback, "_PAUSE_SECONDS", 0)
    for module in (drill, playback):
        monkeypatch.setattr(module, "_SECONDS_A_CAPTURE", 0)
