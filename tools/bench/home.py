"""How long the first screen takes after a reload, with no game and with years of games."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from statistics import median

from shashki.rules import Color
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import LEVELS, Mode, Stop
from shashki.store.records.setup import Setup
from tools.bench.rig import rig, show
from tools.rooms.games import first_game

_VISITS, _GAMES = 3, 3_000
_PARTS = {"ready": "html[data-ready]", "Today": ".today .tile", "next opponent": ".rung.next"}
_NOTE_TIMES = f"""window.seen = {{}};
new MutationObserver(() => {{
  for (const part of {list(_PARTS.values())})
    if (document.querySelector(part)) seen[part] ??= performance.now();
}}).observe(document, {{ subtree: true, childList: true, attributes: true }});"""


def _played(count: int) -> dict[str, str]:
    random, game, texts = Random(0), first_game(lambda game: game.ply > 50).until(50), {}
    for number in range(count):
        saved = Setup(level=random.choice(LEVELS)).new_game(Mode.COMPUTER, 0)
        saved = saved.with_game(game, Stop.RESIGNATION, random.choice(list(Color)))
        saved = replace(saved, updated=saved.updated - number * 30_000_000)
        texts[GAMES.prefix + saved.id] = GAMES.format.encode(saved)
        texts |= GAMES.derived(saved.id, saved)
    return texts


def run() -> None:
    with rig() as bench:
        tab = bench.tab().open("#/")
        tab.page.add_init_script(_NOTE_TIMES)
        for count in (0, _GAMES):
            tab.write(_played(count))
            visits = []
            for _ in range(_VISITS):
                tab.page.reload()
                tab.page.wait_for_selector(_PARTS["next opponent"])
                visits.append(tab.page.evaluate("seen"))
            for name, part in _PARTS.items():
                show(f"{name}, with {count} games", f"{median(v[part] for v in visits):.0f} ms")
