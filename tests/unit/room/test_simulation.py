from collections import Counter
from dataclasses import replace

import pytest

from shashki.app.rooms.session import Session
from shashki.room import admission, history
from tools.rooms.simulate import Schedule


def test_fifty_schedules_keep_one_history_and_heal():
    totals = sum((Schedule(seed).play() for seed in range(50)), Counter())
    assert len(totals) == 6
    assert min(totals.values()) > 5


@pytest.mark.parametrize("seed", [57, 88])
def test_seat_that_moves_before_its_guest_has_heard_of_being_seated_heals(seed):
    assert Schedule(seed).play()["seats passed on"]


def confirm_although_the_write_failed(monkeypatch):
    async def store(self, record, report=None, real=Session._store):
        await real(self, record, report)
        self.seat.record = record
        return True

    monkeypatch.setattr(Session, "_store", store)


def seat_anyone(monkeypatch):
    async def proven(*_):
        return True

    monkeypatch.setattr(admission, "_proven", proven)


def order_entries_as_they_arrive(monkeypatch):
    def extended(self, added, real=history.History.extended):
        after = real(self, added)
        return replace(after, _settled=(*map(len, after.logs.values()), after.state))

    monkeypatch.setattr(history.History, "extended", extended)


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        (confirm_although_the_write_failed, "not stored|lost|differ"),
        (seat_anyone, "stolen"),
        (order_entries_as_they_arrive, "two games|a move was lost"),
    ],
)
def test_simulation_notices_a_planted_fault(monkeypatch, fault, complaint):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        all(Schedule(seed).play() for seed in range(100))
