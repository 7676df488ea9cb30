"""Each fault that can meet a first visit. None may end in a hang or a blank page."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing

from playwright.sync_api import TimeoutError as StillWaiting

from tools.bench.rig import Rig, rig, show
from tools.browser.faults import BROWSER_FAULTS, first_files
from tools.browser.host import Host
from tools.browser.tab import Tab

#: The tabs of a batch wait out their stalls together.
_BATCH = 4
_PATIENCE = 75_000
_HOST_FAULTS: dict[str, Callable[[Host, str], object]] = {
    "missing": lambda host, name: host.replaced.update({name: None}),
    "cut": lambda host, name: host.cut.add(name),
    "stalled": lambda host, name: host.stalled.add(name),
    "mistyped": lambda host, name: host.types.update({name: "text/plain"}),
    "replaced by a login page": lambda host, name: host.replaced.update({name: b"<p>Log in</p>"}),
}
#: What the player is left with, once it is more than a progress bar.
_OUTCOME = """() => {
  const seen = (query) => document.querySelector(query)?.checkVisibility({ checkOpacity: true });
  if (document.documentElement.hasAttribute("data-ready") && seen("#board")) return "starts";
  const cause = document.getElementById("loading")?.dataset.failed;
  if (cause && seen(`[data-cause=${cause}]`)) return `says why (${cause})`;
  const { height, opacity } = getComputedStyle(document.documentElement, "::before");
  const bare = parseFloat(height) > 0 && opacity === "1";
  return (bare || seen(".unstarted")) && "shows the plain notice";
}"""
#: A fault's name, what it is done to, and the script that the page starts with.
_Case = tuple[str, str, str]


def _cases(host: Host) -> list[_Case]:
    cases = [(fault, name, "") for fault in _HOST_FAULTS for name in first_files(host.folder)]
    cases += [(fault, ".woff2", "") for fault in _HOST_FAULTS]
    # A page that is missing or is no HTML runs nothing of ours.
    cases += [("cut", "index.html", ""), ("stalled", "index.html", "")]
    return cases + [(fault, "the browser", script) for fault, script in BROWSER_FAULTS.items()]


def _outcome(tab: Tab) -> str:
    try:
        found = tab.page.wait_for_function(_OUTCOME, timeout=_PATIENCE, polling=250)
    except StillWaiting:
        return ""
    return str(found.json_value())


def _try(bench: Rig, cases: list[_Case]) -> list[str]:
    with ExitStack() as stack:
        tabs = []
        for fault, name, script in cases:
            host = stack.enter_context(closing(Host(bench.host.folder)))
            tab = bench.tab(host.url)
            stack.callback(tab.page.context.close)
            if script:
                tab.page.add_init_script(script)
            else:
                _HOST_FAULTS[fault](host, name)
            tab.page.goto(host.url + "#/play/local", wait_until="commit")
            tabs.append(tab)
        return [_outcome(tab) for tab in tabs]


def run() -> None:
    tally: dict[str, Counter[str]] = {}
    with rig() as bench:
        cases = _cases(bench.host)
        for start in range(0, len(cases), _BATCH):
            batch = cases[start : start + _BATCH]
            for (fault, name, _), outcome in zip(batch, _try(bench, batch), strict=True):
                tally.setdefault(fault, Counter())[outcome] += 1
                if not outcome:
                    show(f"{name}: {fault}", "a hang or a blank page")
    for fault, outcomes in tally.items():
        show(fault, ", ".join(f"{n} {outcome or 'hangs'}" for outcome, n in outcomes.most_common()))
    hangs = sum(outcomes[""] for outcomes in tally.values())
    show(f"hangs and blank pages in {len(cases)} starts", str(hangs))
    if hangs:
        sys.exit(1)
