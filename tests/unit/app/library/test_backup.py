import json
import random
from pathlib import Path

import pytest

from shashki.app.learn import items
from shashki.app.library.backup import Item, looks_like_backup
from shashki.app.library.covering import covers
from shashki.app.library.entry import Entry
from shashki.app.library.notes import notes_on
from shashki.app.library.study import Study
from shashki.notation import read_pdn
from shashki.rules import Color
from shashki.store.backend import Trouble
from shashki.store.game import GameEnd, Stop

FIXTURES = Path(__file__).parents[3] / "fixtures"
GAME = '[White "Ким"] 1. cd4 {Центр} (1. ab4) ba5 *'


def progress(updated, version=items.VERSION):
    return json.dumps({"version": version, "updated": updated})


@pytest.fixture
def backup(here):
    here.take(GAME)
    here.wait(here.studies.save(notes_on(here.play("1. cd4 ba5", id="going"), ("a", "b"), None)))
    here.play("1. ab4", id="over", stopped=GameEnd(Stop.RESIGNATION, Color.WHITE))
    here.texts["progress/lesson/1"] = progress(5)
    here.settings.update(name="Айгүл", theme="dark")
    return here.backup()


def annotate(profile, comment):
    study = profile.study(profile.listed(shelf="imported")[0])
    study.record.end.comment, study.updated = comment, study.updated + 1
    profile.wait(profile.studies.save(study))


def comments(profile):
    return sorted(profile.study(e).record.end.comment for e in profile.listed(shelf="imported"))


def test_an_empty_profile_gets_everything(here, there, backup):
    work = there.restore(backup)
    assert there.texts == here.texts
    assert there.settings.current == here.settings.current
    assert (work.tally.games, work.tally.learnt, work.cut_short) == (3, 1, False)


def test_rooms_and_their_keys_stay_out(here):
    here.texts |= {"rooms/a": "secret", "open-rooms/a": "secret", "damaged/rooms/a/1": "secret"}
    assert b"secret" not in here.backup()


def test_a_backup_cannot_write_a_room(there, backup):
    work = there.restore(backup + b"\n" + Item("rooms/a", "{}").line().encode())
    assert (work.tally.damaged, "rooms/a" in there.texts) == (1, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
def test_a_backup_saved_again_by_an_editor_reads_the_same(here, there, backup, encoding):
    there.restore(("\n" + backup.decode()).replace("\n", "\r\n\r\n").encode(encoding))
    assert there.texts == here.texts


@pytest.mark.parametrize(("above", "below"), [("Мои партии, 2025", ""), ("```json", "```\x1a")])
def test_words_around_a_backup_are_passed_over(here, there, backup, above, below):
    data = b"\n".join([above.encode(), backup, below.encode()])
    work = there.restore(data)
    assert looks_like_backup(data)
    assert (there.texts, work.tally.damaged, work.cut_short) == (here.texts, 0, False)


def test_a_game_that_names_the_format_is_no_backup():
    assert not looks_like_backup(b'[Event "shashki-backup"] 1. cd4 *')


def test_a_game_marked_as_not_unfinished_is_not_offered(there, backup):
    there.restore(backup.replace(b'"unfinished": true', b'"unfinished": false'))
    assert ("games/going" in there.texts, there.wait(there.games.unfinished())) == (True, [])


def test_a_line_or_a_record_nested_too_deep_is_damaged(there, backup):
    deep = "[" * 20_000 + "]" * 20_000
    lines = [deep, *(Item(key, deep).line() for key in ("games/a", "progress/a", "settings"))]
    heading, _, rest = backup.decode().partition("\n")
    work = there.restore("\n".join([heading, *lines, rest]).encode())
    assert (work.tally.damaged, work.tally.games) == (4, 3)


def test_settings_chosen_on_this_device_stay(there, backup):
    there.settings.update(theme="light")
    there.restore(backup)
    assert (there.settings.current.theme, there.settings.current.name) == ("light", "Айгүл")


@pytest.mark.parametrize(("mine", "kept"), [(4, 5), (6, 6)])
def test_the_later_progress_is_kept(there, backup, mine, kept):
    there.texts["progress/lesson/1"] = progress(mine)
    there.restore(backup)
    assert there.texts["progress/lesson/1"] == progress(kept)


def test_progress_from_a_later_version_replaces_nothing(here, there):
    here.texts["progress/lesson/1"] = progress(6, items.VERSION + 1)
    there.texts["progress/lesson/1"] = progress(5)
    assert there.restore(here.backup()).tally.too_new == 1
    assert there.texts["progress/lesson/1"] == progress(5)


def test_progress_from_a_later_version_is_not_replaced(there, backup):
    there.texts["progress/lesson/1"] = later = progress(4, items.VERSION + 1)
    there.restore(backup)
    assert there.texts["progress/lesson/1"] == later


@pytest.mark.parametrize(
    ("larger", "smaller", "covered"),
    [
        ("1. cd4! {a} (1. ab4) ba5", "1. cd4 ba5", True),
        ("1. cd4 (1. cd4 {a} ba5)", "1. cd4 {a} ba5", True),
        ("1. cd4 {a}", "1. cd4 {b}", False),
        ("1. cd4", "1. cd4!", False),
        ("1. cd4 ba5", "1. cd4 ba5 (1... fg5)", False),
        ('[FEN "W:Wc3:Bh8"] 1. cd4', "1. cd4", False),
        pytest.param(*["1. cd4 " + "(1. cd4 ba5)" * 5000] * 2, True, id="one line many times"),
    ],
)
def test_a_study_covers_another_if_it_has_all_its_moves_and_notes(larger, smaller, covered):
    assert covers(next(read_pdn(larger)).root, next(read_pdn(smaller)).root) is covered


@pytest.mark.parametrize(
    ("mine", "plies"), [("1. cd4", [2]), ("1. cd4 ba5 2. dc5", [3]), ("1. ab4", [1, 2])]
)
def test_a_game_keeps_its_longer_version_or_both_where_they_part(there, backup, mine, plies):
    there.play(mine, id="going", updated=1)
    for _ in range(2):
        there.restore(backup)
        assert sorted(e.plies for e in there.listed(shelf="played") if e.result == "*") == plies


def test_notes_added_on_either_side_are_all_kept(here, there, backup):
    there.restore(backup)
    annotate(here, "here")
    there.restore(here.backup())
    there.restore(backup)
    assert comments(there) == ["here"]
    annotate(there, "there")
    for _ in range(2):
        there.restore(here.backup())
        assert comments(there) == ["here", "there"]


def test_a_file_imported_on_both_devices_is_not_doubled(there, backup):
    there.take(GAME)
    there.restore(backup)
    assert len(there.listed(shelf="imported")) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not-a-backup"),
        (GAME.encode(), "not-a-backup"),
        (bytes(range(256)), "not-a-backup"),
        (b'{"version":2,"format":"shashki-backup"}', "too-new"),
    ],
)
def test_other_files_are_refused(there, data, cause):
    assert (there.restore(data).refusal, there.texts) == (cause, {})


