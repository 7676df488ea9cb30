"""Python callbacks handed to JavaScript, which leak unless they are destroyed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from js import Object
from pyodide.ffi import create_proxy, to_js


def js_object(**fields: object) -> Any:
    return to_js(fields, dict_converter=Object.fromEntries)


class Listeners:
    """Owns callbacks, and takes them all back at `close`."""

    def __init__(self) -> None:
        self._proxies: list[Any] = []
        self._added: list[tuple[Any, str, Any, bool]] = []

    def proxy(self, callback: Callable[..., object]) -> Any:
        self._proxies.append(create_proxy(callback))
        return self._proxies[-1]

    def on(
        self, target: Any, event: str, callback: Callable[[Any], object], *, capture: bool = False
    ) -> None:
        self._added.append((target, event, self.proxy(callback), capture))
        target.addEventListener(event, self._added[-1][2], capture)

    def close(self) -> None:
        for target, event, proxy, capture in self._added:
            target.removeEventListener(event, proxy, capture)
        for proxy in self._proxies:
            proxy.destroy()
        self._added, self._proxies = [], []
