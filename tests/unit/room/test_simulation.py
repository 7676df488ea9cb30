import pytest

from shashki.app.rooms.session import Session
from tools.rooms.simulate import Schedule


def test_a_hundred_schedules_keep_one_history_and_heal():
    totals = [Schedule(seed).play() for seed in range(100)]
    for event in ("crossings", "reopenings", "entries accepted in storms"):
        assert sum(counts[event] for counts in totals) > 50


def send_although_the_write_failed(monkeypatch):
    async def perform(self, step, real=Session._perform, **options):
        await real(self, step, **options)
        if step.write and self.unsaved:
            await real(self, type(step)(frames=step.frames), **options)

    monkeypatch.setattr(Session, "_perform", perform)


def never_send_again(monkeypatch):
    monkeypatch.setattr("shashki.app.rooms.paths.Backoff.fires", lambda *_: False)


@pytest.mark.parametrize("fault", [send_although_the_write_failed, never_send_again])
def test_simulation_notices_a_planted_fault(monkeypatch, fault):
    fault(monkeypatch)
    with pytest.raises(AssertionError):
        all(Schedule(seed).play() for seed in range(50))
