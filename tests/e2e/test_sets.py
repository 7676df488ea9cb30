"""The trainer's kit, and several players on one device."""

import csv
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from shashki.app.sets.editing import task_of
from shashki.learn.puzzles import PuzzleSet
from shashki.store.records.task_sets import LONGEST_NOTE, MOST_TASKS, SETS, TaskSet
from tools.browser.tab import PHONE
from tools.puzzles.collection import FILE
from tools.site import NODE_MODULES

PUZZLES = PuzzleSet(FILE.read_bytes())
MARKUP = "=<img src=x onerror=ran=1>"
SHOT = "W:Wc5,e5,h6:Ba5,e7,g3"
OVERFLOWING = """() => [...document.querySelectorAll(".paper, .paper-head, .paper figure")]
  .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
  .map((e) => e.outerHTML.slice(0, 80))"""
READ_QR = """import { readFileSync } from "node:fs";
import { decodeQR } from "qr/decode.js";
const file = readFileSync(process.argv[1]);
const [head, w, h] = file.toString("latin1", 0, 30).match(/P6\\s(\\d+) (\\d+)\\s255\\s/);
process.stdout.write(decodeQR({ width: +w, height: +h, data: file.subarray(head.length) }));"""


def route_of(tab, field):
    expect(tab.page.locator(field)).to_have_value(re.compile("^http"))
    return "#" + tab.page.input_value(field).partition("#")[2]


def test_a_set_goes_from_the_trainer_through_two_pupils_and_back_to_her_table(shared_tab, new_tab):
    trainer, (first, second) = shared_tab, PUZZLES.path[:2]
    trainer.open(f"#/sets/new?puzzles={first.id},{second.id}").page.fill("#set-title", MARKUP)
    trainer.press("From a book or a file")
    trainer.page.fill(
        "#pasted", "Белые: c5, e5, h6; чёрные: a5, e7, g3; ход белых\nW:Wa1,c1:Bf8,h8"
    )
    trainer.press("Add")
    trainer.page.click("#take")
    expect(trainer.page.locator(".doubt")).to_have_text("The computer finds no solution.")
    trainer.page.locator(".task-tile").nth(2).click()
    trainer.page.fill("#note", "Give one, take two")
    trainer.press("Done")
    homework = route_of(trainer, "#homework-link")

    pupil = new_tab(**PHONE).open(homework)
    pupil.expect_position(first.fen)
    expect(pupil.page.locator(".heading")).to_contain_text(f"{MARKUP}1 / 3")
    expect(pupil.button("Solution")).to_be_disabled()
    pupil.play(*first.line[::2])
    pupil.press("Next")
    pupil.expect_position(second.fen)
    pupil.press("Hint")
    pupil.play(*second.line[::2])
    pupil.press("Next")
    expect(pupil.status).to_contain_text("Give one, take two")
    pupil.play("c5-b6")
    expect(pupil.status).to_contain_text("Not this one")
    pupil.open("#/learn").page.get_by_role("link", name="Homework " + MARKUP).click()
    pupil.ready().expect_position(SHOT)
    pupil.play("e5-f6", "h6:f4:h2")
    pupil.press("Next")
    pupil.page.fill("#pupil-name", MARKUP)
    results = [route_of(pupil, "#result-link")]
    pupil.open(homework).page.get_by_role("link", name=MARKUP + " Solved: 3 of 3").click()
    pupil.ready().page.fill("#pupil-name", "Боря")
    expect(pupil.page.locator("#result-link")).to_have_value("")
    pupil.press("No, start my own")
    pupil.expect_position(first.fen)

    pupil.open("#/settings/players").page.fill("#new-player", "Тимур")
    pupil.press("Add a player")
    with pupil.page.expect_event("load"):
        pupil.press("Тимур")
    expect(pupil.ready().page.get_by_role("link", name="Тимур · change")).to_be_visible()
    pupil.open(homework).expect_position(first.fen)
    pupil.play(*first.line[::2])
    pupil.press("Next")
    pupil.expect_position(second.fen)
    pupil.play(*second.line[::2])
    pupil.press("Next")
    pupil.expect_position(SHOT)
    pupil.press("Skip")
    pupil.page.fill("#pupil-name", "Тимур")
    results.append(route_of(pupil, "#result-link"))
    expect(pupil.open(results[0]).page.locator("#intake")).to_contain_text("Solved: 3 of 3")
    expect(pupil.open(homework[:-7]).page.locator("main")).to_contain_text("This link is cut short")

    trainer.open(results[0]).press("Paste results")
    trainer.page.fill("#pasted", "".join(f"Мама: вот {trainer.site}{each} !\n" for each in results))
    trainer.press("Add")
    expect(trainer.page.locator("#intake")).to_have_text("New results: 1. Counted already: 1.")
    with trainer.page.expect_download() as download:
        trainer.press("Save for a spreadsheet")
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))[1:] == [
        [f"'{MARKUP}", "3", "Solved at once", "Solved with a hint", "Solved after tries (c5-b6)"],
        ["Тимур", "2", "Solved at once", "Solved at once", "Not tried"],
    ]
    assert not trainer.page.locator("main img").count()

    trainer.page.get_by_role("link", name="The hardest: task 3").click()
    trainer.ready().expect_position(SHOT)
    expect(trainer.page.locator("main")).not_to_contain_text("e5-f6")
    for key in ("b", "PageDown"):
        trainer.page.keyboard.press(key)
    expect(trainer.page.locator("#answer")).to_have_text("1. e5-f6 e7:g5")


