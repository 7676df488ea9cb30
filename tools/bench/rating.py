"""How long the coach takes to rate a move in the browser."""

from __future__ import annotations

import time
from random import Random
from statistics import median

from shashki.engine import Engine, finish
from shashki.rules import Game
from tools.bench.rig import rig, show

_MOVES = 12
_TIME_RATING = """(move) => new Promise((done) => {
  const rated = () => document.querySelectorAll(".moves .rating").length;
  const [before, began] = [rated(), performance.now()];
  const field = document.getElementById("typed-move");
  const watcher = new MutationObserver(() => {
    if (rated() > before) watcher.disconnect(), done(performance.now() - began);
  });
  watcher.observe(document.getElementById("app"), { subtree: true, childList: true });
  field.value = move;
  field.form.requestSubmit();
})"""


def run() -> None:
    engine, random = Engine(), Random(4)
    with rig() as bench:
        tab = bench.tab().open("#/play/coach")
        tab.press("Hint")
        tab.page.get_by_text("Press Hint again").wait_for()
        for thought in (0, 3):
            tab.open("#/play/coach?variant=russian")
            waits: list[float] = []
            while len(waits) < _MOVES and tab.button("Hint").count():
                move = finish(engine.choose(Game(tab.position()), 0.5, seed=random.randrange(999)))
                time.sleep(thought)
                waits.append(tab.page.evaluate(_TIME_RATING, str(move)))
                if tab.button("Play on").count():
                    tab.press("Play on")
                tab.page.wait_for_selector("#board.movable, #actions .primary")
            figures = f"median {median(waits):.0f} ms, worst {max(waits):.0f} ms"
            show(f"a rating, {len(waits)} moves made after {thought} s", figures)
