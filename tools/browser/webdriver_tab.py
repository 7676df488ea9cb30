"""One tab of the app in a browser that WebDriver drives, used as a player uses it."""

from __future__ import annotations

import re
import time
from typing import Any

from shashki.notation import parse_fen
from shashki.rules import Position
from tools.browser.tab import PATIENCE
from tools.browser.webdriver import ElementReference, WebDriver

# WebDriver has no console, so the page keeps its own list. Python starts well after this is run.
_WATCH_ERRORS = """() => {
  if (window.errors) return;
  const errors = (window.errors = []), log = console.error;
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
  console.error = (...parts) => (errors.push(parts.join(" ")), log(...parts));
}"""
_FIND = """(selector, text) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const says = (each) => (each.getAttribute("aria-label") ?? each.textContent).includes(text);
  return [...scope.querySelectorAll(selector)].find(says) ?? null;
}"""
_GO = """(route) => new Promise((done) => {
  addEventListener("hashchange", () => setTimeout(done), { once: true });
  location.hash = route;
})"""


class WebDriverTab:
    def __init__(self, driver: WebDriver, site: str) -> None:
        self.driver, self._site = driver, site
        self._earlier_errors: list[str] = []

    @property
    def errors(self) -> list[str]:
        """Uncaught errors and those that the app logged, over all reloads."""
        return [*self._earlier_errors, *self.driver.evaluate("() => window.errors ?? []")]

    def open(self, route: str) -> None:
        """Go to another route; within the app, if it is running already."""
        if self.driver.evaluate("() => location.href").startswith(self._site):
            self.driver.evaluate(_GO, route)
        else:
            self.driver.navigate(self._site + route)
        self._ready()

    def reload(self) -> None:
        """Leave and come back, since Firefox's driver refreshes past the service worker."""
        self._earlier_errors = self.errors
        address = self.driver.evaluate("() => location.href")
        self.driver.navigate("about:blank")
        self.driver.navigate(address)
        self._ready()

    def wait_for(self, function: str, *arguments: object) -> Any:
        """The first truthy result of a JavaScript function."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not (result := self.driver.evaluate(function, *arguments)):
            if self.errors or time.monotonic() > deadline:
                page = self.driver.evaluate("() => document.body.innerText")
                raise TimeoutError(f"{arguments or function}\n{self.errors}\n{page}")
            time.sleep(0.05)
        return result

    def find(self, selector: str, text: str = "") -> ElementReference:
        """Wait for an element whose name holds the text; in the dialog, if one is open."""
        element: ElementReference = self.wait_for(_FIND, selector, text)
        return element

    def press(self, *names: str) -> None:
        """Click buttons, links or labels."""
        for name in names:
            self.driver.click(self.find("button:enabled, a, label", name))

    def play(self, move: str, *, by_drag: bool = False) -> None:
        """Make a move hop by hop, once the board takes one."""
        self.find("#board.movable")
        squares = [self.find(f'[data-square="{name}"]') for name in re.split("[-:x]", move)]
        for gesture in [squares] if by_drag else [[square] for square in squares]:
            self.driver.drag(*gesture)

    def position(self) -> Position:
        return parse_fen(self.wait_for("() => document.getElementById('board')?.dataset.fen"))

    def _ready(self) -> None:
        self.driver.evaluate(_WATCH_ERRORS)
        self.wait_for("() => document.documentElement.hasAttribute('data-ready')")
