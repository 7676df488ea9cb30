"""Stored records, and backups of them."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from random import Random
from typing import Any

from shashki.app.analysis.place import Place
from shashki.app.learn.items import Passed, encode_item
from shashki.app.library import backup
from shashki.app.library.backup import PROGRESS, SETTINGS, Backup, Item, looks_like_backup
from shashki.app.library.catalogue import Catalogue
from shashki.app.library.entry import ANALYSED, IMPORTED, Entry
from shashki.app.library.exporting import Export
from shashki.app.library.restoring import Restore
from shashki.app.library.study import NOTES, STUDIES, Study
from shashki.notation import read_pdn
from shashki.rules import Color
from shashki.store.backend import Texts, Trouble
from shashki.store.clock import Clock
from shashki.store.formats import DamagedError, TooNewError, encode
from shashki.store.game import Computer, GameEnd, Mode, SavedGame, Stop
from shashki.store.game_store import GAMES
from shashki.store.settings import Settings, SettingsStore
from shashki.store.setup import Setup
from tools.fuzz import samples
from tools.fuzz.mutation import spoil_bytes, spoil_json
from tools.fuzz.notation import ENCODINGS, LINE_ENDS, PDN_WORDS, TITLES
from tools.fuzz.running import Reader

_TIME = 1_700_000_000_000


class _Profile:
    """One browser's records and settings. Nothing that was restored may later prove damaged."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self.settings = SettingsStore(self, self.report)

    def report(self, trouble: Trouble) -> None:
        raise AssertionError(f"storage was left {trouble.name}")

    def get(self, _key: str) -> str | None:
        return None

    def set(self, _key: str, text: str | None) -> None:
        Settings.decode(text or "")

    def under(self, _prefix: str) -> dict[str, str]:
        return {}

    async def read(self, key: str) -> str | None:
        return self.texts.get(key)

    async def scan(
        self, prefix: str, *, before: str | None = None, limit: int | None = None
    ) -> list[tuple[str, str]]:
        keys = [k for k in self.texts if k.startswith(prefix) and (before is None or k < before)]
        return [(key, self.texts[key]) for key in sorted(keys, reverse=True)[:limit]]

    async def write(self, changes: Texts, _expected: Texts | None = None) -> bool:
        self.texts = {k: text for k, text in {**self.texts, **changes}.items() if text is not None}
        return True

    def watch(self, _changed: Callable[[list[str]], None]) -> Callable[[], None]:
        return lambda: None

    async def restore(self, data: bytes) -> Restore:
        work = Restore(self, self.report, self.settings, data)
        await work.run()
        return work


def _game(random: Random) -> SavedGame:
    game = samples.game(random)
    return SavedGame(
        mode=random.choice(list(Mode)),
        game=game,
        player=random.choice(list(Color)),
        computer=Computer("amateur", 1.0),
        clock=random.choice((None, Clock(300, 2, (250.5,) * game.ply))),
        stopped=random.choice((None, GameEnd(Stop.RESIGNATION, Color.WHITE))),
        names=(random.choice(samples.NAMES), ""),
        ratings=("good",) * random.randint(0, game.ply),
        id="one",
        started=_TIME,
        updated=_TIME + random.randrange(3),
    )


def _study(random: Random) -> Study:
    kind = random.choice((IMPORTED, ANALYSED, NOTES))
    record, own_id = next(read_pdn(samples.pdn(random))), "one" if kind == NOTES else "two"
    return Study(record, kind, own_id, started=_TIME, updated=_TIME + random.randrange(3))


def _settings(random: Random) -> Settings:
    setup = Setup(samples.variant(random), clock=Clock(300, 2), odds=1)
    return Settings(name=random.choice(samples.NAMES), setups={Mode.LOCAL.value: setup})


def _make_record(random: Random) -> tuple[Any, str]:
    makers: list[Callable[[Random], Any]] = [_game, _game, _study, _study, _settings]
    makers += [lambda r: _study(r).entry()._replace(kind=IMPORTED), lambda _: Place("one", (0, 1))]
    sample = random.choice(makers)(random)
    return type(sample), spoil_json(random, sample.encode(), PDN_WORDS)


