"""The course, endgame practice and the rules page."""

import re

from playwright.sync_api import expect

from shashki.engine import Engine, finish
from shashki.learn.course import lesson_named, lessons
from shashki.learn.syllabus import COURSES
from shashki.rules import Game
from tools.browser.tab import PHONE


def win_ending(tab, start):
    engine, game = Engine(), Game(start)
    while not game.outcome:
        game.push(finish(engine.search(game)).lines[0].moves[0])
        tab.play(str(game.moves[-1]))
        if not game.outcome:
            tab.page.wait_for_selector("#board.movable")
            shown, before = tab.position(), game.position
            game.push(next(move for move in before.legal_moves if before.play(move) == shown))


def solve(tab, exercise):
    tab.expect_position(exercise.position)
    if exercise.kind == "squares":
        tab.click(*exercise.answers)
    elif exercise.kind == "ending":
        win_ending(tab, exercise.position)
    else:
        # The last of the right answers, since a hint would give the first.
        tab.play(*map(str, exercise.lines()[-1][::2]))
    expect(tab.status).to_contain_text(re.compile("Right!(?! Go on)|You won!|lesson is done"))


def test_all_17_steps_lead_to_a_coached_game_and_stay_done(on_request, shared_tab):
    tab = shared_tab
    tab.open("#/learn")
    tab.page.get_by_role("link", name="Start the course").click()
    first = [each for each in lessons() if each.part in COURSES["first"]]
    for number, lesson in enumerate(first, 1):
        expect(tab.page.locator(".heading")).to_contain_text(f"{number}. {lesson.title['en']}")
        for scene in lesson.scenes:
            expect(tab.status).to_have_text(scene.text["en"])
            tab.press("Next")
        for exercise in lesson.exercises:
            if exercise.kind == "game":
                tab.press("Play with the coach")
            else:
                solve(tab, exercise)
                tab.press("Next lesson" if exercise is lesson.exercises[-1] else "Next")
    expect(tab.button("Threat?")).to_be_visible()
    tab.open("#/learn").reload()
    expect(tab.page.get_by_role("radio", name="Club course")).to_be_checked()
    tab.page.get_by_role("radio", name="First course").check()
    expect(tab.page.locator(".page-head")).to_contain_text("17 of 17")
    expect(tab.page.get_by_text("You have finished the course!")).to_be_visible()


def test_wrong_tries_are_told_why_and_the_rules_play_on_a_phone(shared_phone):
    tab = shared_phone
    tab.open("#/learn/board").press("Next", "Next")
    tab.touch("c3")
    expect(tab.status).to_contain_text("That is c3. Tap a1.")
    tab.open("#/learn/capture").press("Next")
    tab.touch("a1")
    expect(tab.status).to_contain_text("Capturing is compulsory")

    tab.open("#/learn/back-row").press("Next")
    tab.play("a1-b2")
    expect(tab.status).to_contain_text("After a1-b2 Black takes one man")
    tab.expect_position("W:We1,e5,g3:BKa1,a7,b8,f8")
    tab.press("Hint", "Hint")
    expect(tab.status).to_contain_text("Play g3-f4.")

    tab.open("#/learn/main-road").press("Exercise 6")
    expect(tab.status).to_contain_text("Watch out for traps")
    tab.play("a1-d4")
    expect(tab.status).to_contain_text("That lets the draw go")
    tab.press("Try again")
    tab.play("a1-h8")
    expect(tab.status).to_contain_text("Hold for 4 more moves")
    expect(tab.status).to_contain_text("The reply was")
    expect(tab.status).not_to_contain_text("Watch out for traps")

    tab.page.get_by_role("link", name="Rules").click()
    strike = tab.page.locator("#rule-turkish")
    strike.get_by_role("button").click()
    expect(strike.locator(".board")).to_have_attribute("data-fen", "B:Wg7,h6:Be7")
    tab.page.get_by_label("Language").select_option("kk")
    expect(strike).to_contain_text("Түрік соққысы")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_later_lessons_are_listed_and_can_be_solved(shared_tab):
    tab = shared_tab.open("#/learn")
    tab.page.get_by_role("radio", name="Club course").check()
    expect(tab.page.get_by_role("link", name="The bind")).to_be_hidden()
    tab.page.get_by_text("Positional play").click()
    tab.page.get_by_role("link", name="The bind").click()
    for name, listed in (
        ("bind", "Club course"),
        ("giveaway-chain", "Other games"),
        ("international-shots", "Other games"),
    ):
        exercises = lesson_named(name).exercises
        tab.open(f"#/learn/{name}").press("Exercise 1")
        solve(tab, exercises[0])
        tab.page.get_by_role("link", name="Back to the course").click()
        expect(tab.page.get_by_role("radio", name=listed)).to_be_checked()
        row = tab.page.locator(f'.boards a[href="#/learn/{name}"]')
        expect(row).to_contain_text(f"1 of {len(exercises)}")


def test_every_example_and_task_ends_above_the_buttons_on_the_smallest_phone(shared_tab):
    tab = shared_tab
    tab.page.set_viewport_size({"width": 320, "height": 568})
    tab.open("#/learn/kol")
    covered = """(texts) => texts.filter((text) => {
      document.querySelector("#status p").textContent = text;
      const box = (selector) => document.querySelector(selector).getBoundingClientRect();
      return box("#status p").bottom > box("#actions").top;
    })"""
    examples = [text for each in lessons() for s in each.scenes for text in s.text.values()]
    assert tab.page.evaluate(covered, examples) == []
    tab.press("Exercise 1")
    expect(tab.status).to_contain_text("Find the shot")
    tasks = [text for each in lessons() for e in each.exercises for text in e.task.values()]
    assert tab.page.evaluate(covered, tasks) == []


def test_a_half_done_lesson_reopens_at_the_next_exercise_and_skip_says_what_is_left(shared_phone):
    tab, (first, second) = shared_phone, lesson_named("men").exercises
    tab.open("#/learn/men").press("Next")
    solve(tab, first)
    tab.open("#/learn").open("#/learn/men").expect_position(second.position)
    tab.press("Skip")
    expect(tab.page.locator(".toast")).to_have_text("Skipped. Left in “How men move”: exercise 2.")
    expect(tab.page.locator(".heading")).to_contain_text("2. Capturing")


def test_the_contents_of_the_rules_lead_to_a_section_twice_and_back(shared_phone):
    tab = shared_phone.open("#/rules")
    link = tab.page.get_by_role("link", name="Common questions")
    for _ in range(2):
        link.click()
        expect(tab.page.locator("#rule-questions h2")).to_be_in_viewport()
        expect(tab.page.locator("#rule-questions")).to_be_focused()
    tab.page.go_back()
    expect(tab.page.locator(".rules-contents")).to_be_in_viewport()
