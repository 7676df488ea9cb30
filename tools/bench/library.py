"""A library of 100,000 games in the browser: importing, searching, exploring and backing it up."""

from __future__ import annotations

import os
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

from shashki.notation import PdnGame, write_pdn
from shashki.rules import Game
from tools.bench.rig import TIME_READY, Rig, rig, show, side_by_side, versions
from tools.browser.tab import Tab

_GAMES = int(os.environ.get("SHASHKI_BENCH_GAMES", "100000"))
#: So many different games, each under many names.
_DIFFERENT = 2_000
_CONSONANTS, _VOWELS = "бвгджзклмнпрстфх", "аеоуиаиоуеоауиоа"
_SYLLABLES = [a + b for a, b in zip(_CONSONANTS, _VOWELS, strict=True)]
#: A timer that asks to run every 10 ms: how late it runs is how long a tap would wait.
_WATCH_PAUSES = """() => {
  window.pauses = [];
  let last = performance.now();
  window.watcher = setInterval(() => {
    pauses.push(performance.now() - last - 10);
    last = performance.now();
  }, 10);
}"""
#: Runs a statement, and times it until the page shows a new text in a selector's element.
_TIME_UNTIL = """(selector) => new Promise((done) => {
  const text = () => document.querySelector(selector)?.textContent;
  const [before, began] = [text(), performance.now()];
  STATEMENT;
  const isNew = () => text() && text() !== before;
  const look = () => (isNew() ? done(performance.now() - began) : setTimeout(look, 4));
  look();
})"""
#: From a screen's opening until a player has reached the search field or the explorer's tab.
_SECONDS_TO_REACH = 1
_FOUND, _EXPLORED = "#listing:has(#games:not([aria-busy]))", "#explored:not([aria-busy])"


def _surname(number: int) -> str:
    return "".join(_SYLLABLES[number >> shift & 15] for shift in (0, 4, 8)).capitalize() + "ров"


def _collection(count: int) -> tuple[bytes, Counter[str]]:
    """Random games in tournaments of 120, in an old Russian code page; and their first moves."""
    random, lines = Random(1), []
    for _ in range(_DIFFERENT):
        game = Game()
        while not game.outcome:
            game.push(random.choice(game.position.legal_moves))
        lines.append((write_pdn(PdnGame.from_game(game)), str(game.moves[0])))
    texts = []
    for number in range(count):
        event = number // 120
        white, black = (_surname(event * 7 + each) for each in random.sample(range(16), 2))
        tags = {
            "Event": f"Первенство клуба {event}",
            "Date": 1930 + event // 10,
            "Round": number % 120,
        }
        tags |= {"White": f"{white} Б.", "Black": f"{black} Б."}
        texts += [
            *(f'[{name} "{value}"]\n' for name, value in tags.items()),
            lines[number % _DIFFERENT][0],
            "\n",
        ]
    return "".join(texts).encode("cp866"), Counter(lines[n % _DIFFERENT][1] for n in range(count))