def _check_record(kind: type[SavedGame | Study | Settings | Entry | Place], text: str) -> bool:
    try:
        written = kind.decode(text).encode()
    except (DamagedError, TooNewError):
        return False
    assert kind.decode(written).encode() == written
    return True


def _items(random: Random) -> list[Item]:
    study = _study(random)
    return [
        Item(SETTINGS, _settings(random).encode()),
        Item(f"{GAMES}one", _game(random).encode(), unfinished=random.random() < 0.5),
        Item(STUDIES + study.id, study.encode()),
        Item(f"{PROGRESS}lesson/1", encode_item(Passed(("a",)), _TIME + random.randrange(3))),
    ]


def _lines(items: list[Item]) -> list[str]:
    heading = encode(backup.VERSION, {"format": backup.FORMAT, "made": _TIME})
    return [heading, *(item.line() for item in items), json.dumps({"records": len(items)})]


def _make_backup(random: Random) -> tuple[bytes, bytes]:
    """A spoilt backup, and one of what the profile holds beforehand."""
    items = _items(random)
    earlier = _lines(random.choice(([], items, _items(random))))
    at, layer = random.randrange(len(items)), random.random()
    if layer < 0.6:
        items[at] = items[at]._replace(text=spoil_json(random, items[at].text, PDN_WORDS))
    elif layer < 0.7:
        items.append(items[at]._replace(key=random.choice((*(i.key for i in items), "rooms/a"))))
    lines = _lines(items)
    if 0.7 <= layer < 0.9:
        at = random.randrange(len(lines))
        lines[at] = spoil_json(random, lines[at])
    data = "\n".join(lines).encode(random.choice(ENCODINGS), "replace")
    return spoil_bytes(random, data) if layer >= 0.9 else data, "\n".join(earlier).encode()


async def _check_backup(data: bytes, earlier: bytes) -> bool:
    here, there = _Profile(), _Profile()
    await here.restore(earlier)
    held = {key for key in here.texts if key.startswith(backup.PREFIXES)}
    work = await here.restore(data)
    assert held <= set(here.texts), "a record was removed"
    entries = Catalogue(here, here.report).everything()
    await Export(here, here.report, entries, lambda saved: saved.names).run()
    again = Backup(here, here.report, here.settings.current)
    await again.run()
    await there.restore("\n".join(again.lines).encode("ascii"))
    assert there.texts == here.texts, set(there.texts.items()) ^ set(here.texts.items())
    return not (work.refusal or work.cut_short or work.tally.damaged or work.tally.too_new)


def _make_resaved(random: Random) -> tuple[bytes, bytes]:
    """A backup as an editor or a messenger would leave it, and as it was made."""
    lines, pad = _lines(_items(random)), random.choice(("", " ", "\t"))
    title = random.choice(("", random.choice(TITLES)))
    spaced = [title, *(pad + line + pad for line in lines), random.choice(("", "```", "\x1a"))]
    text = (random.choice(LINE_ENDS) * random.randint(1, 2)).join(spaced)
    return text.encode(random.choice(ENCODINGS), "replace"), "\n".join(lines).encode()


async def _check_resaved(data: bytes, original: bytes) -> bool:
    assert looks_like_backup(data)
    here, there = _Profile(), _Profile()
    work, usual = await here.restore(data), await there.restore(original)
    assert (work.refusal, work.cut_short, vars(work.tally)) == (None, False, vars(usual.tally))
    assert (here.texts, here.settings.current) == (there.texts, there.settings.current)
    return True


READERS = {
    "record": Reader(_make_record, _check_record),
    "backup": Reader(_make_backup, lambda *case: asyncio.run(_check_backup(*case))),
    "resaved-backup": Reader(_make_resaved, lambda *case: asyncio.run(_check_resaved(*case))),
}
