from shashki.app.device.profiles import Profiles
from shashki.store.records.settings import SETTINGS, Settings
from tools.memory_storage import MemoryTab


def test_players_are_listed_added_and_removed_and_the_first_stays():
    profiles = Profiles(tab := MemoryTab())
    assert profiles.names() == {"": ""}
    tab.set("shashki.settings", SETTINGS.format.encode(first := Settings("kk", name="Мама")))
    before = dict(tab.profile.local)
    second, third = profiles.add(" Тимур ", first), profiles.add("Алия", first)
    assert list(profiles.names().items()) == [("", "Мама"), (third, "Алия"), (second, "Тимур")]
    assert SETTINGS.read("", tab.get(f"shashki-{third}.settings")) == Settings("kk", name="Алия")
    tab.set(f"shashki-{second}.first-paint", "{}")
    assert [len(profiles.remove(each)) for each in ("", second, third)] == [0, 2, 2]
    assert tab.profile.local == before
