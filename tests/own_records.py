"""A player's games and tries, and backups of them in today's form and the released one."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from players import Player
from shashki.app.analysis.opening import keep_game
from shashki.app.puzzles.training import Training
from shashki.notation import read_pdn
from shashki.store import backup
from shashki.store.records.games.kind import GAMES

GAME = '[White "Иваноф"]\n[Black "Petrov"]\n\n1. cd4! {Old} ba5 (1... fg5) 1-0\n\n'
OTHER = '[White "A"]\n\n1. ab4 ba5 0-1\n\n'


def as_released(text):
    """A game as version 3 stored it. Its import had begun a moment before it was read."""
    if '"version":3' in text:
        return text
    data = {k: v for k, v in json.loads(text).items() if k not in ("own", "replaced")}
    data["updated"] += 50 * bool(data["collections"] and not json.loads(text)["own"])
    return json.dumps(data | {"version": 3}, separators=(",", ":"))


def put_back(tab):
    """Leave storage as the release before histories would have."""
    for key, text in list(tab.texts.items()):
        if key.startswith(("history/", "index/mark")):
            del tab.texts[key]
        elif key.startswith("games/"):
            tab.texts[key] = as_released(text)


async def old_backup(tab):
    await tab.store.settled()
    texts = {
        key.removeprefix("shashki."): text for key, text in tab.profile.local.items()
    } | tab.texts
    items = [
        backup.BackupItem(key, as_released(text) if key.startswith("games/") else text)
        for key, text in texts.items()
        if backup.kind_of(key)
    ]
    lines = [backup.first_line(), *(item.line() for item in items), backup.last_line(len(items))]
    return "\n".join(lines).encode()


BACKUPS = pytest.mark.parametrize("back_up", [Player.backup, old_backup], ids=["new", "old"])


async def games(tab):
    await tab.store.settled()
    return list((await tab.store[GAMES].read_many()).values())


async def opened(tab, white="Иваноф"):
    """The only game, or the one with this player, at its first move."""
    (saved,) = [g for g in await games(tab) if g.tags.get("White", white) == white]
    return await tab.analyse(game=saved.id, ply="1")


async def paste(tab, text=GAME):
    return await keep_game(tab.store, next(read_pdn(text)))


async def recorded(tab):
    analysis = await tab.analyse()
    analysis.play_line(["c3-d4", "b6-a5"])
    analysis.set_tag("White", "Иваноф")
    analysis.set_result("1-0")
    analysis.go_to_ply(1)
    return analysis


async def solve(tab, **results):
    training = await Training(None, tab.store, Random(0)).load()
    for name, solved in results.items():
        training.rate(SimpleNamespace(id=name, rating=900), solved=solved)
    await tab.store.settled()
    return training
