import os
from random import Random

from shashki.web.routes import ROUTES
from tools.browser.tab import PHONE
from tools.site import NODE_MODULES

SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
# Presses a control or a square that a player could reach; an open dialog hides the rest. Nothing is
# deleted on purpose, and labels stay English so that a piece's moves can be found.
PRESS = """([way, share]) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const spared = "[data-action*=delete], [data-change=language]";
  const reachable = (selector) => [...scope.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility() && !element.matches(spared));
  const squares = ["[aria-label$='can move here']", "[data-square]:not([aria-label$=empty])"];
  const controls = "button:enabled, a[href^='#'], summary, [type=radio], [type=checkbox]";
  const found = [...(way === "square" ? squares : []), controls].map(reachable).find(([e]) => e);
  found[Math.floor(share * found.length)].click();
}"""
KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "Home", "End", "Escape", "Tab", "c")
WAYS = {"control": 40, "square": 45, "key": 10, "back": 3, "route": 2, "reload": 0.3}


def test_axe_finds_no_serious_fault_in_either_theme(new_tab):
    tab = new_tab(**PHONE, reduced_motion="reduce").open("#/play/local")
    tab.play("c3-d4")
    tab.page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    faults = {}
    for route in (*ROUTES, "/play/computer?new"):
        tab.open(f"#{route}")
        for theme in ("light", "dark"):
            tab.page.emulate_media(color_scheme=theme)
            faults |= dict.fromkeys(tab.page.evaluate(SERIOUS_FAULTS), (route, theme))
    assert faults == {}


def test_random_use_raises_no_error_and_loses_no_game(new_tab):
    steps = 5000 if os.environ.get("SHASHKI_LONG_TESTS") else 200
    tab, random = new_tab(**PHONE, reduced_motion="reduce").open("#/play/local"), Random(1)
    tab.play("c3-d4")
    (first_game,) = (key for key in tab.records() if key.startswith("games/"))
    tab.open("#/play/local?variant=russian")
    for way in random.choices(list(WAYS), list(WAYS.values()), k=steps):
        if way == "key":
            tab.page.keyboard.press(random.choice(KEYS))
        elif way == "back" and tab.page.evaluate("navigation.canGoBack"):
            tab.page.go_back()
        elif way == "reload":
            tab.reload()
        elif way in ("route", "back"):
            tab.open(f"#{random.choice(list(ROUTES))}")
        else:
            tab.page.evaluate(PRESS, [way, random.random()])
        assert not tab.ready().errors
    assert first_game in tab.records()