def test_a_cut_file_gives_its_whole_records_and_says_so(there, backup):
    work = there.restore(backup[: backup.index(b'{"key": "studies/') + 30])
    assert (work.cut_short, work.tally.games, work.tally.damaged) == (True, 2, 1)


def test_an_illegal_game_is_passed_over_even_with_a_true_checksum(here, there, backup):
    forged = Item("games/going", here.texts["games/going"].replace("b6-a5", "b6-b5"))
    work = there.restore(backup.splitlines()[0] + b"\n" + forged.line().encode())
    assert (work.tally.damaged, there.texts) == (1, {})


def test_no_damage_to_the_file_changes_what_is_here(here, backup):
    before, chance = dict(here.texts), random.Random(1)
    for _ in range(150):
        data, at = bytearray(backup), chance.randrange(len(backup))
        data[at : at + chance.choice([0, 1, 1, 40])] = chance.choice(
            [b"9", b"\n", b'"', b"\xff", b""]
        )
        here.restore(bytes(data))
        assert here.texts == before


def test_full_storage_stops_a_restore(there, backup):
    there.records.trouble = Trouble.FULL
    work = there.restore(backup)
    assert (work.storage_failed, work.tally.games) == (True, 0)


def test_a_backup_of_version_1_is_restored(there):
    work = there.restore((FIXTURES / "backup-1.jsonl").read_bytes())
    assert vars(work.tally) == {"games": 2, "learnt": 1, "known": 0, "damaged": 0, "too_new": 0}
    assert sorted((e.kind, e.white, e.plies) for e in there.listed()) == [
        ("imported", "Ким", 2),
        ("local", "", 2),
    ]
    assert there.settings.current.name == "Айгүл"


def test_a_study_and_its_entry_of_version_1_are_read():
    study = Study.decode((FIXTURES / "study-1.json").read_text("utf-8"))
    assert [(str(n.move), n.comment) for n in study.record.root.children] == [
        ("c3-d4", "Центр"),
        ("a3-b4", ""),
    ]
    assert Entry.decode((FIXTURES / "entry-1.json").read_text("utf-8")) == study.entry()
