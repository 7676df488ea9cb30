import random
from pathlib import Path

import pytest

from players import Player, movetext, played
from shashki.app.library.backups import Backup, Restore
from shashki.app.library.input_file import InputFile
from shashki.app.sets.editing import SetEditor
from shashki.learn.standing import DAY, DayRun, Standing, Streak
from shashki.rules import Color
from shashki.store import backup
from shashki.store.backup import BackupItem, looks_like_backup
from shashki.store.core.backend import Trouble
from shashki.store.core.ids import now
from shashki.store.records.games.record import Mode, Stop
from shashki.store.records.progress import LESSONS, OWN, PUZZLES, RATING, STREAK, Passed, Tried
from shashki.store.records.task_sets import SETS, TaskSet
from shashki.store.restoring import Tally

FIXTURES = Path(__file__).parents[3] / "fixtures"
GAME = '[White "Ким"] 1. cd4 {Центр} (1. ab4) ba5 *'
LATER = '{"version":99}'


def run(first, last):
    return Streak((DayRun(first, last),))


async def backup_of(here):
    await here.take(GAME)
    await here.keep(played("1. cd4 ba5", id="going"))
    await here.keep(played("1. ab4", Mode.LOCAL, Stop.RESIGNATION, Color.WHITE))
    here.store[LESSONS].put("1", Passed(("a",)))
    here.settings.update(name="Айгүл", theme="dark")
    return await here.backup()


async def annotate(tab, ply, comment):
    (row,) = await tab.listed("imported")
    (await tab.analyse(game=row.id, ply=str(ply))).comment(comment)


async def imported(tab):
    return [movetext(await tab.game(row.id)) for row in await tab.listed("imported")]


async def test_an_empty_profile_gets_everything(here, there):
    work = await there.restore(await backup_of(here))
    assert (there.records, there.settings.current) == (here.records, here.settings.current)
    assert (work.tally.games, work.tally.learnt, work.cut_short) == (3, 1, False)


@pytest.mark.parametrize("trouble", [Trouble.FULL, Trouble.REFUSED])
async def test_what_storage_has_refused_is_in_the_backup(here, there, trouble):
    first = await here.keep(played("1. cd4 ba5"))
    here.profile.trouble = here.profile.local_trouble = trouble
    await here.keep(first.with_game(first.game.until(1)), first)
    here.store[PUZZLES].put("a", Tried(solved=True))
    await there.restore(await here.backup())
    assert [saved.game.ply for saved in await there.unfinished()] == [1]
    assert (await there.store[PUZZLES].get("a")).solved


async def test_a_restore_that_meets_the_quota_keeps_its_start_and_can_be_finished(here, there):
    await here.take("".join(f'[White "{n}"] 1. cd4 *\n' for n in range(250)))
    data = await here.backup()
    there.profile.quota = len(data)
    assert (await there.restore(data)).storage_failed
    assert 0 < len(await there.listed()) < 250
    there.profile.quota = None
    await there.restore(data)
    assert (there.records, there.warned) == (here.records, False)


async def test_a_page_of_records_may_end_at_an_empty_id(here):
    for name in ("", *map(str, range(31))):
        here.store[LESSONS].put(name, Passed(("a",)))
    await here.run(work := Backup(here.store, lambda _line: None))
    assert not work.partial


async def test_a_set_edited_after_the_date_was_corrected_outlasts_an_older_backup(here):
    ahead = TaskSet(title="Old", updated=now() + 365 * DAY)
    here.store[SETS].update(ahead.key, ahead)
    data = await here.backup()
    SetEditor(here.store[SETS], ahead).update(title="New")
    await here.store.settled()
    await here.restore(data)
    assert (await here.store[SETS].get(ahead.key)).title == "New"


async def test_rooms_and_their_keys_stay_out(here):
    here.texts |= dict.fromkeys(("rooms/a", "index/rooms/open/a", "damaged/rooms/a/1"), "secret")
    assert b"secret" not in await here.backup()


@pytest.mark.parametrize("key", ["rooms/a", "index/games/played/1/a", "settings.x"])
async def test_a_backup_writes_only_what_a_backup_holds(here, there, key):
    line = BackupItem(key, '{"version":1}').line()
    work = await there.restore(await backup_of(here) + b"\n" + line.encode())
    assert (work.tally.damaged, there.records) == (1, here.records)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
