import json
import os
from random import Random

from playwright.sync_api import expect

from shashki.app.routes import AppRoute
from shashki.learn.puzzles import PuzzleSet
from tools.browser import tour
from tools.browser.tab import PHONE
from tools.club.samples import CLUB_ROUTES, RECORDS
from tools.puzzles.collection import FILE
from tools.site import NODE_MODULES, ROOT

SERIOUS_FAULTS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options }))
  .violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
# Presses a control or a square that a player could reach; an open dialog hides the rest. Nothing is
# deleted on purpose, and labels stay English so that a piece's moves can be found.
PRESS = """([way, share]) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const spared = "[data-action*=delete], .profiles .card, .added button, #language input";
  const reachable = (selector) => [...scope.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility() && !element.matches(spared));
  const squares = ["[aria-label$='can move here']", "[data-square]:not([aria-label$=empty])"];
  const controls = "button:enabled, a[href^='#'], summary, [type=radio], [type=checkbox]";
  const found = [...(way === "square" ? squares : []), controls].map(reachable).find(([e]) => e);
  found[Math.floor(share * found.length)].click();
}"""
# Text that runs off the page, or out of a box that hides the rest with no ellipsis to say so.
CUT_OFF = """() => [...document.querySelectorAll("main *:not(svg, svg *, .unseen, legend)")]
  .filter((element) => element.checkVisibility() && !element.closest(".unseen, .papers"))
  .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
  .filter((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    const text = range.getBoundingClientRect();
    for (let box = element; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.textOverflow === "ellipsis" || style.overflowX === "auto") return false;
      const limits = style.overflowX === "hidden" || box.matches("html, .button, .choices label");
      if (limits && text.right > box.getBoundingClientRect().right + 1) return true;
    }
  })
  .map((element) => element.textContent)"""
SET = json.loads((ROOT / "tests/fixtures/sets-1.json").read_text("utf-8"))
ROUTES = tuple(route.value for route in AppRoute if "{}" not in route.value)
INNER_ROUTES = (
    "/room",
    "/watch",
    *(route[1:] for route in tour.ROUTES if route.startswith(("#/watch/", "#/friends/"))),
    "/homework",
    "/play/computer?new",
    "/play/coach?variant=international",
    "/learn/capture",
    "/learn/stars-capture",
    "/learn/main-road",
    "/puzzles/next/path",
    "/puzzles/mistakes",
    "/analysis/edit",
    "/analysis/guess?side=white",
    "/games?backup",
    "/games?player=Kim",
    "/analysis?variant=russian&player=Kim",
    "/sets/browse",
    f"/sets/new?puzzles={PuzzleSet(FILE.read_bytes()).path[0].id}",
    f"/homework/{SET['homework link']}",
    f"/homework/{SET['homework link']}?end",
    f"/result/{SET['result link']}",
    "/sets/0a1b2c3d4e/show",
    "/sets/0a1b2c3d4e/print",
    *CLUB_ROUTES,
)
#: A theme changes only colours, so the second is checked by the rules that look at them.
THEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "Home", "End", "Escape", "Tab", "c")
WAYS = {"control": 40, "square": 45, "key": 10, "back": 3, "route": 2, "reload": 0.3}


def test_axe_finds_no_serious_fault_in_either_theme(shared_phone):
    tab, faults = shared_phone.open("#/play/local"), {}
    tab.play("c3-d4")
    tab.write({"sets/0a1b2c3d4e": SET["set"]} | RECORDS | tour.FRIEND)
    tab.page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))

    def check(showing="main > :visible"):
        tab.page.wait_for_selector(showing)
        for theme, options in THEMES.items():
            tab.page.emulate_media(color_scheme=theme)
            found = tab.page.evaluate(SERIOUS_FAULTS, options)
            faults.update(dict.fromkeys(found, (tab.page.url, showing, theme)))

    tab.open("#/play/coach?fen=W:Wc5,e5,h6:Ba5,e7,g3").play("c5-b6")
    check("#status .bad")
    tab.press("Open in analysis")
    check("button.line")
    tab.press("Review", "Review the game")
    check("#graph")
    tab.page.get_by_role("link", name="Retry your mistakes").click()
    check(".heading")
    tab.open("#/analysis/guess?side=white")
    check("#tally")
    tab.open("#/play/friend").press("Invite a friend")
    check("#invitation")
    tab.press("Swap codes")
    check("dialog")
    for route in (*ROUTES, *INNER_ROUTES):
        tab.open(f"#{route}")
        check()
    assert faults == {}


def test_every_screen_opens_offline_and_fits_the_smallest_phone(new_tab, host):
    smallest = PHONE | {"viewport": {"width": 320, "height": 568}}
    tab = tour.prepare(new_tab(**smallest, locale="kk", service_workers="allow")).cached()
    host.down = True
    tab.page.context.set_offline(True)
    tab.reload()
    faults = {}
    for route in tour.ROUTES:
        tour.visit(tab, route)
        failed = tab.page.locator(".empty [data-action=reopen], .toast").all_inner_texts()
        if found := failed + tab.page.evaluate(CUT_OFF):
            faults[route] = found
    assert faults == {}
    tab.page.evaluate("document.querySelector('h1').style = 'white-space: pre; font-size: 99px'")
    assert tab.page.evaluate(CUT_OFF)


def stored_games(tab):
    """The ids of the games that have a move, and of those that have none."""
    games = tab.games()
    begun = {saved.id for saved in games if saved.moves.texts}
    return begun, {saved.id for saved in games} - begun


def test_random_use_raises_no_error_and_loses_no_game(new_tab):
    steps = 5000 if os.environ.get("SHASHKI_LONG_TESTS") else 100
    tab, random = new_tab(**PHONE, reduced_motion="reduce").open("#/play/local"), Random(1)
    tab.play("c3-d4")
    tab.write({"sets/0a1b2c3d4e": SET["set"]} | RECORDS)
    begun, _ = stored_games(tab)
    assert begun
    tab.open("#/play/local?variant=russian")
    for way in random.choices(list(WAYS), list(WAYS.values()), k=steps):
        if way == "key":
            tab.page.keyboard.press(random.choice(KEYS))
        elif way == "back" and tab.page.evaluate("navigation.canGoBack"):
            tab.page.go_back()
        elif way == "reload":
            tab.page.reload()
        elif way in ("route", "back"):
            tab.open(f"#{random.choice([*ROUTES, *INNER_ROUTES])}")
        else:
            tab.page.evaluate(PRESS, [way, random.random()])
        assert not tab.ready().errors
        # A game goes only once its moves have been taken back, so those are watched for.
        if "#/play/" in tab.page.url or way == "reload":
            now, empty = stored_games(tab)
            assert begun <= now | empty
            begun = now
    assert begun <= set().union(*stored_games(tab))
    tab.open("#/play/computer?variant=russian").play("c3-d4")
    expect(tab.page.locator(".moves .move")).to_have_count(2)
