"""A class, through relays that others wrote."""

import csv

from playwright.sync_api import expect

from shashki.learn.puzzles import PuzzleSet
from shashki.learn.syllabus import syllabus
from shashki.store.records.progress import LESSONS, Passed
from tools.browser.tab import PHONE
from tools.puzzles.collection import FILE

SHOTS = [each for each in PuzzleSet(FILE.read_bytes()).path if "shot" in each.themes]
#: The page's date, and with it Python's, runs ahead by so many days.
CALENDAR = """{
  const now = Date.now;
  Date.now = () => now() + 864e5 * Number(localStorage.getItem("days-ahead"));
}"""


def sent(tab):
    expect(tab.page.locator("[data-delivery]")).to_have_attribute("data-delivery", "sent")


def assign(trainer, week, puzzles):
    trainer.open(f"#/sets/new?puzzles={','.join(each.id for each in puzzles)}")
    trainer.page.fill("#set-title", f"Week {week}")
    trainer.page.get_by_role("link", name="Assign to a class").click()
    trainer.page.wait_for_selector("#due")
    trainer.press("Assign")
    sent(trainer)


def join(tab, link, name):
    tab.open(link.removeprefix(tab.site)).page.fill("#pupil-name", name)
    tab.page.press("#pupil-name", "Enter")
    sent(tab)


def solve(pupil, week, puzzles, hints=False):
    pupil.open("#/").page.locator(".today .card", has_text=f"Week {week}").click()
    for puzzle in puzzles:
        pupil.expect_position(puzzle.fen)
        if hints:
            pupil.press("Hint")
        pupil.play(*puzzle.line[::2])
        pupil.press("Next")


def row(trainer, name):
    return trainer.page.locator(f'[data-pupil="{name}"]')


def test_an_assignment_reaches_today_and_its_result_comes_back(rig, device):
    site = rig.site()
    trainer, pupil = device(site).open("#/classes/new?title=5B"), device(site, PHONE)
    join(pupil, trainer.page.input_value("#class-link"), "Аня")
    assign(trainer, 1, SHOTS[:1])
    solve(pupil, 1, SHOTS[:1])
    expect(row(trainer, "Аня").locator("[data-state=done]")).to_have_text("1/1")


def test_four_weeks_of_a_class(rig, device, second_relay, on_request):
    site = rig.site(relays=[second_relay])
    trainer, anya, borya = tabs = device(site), device(site, PHONE), device(site, PHONE)
    for tab in tabs:
        tab.page.add_init_script(CALENDAR)
    link = trainer.open("#/classes/new?title=5B").page.input_value("#class-link")
    page = trainer.page.url.removeprefix(site)
    join(anya, link, "Аня")
    join(borya, link, "Боря")
    for week in range(4):
        for tab in tabs:
            tab.page.evaluate("(days) => localStorage.setItem('days-ahead', days)", 7 * week)
        puzzles = SHOTS[2 * week : 2 * week + 2]
        assign(trainer.reload(), week, puzzles)
        if week == 2:
            trainer.press("Assign")
            trainer.page.select_option("#assigned", (lesson := syllabus()[0]).id)
            trainer.press("Assign")
            sent(trainer)
            expect(anya.open("#/").page.locator(".today .card")).to_have_count(2)
            anya.write(
                {LESSONS.prefix + lesson.id: LESSONS.format.encode(Passed(lesson.exercises))}
            )
        trainer.page.goto("about:blank")
        solve(anya.reload(), week, puzzles)
        sent(anya)
        if week == 1:
            expect(borya.open("#/").page.locator(".today .card")).to_have_count(2)
            with rig.outage():
                solve(borya, week, puzzles, hints=True)
            sent(borya.reload())
        elif week == 3:
            solve(borya.reload(), week, puzzles[:1])
            sent(borya.open(enrolment_page(borya)))
        trainer.open(page)

    expect(row(trainer, "Аня").locator("[data-state=done]")).to_have_count(5)
    expect(row(trainer, "Боря").locator("[data-state=open]").first).to_have_text("1/2")
    with trainer.page.expect_download() as download:
        trainer.press("CSV")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [each[:4] for each in rows[1:]] == [["Аня", "5", "0", "100"], ["Боря", "1", "1", "50"]]

    row(trainer, "Боря").get_by_role("link").click()
    trainer.press("Make a set on the weak themes")
    trainer.page.wait_for_selector("#due")
    trainer.press("Assign")
    expect(borya.page.locator("main")).to_contain_text("Solved: 0 of 12")
    expect(anya.open("#/").page.locator(".today .card")).to_have_count(0)
    trainer.press("Remove from the class", "Remove and change the link")
    expect(borya.page.locator("main")).to_contain_text("This class has a new link")
    assign(trainer, 4, SHOTS[8:9])
    expect(anya.page.locator(".today .card")).to_contain_text("Week 4")


def enrolment_page(tab):
    (key,) = (key for key in tab.records() if key.startswith("club/enrolment/"))
    return "#/my-class/" + key.rpartition("/")[2]
