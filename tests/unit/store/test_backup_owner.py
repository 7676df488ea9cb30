"""A backup that may be another player's is asked about before it is restored."""

import pytest

from own_records import BACKUPS, GAME, solve
from players import Player, played
from shashki.app.library.backups import Restore
from shashki.app.library.input_file import InputFile
from shashki.store.records.homework import HOMEWORK, Homework, PupilWork
from shashki.store.records.settings import SETTINGS, Settings


async def pupil(name, *, plays=True):
    tab = Player()
    tab.store[SETTINGS].put("", Settings(name=name))
    await tab.take(GAME)
    if plays:
        await tab.keep(played("1. cd4"))
        await tab.keep(played("1. cd4", id="r-between-them"))
        tab.store[HOMEWORK].put("0123456789", Homework("code", "", PupilWork("0123456789")))
        await solve(tab, a=True)
    return tab


@pytest.mark.parametrize(
    ("theirs", "here", "plays", "stranger"),
    [
        ("Әлия", "Бота", True, "Әлия"),
        ("", "", True, ""),
        ("Әлия", "әлия", True, None),
        ("Әлия", "Бота", False, None),
    ],
)
@BACKUPS
async def test_a_backup_that_may_be_anothers_is_asked_about(back_up, theirs, here, plays, stranger):
    other, tab = await pupil(theirs), await pupil(here, plays=plays)
    before = dict(tab.texts)
    work = await tab.run(Restore(tab.store, InputFile.of(await back_up(other)), asks=True))
    assert (work.stranger, tab.texts == before) == (stranger, stranger is not None)


@BACKUPS
async def test_ones_own_backup_is_not_asked_about_even_under_a_new_name(back_up):
    tab = await pupil("")
    data = await back_up(tab)
    tab.store[SETTINGS].put("", Settings(name="Әлия"), Settings())
    assert (await tab.run(Restore(tab.store, InputFile.of(data), asks=True))).stranger is None
