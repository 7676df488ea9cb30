import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shashki.notation import read_pdn, write_pdn
from shashki.rules import Color, Draws
from shashki.store.backend import Trouble
from shashki.store.clock import Clock
from shashki.store.export import as_pdn
from shashki.store.formats import DamagedError, TooNewError, decode
from shashki.store.game import Computer, GameEnd, Mode, SavedGame, Stop
from shashki.store.game_store import GameStore
from shashki.store.settings import KEY, Settings, SettingsStore
from shashki.store.setup import Setup
from stand_ins import MemoryRecords, MemorySlots

STORED = Path(__file__).parents[2] / "fixtures/stored"
GAME = (STORED / "game-1.json").read_text("utf-8")
SETTINGS = (STORED / "settings-1.json").read_text("utf-8")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def test_a_game_of_version_1_opens_whole():
    saved = SavedGame.decode(GAME)
    assert [str(move) for move in saved.game.moves] == ["c3-d4", "f6-e5", "d4:f6"]
    assert (saved.mode, saved.player, saved.game.draws) == (Mode.COACH, Color.BLACK, Draws.CASUAL)
    assert (saved.computer, saved.names) == (Computer("matched", 1.25), ("", "Әлия"))
    assert saved.clock == Clock(180, 2, (180, 171.5, 180.25), 3.5)
    assert (saved.result, saved.ratings) == (GameEnd(Stop.RESIGNATION, Color.WHITE), ("", "good"))
    assert json.loads(saved.encode()).items() >= json.loads(GAME).items()


def test_settings_of_version_1_open_whole():
    setup = Setup(draws=Draws.CASUAL, side="black", level="matched", clock=Clock(180, 2), odds=1)
    assert Settings.decode(SETTINGS) == Settings(
        "kk", "dark", False, "Әлия", 1.25, {"computer": setup}
    )


def test_pdn_keeps_the_start_the_draw_rule_and_the_result():
    saved = SavedGame.decode(GAME)
    (read,) = read_pdn(write_pdn(as_pdn(saved, "A", "B")))
    assert (read.draws, read.result) == (Draws.CASUAL, "1-0")
    assert read.game().positions == saved.game.positions


@pytest.mark.parametrize(
    ("kind", "text"), [(SavedGame, GAME), (Settings, SETTINGS)], ids=["game", "settings"]
)
@given(data=st.data(), value=JSON)
def test_any_changed_field_is_read_or_clearly_refused(kind, text, data, value):
    part = record = json.loads(text)
    name = data.draw(st.sampled_from(sorted(part)))
    while isinstance(part[name], dict) and data.draw(st.booleans()):
        part = part[name]
        name = data.draw(st.sampled_from(sorted(part)))
    part[name] = value
    with suppress(DamagedError, TooNewError):
        again = kind.decode(json.dumps(record)).encode()
        assert kind.decode(again).encode() == again


def test_migrations_run_in_order():
    steps = {1: lambda old: {"n": old["n"] + 1}, 2: lambda old: {"n": old["n"] * 10}}
    assert decode('{"version": 1, "n": 1}', 3, steps).get("n", int) == 20


@pytest.mark.parametrize(
    "text", ["", "[1]", GAME.replace("f6-e5", "f6-f5"), "[" * 100_000], ids=range(4)
)
async def test_a_damaged_game_is_set_aside(text):
    records, troubles = MemoryRecords({"games/1": text}), []
    assert await GameStore(records, troubles.append).load("1") is None
    ((key, kept),) = records.texts.items()
    assert (key.startswith("damaged/games/1/"), kept, troubles) == (True, text, [Trouble.DAMAGED])


async def test_a_game_from_a_later_version_is_left_alone():
    records, troubles = MemoryRecords({"games/1": '{"version": 99}'}), []
    assert await GameStore(records, troubles.append).load("1") is None
    assert (records.texts, troubles) == ({"games/1": '{"version": 99}'}, [Trouble.TOO_NEW])


def test_damaged_settings_are_set_aside():
    slots, troubles = MemorySlots({KEY: "{oops"}), []
    SettingsStore(slots, troubles.append).update(theme="dark")
    assert "{oops" in slots.values()
    assert (Settings.decode(slots[KEY]).theme, troubles) == ("dark", [Trouble.DAMAGED])


def test_settings_from_a_later_version_are_never_overwritten():
    slots = MemorySlots({KEY: '{"version": 99}'})
    store = SettingsStore(slots, lambda trouble: None)
    store.update(theme="dark")
    assert (store.current.theme, slots) == ("dark", {KEY: '{"version": 99}'})


def test_two_tabs_each_keep_the_others_change_of_settings():
    slots = MemorySlots()
    one, other = (SettingsStore(slots, pytest.fail) for _ in range(2))
    one.update(theme="dark")
    other.update(sound=False)
    assert Settings.decode(slots[KEY]) == Settings(theme="dark", sound=False)


@pytest.mark.parametrize(
    ("chosen", "wishes", "used"),
    [("auto", ["de", "kk-KZ", "ru"], "kk"), ("auto", ["de"], "en"), ("ru", ["en-GB"], "ru")],
)
def test_the_language_is_the_chosen_one_or_the_browsers(chosen, wishes, used):
    assert Settings(language=chosen).language_among(wishes) == used
