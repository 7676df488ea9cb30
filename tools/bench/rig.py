"""What the browser benchmarks share."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tools.browser import chromium
from tools.browser.host import Host
from tools.browser.tab import PHONE, Tab
from tools.site import ROOT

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


@contextmanager
def rig() -> Iterator[Rig]:
    with sync_playwright() as playwright, closing(Host(ROOT / "dist")) as host:
        yield Rig(chromium.launch(playwright), host)


def python_value(tab: Tab, setup: str, expression: str) -> Any:
    """Evaluate an expression in the page's own Python."""
    code = f"import js, json\n{setup}\njs.answer(json.dumps({expression}))"
    return json.loads(tab.page.evaluate(_RUN_PYTHON, code))


def show(what: str, figure: str, target: str = "") -> None:
    print(f"  {what:<52} {figure}{f'  (target: {target})' if target else ''}", flush=True)