async def test_a_backup_saved_again_by_an_editor_reads_the_same(here, there, encoding):
    text = "\n" + (await backup_of(here)).decode()
    await there.restore(text.replace("\n", "\r\n\r\n").encode(encoding))
    assert there.records == here.records


@pytest.mark.parametrize(("above", "below"), [("Мои партии, 2025", ""), ("```json", "```\x1a")])
async def test_words_around_a_backup_are_passed_over(here, there, above, below):
    data = b"\n".join([above.encode(), await backup_of(here), below.encode()])
    work = await there.restore(data)
    assert looks_like_backup(data)
    assert (there.records, work.tally.damaged, work.cut_short) == (here.records, 0, False)


@pytest.mark.parametrize("junk", [b"junk\n", b"\n", b"x", b'{"records":0}\n'])
async def test_an_endless_file_of_junk_is_refused_early_and_its_sound_part_kept(here, there, junk):
    sound, asked = (await backup_of(here)).rpartition(b"\n")[0] + b"\n", []

    async def read(start, end):
        asked.append(end - start)
        return (sound[start:] + junk * ((end - start) // len(junk) + 1))[: end - start]

    work = await there.run(Restore(there.store, InputFile("", 510 << 20, read)))
    assert (work.refusal, there.records) == ("too-damaged", here.records)
    assert max(asked) <= 1 << 20
    assert sum(asked) < 16 << 20


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_lines_and_letters_may_be_split_between_pieces(here, there, monkeypatch, encoding):
    monkeypatch.setattr(backup, "_PIECE", 401)
    work = await there.restore(
        (await backup_of(here)).decode().replace("\n", "\r").encode(encoding)
    )
    assert (there.records, work.tally.damaged, work.cut_short) == (here.records, 0, False)


def test_a_game_that_names_the_format_is_no_backup():
    assert not looks_like_backup(b'[Event "shashki-backup"] 1. cd4 *')


async def test_a_line_or_a_record_nested_too_deep_is_damaged(here, there):
    deep = "[" * 20_000 + "]" * 20_000
    lines = [deep, *(BackupItem(key, deep).line() for key in ("games/a", "progress/a", "settings"))]
    heading, _, rest = (await backup_of(here)).decode().partition("\n")
    work = await there.restore("\n".join([heading, *lines, rest]).encode())
    assert (work.tally.damaged, work.tally.games) == (4, 3)


async def test_settings_chosen_on_this_device_stay(here, there):
    there.settings.update(theme="light")
    await there.restore(await backup_of(here))
    assert (there.settings.current.theme, there.settings.current.name) == ("light", "Айгүл")


@pytest.mark.parametrize(
    ("kind", "backed_up", "later", "kept"),
    [
        (RATING, Standing(979, 5), Standing(760, 1), Standing(979, 5)),
        (RATING, Standing(979, 5), Standing(760, 9), Standing(760, 9)),
        (STREAK, run(96, 100), run(100, 100), run(96, 100)),
        (STREAK, run(96, 100), run(101, 101), run(96, 101)),
        (LESSONS, Passed(("a",)), Passed(("b",)), Passed(("a", "b"))),
        (PUZZLES, Tried(True, updated=1), Tried(due=9, updated=2), Tried(True, due=9, updated=2)),
    ],
)
async def test_progress_is_merged_by_what_it_holds(here, there, kind, backed_up, later, kept):
    here.store[kind].put(OWN, backed_up)
    await there.store[kind].load()
    there.store[kind].update(OWN, later)
    for _ in range(2):
        await there.restore(await here.backup())
        assert there.store[kind].values == {OWN: kept}


async def test_progress_from_a_later_version_neither_replaces_nor_is_replaced(here, there):
    backup = await backup_of(here)
    there.texts["progress/lesson/1"] = LATER
    await there.restore(backup)
    assert there.texts["progress/lesson/1"] == LATER
    before = dict(here.records)
    assert (await here.restore(await there.backup())).tally.too_new == 1
    assert here.records == before


@pytest.mark.parametrize(
    ("mine", "updated", "plies"),
    [
        ("1. cd4", 1, [2]),
        ("1. cd4 ba5 2. dc5", 2**43, [3]),
        ("1. ab4", 1, [1, 2]),
        ("1. cd4", 2**43, [2]),
    ],
    ids=["behind", "ahead", "parted", "behind, with the date wrong"],
)
async def test_a_game_keeps_its_longer_version_or_both(here, there, mine, updated, plies):
    backup = await backup_of(here)
    await there.keep(played(mine, id="going", updated=updated))
    for _ in range(2):
        await there.restore(backup)
        assert sorted(saved.game.ply for saved in await there.unfinished()) == plies


async def test_a_game_imported_on_both_devices_is_one_with_the_notes_of_both(here, there):
    await here.take(GAME)
    await there.take(GAME)
    await annotate(here, 2, "here")
    await annotate(there, 0, "there")
    for _ in range(2):
        await there.restore(await here.backup())
        assert await imported(there) == ["{there} 1. c3-d4 {Центр} (1. a3-b4) 1... b6-a5 {here}"]


@pytest.mark.parametrize("prefix", ["games/i", "index/games/imported/"])
@pytest.mark.parametrize(
    "damage", [lambda text: text[:-9], lambda text: text.replace("b6-", "b5-")]
)
async def test_a_good_backup_brings_back_a_damaged_game(here, prefix, damage):
    backup, before = await backup_of(here), dict(here.records)
    (key,) = (key for key in here.records if key.startswith(prefix))
    here.texts[key] = damage(here.texts[key])
    await here.restore(backup)
    assert {key: text for key, text in here.records.items() if "damaged/" not in key} == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not-a-backup"),
        (GAME.encode(), "not-a-backup"),
        (bytes(range(256)), "not-a-backup"),
        (b'{"version":4,"format":"shashki-backup"}', "too-new"),
    ],
)
async def test_other_files_are_refused(there, data, cause):
    assert ((await there.restore(data)).refusal, there.records) == (cause, {})


