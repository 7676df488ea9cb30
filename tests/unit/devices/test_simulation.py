from dataclasses import replace

import pytest

from shashki.app.devices import own_slots
from shashki.store.history import notes, replica, sharing, versions
from tools.devices.simulate import Schedule


@pytest.mark.parametrize("seed", [*range(12), 1057])
async def test_three_devices_end_alike_with_no_edit_lost_and_nothing_back(seed):
    assert await Schedule(seed).faults() == []


def only_the_latest(found):
    return versions.latest(found)[-1:]


def deletions_forgotten(found):
    found = list(found)
    return versions.latest(versions.live(found) or found)


def clock_alone(_versions, device, now):
    return {device: now}


PLANTED = {
    "the later version replaces the other": (replica, "latest", only_the_latest),
    "a deletion leaves no trace": (replica, "latest", deletions_forgotten),
    "an edit does not note what it saw": (sharing, "seen_after", clock_alone),
    "the later comment replaces the other": (notes, "joined_words", lambda *all: "".join(all[-1:])),
    "shards are not written": (
        own_slots,
        "arrange",
        lambda *parts, real=own_slots.arrange: replace(real(*parts), shards={}),
    ),
}


@pytest.mark.parametrize("fault", PLANTED)
async def test_a_planted_fault_is_caught(fault, monkeypatch):
    monkeypatch.setattr(*PLANTED[fault])
    for seed in range(100):
        if await Schedule(seed).faults():
            return
    pytest.fail("no schedule noticed")
