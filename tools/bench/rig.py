"""What the browser benchmarks share."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tools.browser import chromium
from tools.browser.host import Host
from tools.browser.tab import PHONE, Tab
from tools.site import ROOT
from tools.site.earlier import earlier_site

#: A script for a page to start with. It sets `readyAt` to the milliseconds until input is taken.
TIME_READY = """new MutationObserver(() => (window.readyAt ??= performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] });"""
_RUN_PYTHON = """(code) => new Promise((done) => {
  window.answer = done;
  const script = Object.assign(document.createElement("script"), { type: "py", textContent: code });
  document.body.append(script);
})"""


@dataclass(frozen=True)
class Rig:
    browser: Browser
    host: Host

    def tab(self, site: str = "", **options: Any) -> Tab:
        """A phone with a new profile and a pixel ratio of 2."""
        usual = {**PHONE, "device_scale_factor": 2, "locale": "en", "service_workers": "block"}
        return Tab(self.browser.new_context(**usual | options).new_page(), site or self.host.url)


def versions() -> dict[str, Path]:
    """The sites to measure, by name: this one, then that of the commit in SHASHKI_BENCH_AGAINST."""
    commit = os.environ.get("SHASHKI_BENCH_AGAINST")
    return {"now": ROOT / "dist"} | ({commit: earlier_site(commit)} if commit else {})


def side_by_side(figures: Sequence[float], form: str) -> str:
    """One figure for each of `versions`, and their ratio if there are two."""
    if len(figures) == 1:
        return form.format(*figures)
    now, before = figures
    earlier = f"{form.format(before)} at {list(versions())[1]}"
    return f"{form.format(now)}, and {earlier}: {now / before:.2f}"


@contextmanager
def rig(site: Path = ROOT / "dist") -> Iterator[Rig]:
    with sync_playwright() as playwright, closing(Host(site)) as host:
        yield Rig(chromium.launch(playwright), host)


def python_value(tab: Tab, setup: str, expression: str) -> Any:
    """Evaluate an expression in the page's own Python."""
    code = f"import js, json\n{setup}\njs.answer(json.dumps({expression}))"
    return json.loads(tab.page.evaluate(_RUN_PYTHON, code))


def show(what: str, figure: str) -> None:
    print(f"  {what:<52} {figure}", flush=True)