async def test_a_cut_file_gives_its_whole_records_and_says_so(here, there):
    backup = await backup_of(here)
    work = await there.restore(backup[: backup.rindex(b'{"key":"games/') + 30])
    assert (work.cut_short, work.tally.games, work.tally.damaged) == (True, 2, 1)


async def test_an_illegal_game_is_passed_over_even_with_a_true_checksum(here, there):
    heading = (await backup_of(here)).splitlines()[0]
    forged = BackupItem("games/going", here.texts["games/going"].replace("b6-a5", "b6-b5"))
    work = await there.restore(heading + b"\n" + forged.line().encode())
    assert (work.tally.damaged, there.records) == (1, {})


async def test_no_damage_to_the_file_changes_what_is_here(here):
    backup = await backup_of(here)
    before, chance = dict(here.records), random.Random(1)
    for _ in range(150):
        data, at = bytearray(backup), chance.randrange(len(backup))
        slip = chance.choice([b"9", b"\n", b'"', b"\xff", b""])
        data[at : at + chance.choice([0, 1, 1, 40])] = slip
        await here.restore(bytes(data))
        assert here.records == before


async def test_full_storage_stops_a_restore(here, there):
    there.profile.trouble = Trouble.FULL
    work = await there.restore(await backup_of(here))
    assert (work.storage_failed, work.tally.games) == (True, 0)


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_a_backup_of_each_version_is_restored(version):
    data = (FIXTURES / f"backup-{version}.jsonl").read_bytes()
    work = await (tab := Player()).restore(data)
    assert work.tally == Tally(games=2, learnt=1)
    assert await imported(tab) == ["1. c3-d4 {Центр} (1. a3-b4) 1... b6-a5"]
    assert [saved.game.ply for saved in await tab.unfinished()] == [2]
    assert tab.settings.current.name == "Айгүл"
    assert ((await tab.restore(data)).tally.known, (await tab.take(GAME)).known) == (2, 1)


async def test_a_game_that_only_gains_a_note_is_not_counted_as_added(here):
    await (there := Player()).restore(await backup_of(here))
    await annotate(here, 2, "Другое")
    assert (await there.restore(await here.backup())).tally == Tally(updated=1, known=2)
