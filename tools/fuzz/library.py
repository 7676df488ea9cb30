"""Stored records, and backups of them."""

from __future__ import annotations

import asyncio
import json
from dataclasses import replace
from random import Random
from typing import Any

from shashki.app.library.backups import Backup, Restore
from shashki.app.library.exporting import Export
from shashki.app.library.input_file import InputFile
from shashki.app.library.listing import Listing
from shashki.clock import Clock
from shashki.learn.standing import RatedTry, Standing, Streak
from shashki.notation import read_pdn, write_fen
from shashki.rules import RUSSIAN, Color
from shashki.serialise import DamagedError
from shashki.store import backup
from shashki.store.backup import BackupItem, looks_like_backup
from shashki.store.catalogue.selection import no_words
from shashki.store.core.kind import Kind, TooNewError
from shashki.store.records import progress
from shashki.store.records.analysis import LAST, PLACE, Place
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.notes import from_pdn
from shashki.store.records.games.record import Computer, GameRecord, Mode, PlayState, Stop
from shashki.store.records.settings import SETTINGS, Settings
from shashki.store.records.setup import Setup
from tools.fuzz import samples
from tools.fuzz.mutation import spoil_bytes, spoil_json
from tools.fuzz.notation import ENCODINGS, LINE_ENDS, PDN_WORDS, TITLES
from tools.fuzz.running import Reader
from tools.memory_storage import MemoryTab

_TIME = 1_700_000_000_000


def _played(random: Random) -> GameRecord:
    game = samples.game(random)
    clock = random.choice((None, Clock(300, 2, (250.5,) * game.ply)))
    play = PlayState(Computer("amateur", 1.0), clock, ratings=("good",) if game.ply else ())
    saved = GameRecord(
        random.choice([mode for mode in Mode if mode.played]),
        GameMoves.of(game),
        player=random.choice(list(Color)),
        tags={"White": random.choice(samples.NAMES)},
        play=play,
    ).with_game(game, random.choice((None, Stop.RESIGNATION)), Color.WHITE)
    return replace(saved, id="one", created=_TIME, updated=_TIME + random.randrange(3))


def sample_records(random: Random) -> list[tuple[Kind[Any], str, Any]]:
    mode, setup = random.choice((Mode.IMPORTED, Mode.ANALYSED)), Setup(clock=Clock(300, 2), odds=1)
    annotated = replace(from_pdn(next(read_pdn(samples.pdn(random))), mode), id="two")
    rated = RatedTry(random.randrange(3), 0, 900, solved=True)
    return [
        (SETTINGS, "", Settings(name=random.choice(samples.NAMES), setups={"local": setup})),
        (GAMES, "one", _played(random)),
        (GAMES, "two", replace(annotated, created=_TIME, updated=_TIME)),
        (progress.LESSONS, "1", progress.Passed(("a",))),
        (progress.PUZZLES, "1", progress.Tried(True, rated, updated=random.randrange(3))),
        (progress.MISTAKES, "1", progress.Mistake(RUSSIAN, "W:Wa1:Bh8", ("a1-b2",), "a1-b2")),
        (progress.RATING, progress.OWN, Standing(900, random.randrange(3))),
        (progress.STREAK, progress.OWN, Streak().solved_on(20_000 + random.randrange(3))),
    ]


def _version_1(random: Random) -> list[BackupItem]:
    game, kind = samples.game(random), random.choice(("imported", "analysed", "notes"))
    both = {"version": 1, "id": "old", "started": _TIME, "updated": _TIME + random.randrange(2)}
    played = {
        **both,
        "mode": "local",
        "variant": game.variant.name,
        "draws": game.draws.value,
        "fen": write_fen(game.start),
        "moves": [str(move) for move in game.moves],
        "result": "*",
        "names": ["", ""],
        "ratings": [],
    }
    study = {**both, "kind": kind, "fingerprint": "", "pdn": samples.pdn(random)}
    return [
        BackupItem("games/old", json.dumps(played), random.random() < 0.5),
        BackupItem("studies/old", json.dumps(study)),
    ]