def test_twelve_like_one_and_a_position_from_the_editor_make_a_set(shared_tab):
    tab = shared_tab
    tab.open("#/sets/browse").page.get_by_label("Length").select_option("3")
    tab.page.locator(".task-tile", has_text="3 moves").first.click()
    tab.press("Twelve like this", "Make a set: 12")
    tab.page.get_by_role("link", name="Set up a position").click()
    tab.page.fill("#fen", SHOT)
    tab.press("Add to the set")
    route_of(tab, "#homework-link")
    tab.page.locator(".task-tile").nth(12).click()
    for square in ("e5", "f6"):
        tab.page.locator(f'#task-board [data-square="{square}"]').click()
    expect(tab.page.locator("#solution")).to_have_value("e5-f6 e7:g5 h6:f4:h2")
    tab.press("Earlier in the set", "Done")
    (stored,) = (SETS.read("", text) for key, text in tab.records().items() if key[:5] == "sets/")
    assert (len(stored.tasks), stored.tasks[11].drawings) == (13, "[%cal Be5f6]")


@pytest.mark.parametrize("language", ["ru", "kk"])
def test_no_printed_page_overflows(shared_tab, language):
    tab, longest = shared_tab, sorted(PUZZLES.by_id.values(), key=lambda each: -len(each.line))
    note = ("Шаршыларды қараңыз, ищите жертву. " * 9)[:LONGEST_NOTE]
    tasks = [
        replace(task_of(each), note=note * (n % 2)) for n, each in enumerate(longest[:MOST_TASKS])
    ]
    tab.open("#/sets").page.select_option(".language select", language)
    for count in (12, MOST_TASKS):
        task_set = TaskSet(title="Ш" * 60, tasks=tuple(tasks[:count]))
        tab.write({f"sets/{task_set.key}": SETS.format.encode(task_set)})
        for per_page in (6, 12):
            tab.open(f"#/sets/{task_set.key}/print").page.get_by_label(
                str(per_page), exact=True
            ).check()
            expect(tab.page.locator(f".paper.per-{per_page}")).to_have_count(count // per_page)
            assert tab.page.evaluate(OVERFLOWING) == []
            pages = re.findall(rb"/Type\s*/Page\b", tab.page.pdf(prefer_css_page_size=True))
            assert len(pages) == tab.page.locator(".paper").count()


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm, from Poppler")
def test_the_code_scans_from_the_printed_page(shared_tab, tmp_path):
    tab = shared_tab.open(f"#/sets/new?puzzles={','.join(each.id for each in PUZZLES.path[-12:])}")
    address = tab.site + route_of(tab, "#homework-link")
    tab.page.get_by_role("link", name="Print").click()
    tab.page.wait_for_selector(".paper .qr")
    tab.page.pdf(path=tmp_path / "sheet.pdf", prefer_css_page_size=True)
    corner = ["-r", "250", "-x", "1400", "-y", "0", "-W", "660", "-H", "600", "-singlefile"]
    subprocess.run(["pdftoppm", *corner, tmp_path / "sheet.pdf", tmp_path / "code"], check=True)
    command = ["node", "--input-type=module", "-e", READ_QR, tmp_path / "code.ppm"]
    assert subprocess.check_output(command, cwd=NODE_MODULES.parent, text=True) == address


def test_looking_twice_into_a_new_set_leaves_one(shared_tab):
    for _ in range(2):
        shared_tab.open("#/sets/new").open("#/sets")
    expect(shared_tab.page.locator("#sets a")).to_have_count(1)
