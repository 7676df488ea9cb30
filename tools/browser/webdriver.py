"""The few W3C WebDriver commands that the tests in Firefox and WebKit need."""

from __future__ import annotations

import json
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any

_TIMEOUT_SECONDS = 120
_ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf"

#: A driver's reference to an element, as a script returns it.
ElementReference = dict[str, str]


class WebDriverError(RuntimeError):
    """The driver refused a command."""


class WebDriver:
    """One browser, started by the driver that listens on this loopback port."""

    def __init__(self, port: int, capabilities: dict[str, Any]) -> None:
        self._port, self._path = port, "/session"
        created = self._send("POST", "", {"capabilities": {"alwaysMatch": capabilities}})
        self._path += f"/{created['sessionId']}"

    def close(self) -> None:
        self._send("DELETE", "")

    def navigate(self, url: str) -> None:
        self._send("POST", "/url", {"url": url})

    def evaluate(self, function: str, *arguments: object) -> Any:
        """Call a JavaScript function in the page, and await its result."""
        script = f"return ({function})(...arguments)"
        return self._send("POST", "/execute/sync", {"script": script, "args": arguments})

    def click(self, element: ElementReference) -> None:
        self._send("POST", f"/element/{element[_ELEMENT_KEY]}/click", {})

    def send_keys(self, element: ElementReference, text: str) -> None:
        """A file input takes a path."""
        self._send("POST", f"/element/{element[_ELEMENT_KEY]}/value", {"text": text})

    def drag(self, *elements: ElementReference) -> None:
        """Press the mouse at the first one's centre, and release it at the last one's."""
        first, *others = ({"type": "pointerMove", "origin": e, "x": 0, "y": 0} for e in elements)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *others, up]}
        self._send("POST", "/actions", {"actions": [mouse]})

    def _send(self, method: str, command: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with closing(HTTPConnection("127.0.0.1", self._port, _TIMEOUT_SECONDS)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request(method, self._path + command, data, headers)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != HTTPStatus.OK:
            raise WebDriverError(f"{value['error']}: {value['message']}")
        return value
