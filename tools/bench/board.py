"""How quickly the board answers, and whether the page stays responsive and leak-free."""

from __future__ import annotations

from random import Random

from tools.bench.rig import Rig, python_value, rig, show
from tools.bench.tap import TapTimer, random_game
from tools.browser.tab import Tab
from tools.browser.tour import dom_counters

_GAMES = 20
# Moves the held piece in every frame, as a finger does, and counts the frames that show it anew.
_DRAG = """([x, y]) => new Promise((done) => {
  const board = document.getElementById("board"), { style } = board.querySelector(".hand");
  let began, last, frames = 0;
  requestAnimationFrame(function frame(time) {
    began ??= time;
    frames += style.transform !== last;
    last = style.transform;
    if (time - began >= 3000) return done(1000 * (frames - 1) / (time - began));
    const [clientX, clientY] = [x + 90 * Math.sin(time / 200), y - 60 - 50 * Math.cos(time / 200)];
    board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
    requestAnimationFrame(frame);
  });
})"""
_WATCH_TASKS = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
    .observe({ type: "longtask" });
}"""
_TYPE_MOVES = """async (moves) => {
  for (const move of moves) {
    const field = document.getElementById("typed-move");
    field.value = move;
    field.form.requestSubmit();
    await new Promise(requestAnimationFrame);
  }
}"""


def _touch(bench: Rig) -> None:
    tab = bench.tab().open("#/play/local")
    tab.page.mouse.move(*tab.centre("e3"))
    tab.page.mouse.down()
    rate = tab.page.evaluate(_DRAG, tab.centre("e3"))
    tab.page.mouse.up()
    show("frames a second in a drag", f"{rate:.1f}")
    timer = TapTimer(tab, slowdown=1)
    for move in random_game(1):
        timer.play(move)
    show(f"tap to paint, {len(timer.taps)} taps of one game", str(timer))
    tab.page.context.close()


def _thinking(bench: Rig) -> None:
    tab, random = bench.tab().open("#/play/computer?new"), Random(2)
    tab.page.evaluate(_WATCH_TASKS)
    tab.page.get_by_label("Snow leopard").check()
    tab.press("Start the game")
    for _ in range(8):
        tab.play(str(random.choice(tab.position().legal_moves)))
        tab.page.wait_for_selector("#board.movable")
    longest = tab.page.evaluate("Math.max(0, ...longTasks.map((task) => task.duration))")
    figure = f"{longest:.0f} ms" if longest else "none over 50 ms"
    show("longest main-thread task, 8 moves against Master", figure)
    tab.page.context.close()


def _memory_now(tab: Tab) -> str:
    # Nodes first: Python's collector would hide those that its garbage holds.
    nodes = dom_counters(tab)["nodes"]
    expression = "[len(gc.get_objects()), pyodide_js._module.HEAP8.length]"
    objects, heap = python_value(tab, "import gc, pyodide_js\ngc.collect()", expression)
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("HeapProfiler.collectGarbage")
    script = devtools.send("Runtime.getHeapUsage")["usedSize"]
    python = f"Python {heap / 1e6:.1f} MB with {objects} objects"
    return f"{python}, JavaScript {script / 1e6:.1f} MB, {nodes} nodes"


def _memory(bench: Rig) -> None:
    tab = bench.tab()
    for number in range(1, _GAMES + 1):
        tab.open("#/play/local").page.evaluate(_TYPE_MOVES, list(map(str, random_game(number))))
        tab.button("Resign").wait_for(state="detached")
        tab.open("#/")
        if number in (1, _GAMES // 2, _GAMES):
            show(f"memory after game {number}", _memory_now(tab))


def run() -> None:
    with rig() as bench:
        _touch(bench)
        _thinking(bench)
        _memory(bench)
