"""What the tests of linked devices store, and look for."""

import json

from shashki.store.records.games.kind import GAMES
from shashki.store.records.progress import LESSONS, Passed


async def learn(device, lesson):
    device.store[LESSONS].put(lesson, Passed(("one",)))
    await device.store.settled()


def lessons(device):
    return {key.rpartition("/")[2] for key in device.records() if "lesson" in key}


def games(device):
    return {key for key in device.profile.texts if key.startswith(GAMES.prefix)}


def on_relay(relay):
    return sum(len(json.dumps(copies[-1])) for copies in relay.stored.values())