def _make_record(random: Random) -> tuple[Kind[Any], str, str]:
    kind, record_id, value = random.choice(
        [*sample_records(random), (PLACE, LAST, Place("one", (0, 1)))]
    )
    return kind, record_id, spoil_json(random, kind.format.encode(value), PDN_WORDS)


def _check_record(kind: Kind[Any], record_id: str, text: str) -> bool:
    try:
        value = kind.read(record_id, text)
    except (DamagedError, TooNewError):
        return False
    assert kind.read(record_id, kind.format.encode(value)) == value
    kind.derived(record_id, value)
    return True


def _items(random: Random) -> list[BackupItem]:
    current = [
        BackupItem(k.prefix + name, k.format.encode(v)) for k, name, v in sample_records(random)
    ]
    return [*current, *_version_1(random)]


def _lines(items: list[BackupItem]) -> list[str]:
    return [backup.first_line(), *(item.line() for item in items), backup.last_line(len(items))]


async def _restore(tab: MemoryTab, data: bytes) -> Restore:
    await (work := Restore(tab.store, InputFile.of(data))).run()
    return work


def _make_backup(random: Random) -> tuple[bytes, bytes]:
    """A spoilt backup, and one of what the profile holds beforehand."""
    items = _items(random)
    earlier = _lines(random.choice(([], items, _items(random))))
    at, layer = random.randrange(len(items)), random.random()
    if layer < 0.6:
        items[at] = replace(items[at], text=spoil_json(random, items[at].text, PDN_WORDS))
    elif layer < 0.7:
        items.append(replace(items[at], key=random.choice((*(i.key for i in items), "rooms/a"))))
    lines = _lines(items)
    if 0.7 <= layer < 0.9:
        at = random.randrange(len(lines))
        lines[at] = spoil_json(random, lines[at])
    data = "\n".join(lines).encode(random.choice(ENCODINGS), "replace")
    return spoil_bytes(random, data) if layer >= 0.9 else data, "\n".join(earlier).encode()


async def _check_backup(data: bytes, earlier: bytes) -> bool:
    here, there = MemoryTab(), MemoryTab()
    await _restore(here, earlier)
    held = set(_backed_up(here))
    work = await _restore(here, data)
    assert held <= set(here.texts), "a record was removed"
    ids, lines = Listing(here.store, no_words).matches(), list[str]()
    await Export(here.store, ids, lambda _saved: ("", ""), len).run()
    await Backup(here.store, lines.append).run()
    await _restore(there, "".join(lines).encode("ascii"))
    assert _backed_up(there) == _backed_up(here)
    assert not here.troubles, "something that was restored proved damaged"
    return not (work.refusal or work.cut_short or work.tally.damaged or work.tally.too_new)


def _backed_up(tab: MemoryTab) -> dict[str, str]:
    return {key: text for key, text in tab.texts.items() if backup.kind_of(key)}


def _make_resaved(random: Random) -> tuple[bytes, bytes]:
    """A backup as an editor or a messenger would leave it, and as it was made."""
    lines, pad = _lines(_items(random)), random.choice(("", " ", "\t"))
    title = random.choice(("", random.choice(TITLES)))
    spaced = [title, *(pad + line + pad for line in lines), random.choice(("", "```", "\x1a"))]
    text = (random.choice(LINE_ENDS) * random.randint(1, 2)).join(spaced)
    return text.encode(random.choice(ENCODINGS), "replace"), "\n".join(lines).encode()


async def _check_resaved(data: bytes, original: bytes) -> bool:
    assert looks_like_backup(data)
    here, there = MemoryTab(), MemoryTab()
    work, usual = await _restore(here, data), await _restore(there, original)
    assert (work.refusal, work.cut_short, vars(work.tally)) == (None, False, vars(usual.tally))
    assert (_backed_up(here), here.profile.local) == (_backed_up(there), there.profile.local)
    return True


READERS = {
    "record": Reader(_make_record, _check_record),
    "backup": Reader(_make_backup, lambda *case: asyncio.run(_check_backup(*case))),
    "resaved-backup": Reader(_make_resaved, lambda *case: asyncio.run(_check_resaved(*case))),
}