def _import(tab: Tab, data: bytes, count: int) -> float:
    """Games a second."""
    tab.open("#/games").press("Import")
    with TemporaryDirectory() as folder:
        (file := Path(folder, "games.pdn")).write_bytes(data)
        tab.page.evaluate(_WATCH_PAUSES)
        began = time.perf_counter()
        tab.page.set_input_files("#pdn-file", file)
        tab.press("Add to Games")
        tab.page.wait_for_selector("#report:not([data-running])", timeout=1_800_000)
    rate = count / (time.perf_counter() - began)
    pauses = sorted(tab.page.evaluate("() => (clearInterval(watcher), pauses)"))
    if tab.page.inner_text("#report dd") != str(count):
        raise RuntimeError(tab.page.inner_text("#report"))
    show(f"importing {count:,} games, {len(data) / 1e6:.0f} MB", f"{rate:.0f} games a second")
    over = sum(pause > 100 for pause in pauses)
    usual = pauses[len(pauses) * 99 // 100]
    late = f"99% under {usual:.0f} ms, longest {pauses[-1]:.0f} ms, {over} over 100"
    show("  the page's pauses meanwhile", late)
    return rate


def _timed(tab: Tab, statement: str, selector: str) -> float:
    return float(tab.page.evaluate(_TIME_UNTIL.replace("STATEMENT", statement), selector))


def _typing(selector: str, text: str) -> str:
    return (
        f"const box = document.querySelector('{selector}'); box.value = '{text}';"
        " box.dispatchEvent(new Event('input', { bubbles: true }))"
    )


def _opening(tab: Tab) -> str:
    """Medians of three."""
    starts, lists = [], []
    for _ in range(3):
        tab.open("#/").page.reload()
        starts.append(tab.ready().page.evaluate("readyAt"))
        time.sleep(1)
        lists.append(_timed(tab, "location.hash = '#/games'", "html[data-ready] #listing"))
    return f"{median(starts):.0f} ms and {median(lists):.0f} ms"


def _search(tab: Tab) -> None:
    year, name = 1930 + _GAMES // 2400, _surname(_GAMES // 25)
    texts = (f"{_surname(40)} Б.", "1–0", f"первенство {year}", "nobody", f"{name[:5]} 0–1")
    time.sleep(_SECONDS_TO_REACH)
    times = [_timed(tab, _typing("#search", text), _FOUND) for text in texts]
    show("a page's first search", f"{times[0]:.0f} ms")
    show("four more searches", ", ".join(f"{each:.0f}" for each in times[1:]) + " ms")


def _explore(tab: Tab, first_moves: Counter[str]) -> None:
    tab.open("#/analysis?variant=russian").page.reload()
    tab.ready().press("Engine")
    time.sleep(_SECONDS_TO_REACH)
    first = _timed(tab, "document.querySelector('.tabs button:nth-child(3)').click()", _EXPLORED)
    rows = tab.page.locator("button.played > :not(svg)").all_inner_texts()
    if dict(zip(rows[::2], map(int, rows[1::2]), strict=True)) != first_moves:
        raise RuntimeError(f"the explorer's counts are {rows}, and the file's {first_moves}")
    show("a page's first look in the explorer, at the start", f"{first:.0f} ms")
    filters = (("first_year", "1935"), ("player", _surname(_GAMES // 50)), ("player", ""))
    times = [_timed(tab, _typing(f"[name={name}]", text), _EXPLORED) for name, text in filters]
    show("  with three filters", ", ".join(f"{each:.0f}" for each in times) + " ms")
    times = [
        _timed(tab, "document.querySelector('button.played').click()", _EXPLORED) for _ in range(6)
    ]
    show("  after each of six moves", ", ".join(f"{each:.0f}" for each in times) + " ms")


def _back_up(bench: Rig, tab: Tab) -> None:
    """In a new tab. The memory is its process's resident size, so this needs Linux."""
    context = tab.page.context
    tab.page.close()
    (tab := Tab(context.new_page(), bench.host.url)).open("#/games").press("Backup")
    processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    pages = [each["id"] for each in processes["processInfo"] if each["type"] == "renderer"]
    sizes, done = list[int](), Event()

    def watch() -> None:
        while not done.wait(0.1):
            sizes.append(
                max(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in pages)
            )

    (watcher := Thread(target=watch)).start()
    began = time.perf_counter()
    with tab.page.expect_download(timeout=900_000) as download:
        tab.press("Save a backup")
    size = download.value.path().stat().st_size
    done.set()
    watcher.join()
    show(f"a backup of {size / 1e6:.0f} MB", f"{time.perf_counter() - began:.0f} s")
    megabytes = [each * os.sysconf("SC_PAGE_SIZE") / 1e6 for each in (max(sizes), sizes[0])]
    show("  the page's memory", "{:.0f} MB at its peak, from {:.0f} MB".format(*megabytes))


def run() -> None:
    data, first_moves = _collection(_GAMES)
    rates = []
    for name, site in versions().items():
        print(f"  {name}:")
        with rig(site) as bench:
            tab = bench.tab()
            tab.page.add_init_script(TIME_READY)
            show("the start and opening Games, with no game", _opening(tab))
            rates.append(_import(tab, data, _GAMES))
            show("the start and opening Games", _opening(tab))
            _search(tab)
            _explore(tab, first_moves)
            _back_up(bench, tab)
    show("games imported in a second", side_by_side(rates, "{:.0f}"))
