"""Pairing a large Swiss in the browser's worker, beside the same round in CPython."""

from __future__ import annotations

import time

from shashki.club import dutch
from shashki.club.swiss import swiss_request
from shashki.club.tournament import MOST_ENTRANTS, TournamentRules
from shashki.store.records.tournaments import TOURNAMENTS
from tools.bench.rig import rig, show
from tools.browser.tab import Tab
from tools.club.samples import played_tournament

_ROUNDS = 9
#: Milliseconds until the round is on the page, and the longest that a timer was held up meanwhile.
_PAIR = """async (number) => {
  const began = performance.now();
  let held = 0;
  document.getElementById("next-round").click();
  for (let last = began; !document.querySelector(`[data-round="${number}"]`); ) {
    await new Promise((next) => setTimeout(next, 10));
    held = Math.max(held, performance.now() - last);
    last = performance.now();
  }
  return [performance.now() - began, held];
}"""
_TAP = """async () => {
  const began = performance.now();
  document.querySelector("[data-result]").click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}"""


def _pair(tab: Tab, players: int, number: int) -> str:
    log = played_tournament(TournamentRules("", "swiss", _ROUNDS), players, number - 1)
    began = time.perf_counter()
    dutch.pair(swiss_request(log.tournament))
    native = time.perf_counter() - began
    tab.write({TOURNAMENTS.prefix + log.key: TOURNAMENTS.format.encode(log)})
    tab.page.evaluate(
        "(key) => new BroadcastChannel('shashki-records').postMessage(JSON.stringify([key]))",
        TOURNAMENTS.prefix + log.key,
    )
    tab.open("#/tournaments").page.click(f"a[href$='{log.key}']")
    tab.page.wait_for_selector("#next-round")
    taken, held = tab.page.evaluate(_PAIR, number)
    tap = tab.page.evaluate(_TAP)
    return f"{taken / 1000:.1f} s; CPython {native:.1f} s; held {held:.0f} ms; a tap {tap:.0f} ms"


def run() -> None:
    with rig() as bench:
        tab = bench.tab().open("#/")
        show("4 players, with the start of the worker and gacrux", _pair(tab, 4, 1))
        for players, number in (
            (100, 2),
            (100, 5),
            (100, _ROUNDS),
            (MOST_ENTRANTS["swiss"], _ROUNDS),
        ):
            show(f"{players} players, round {number}", _pair(tab, players, number))
