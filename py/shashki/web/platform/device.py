"""This browser, as the page can see it."""

from __future__ import annotations

from functools import cache

from js import Intl, navigator, window

from shashki.app.device.browser import Browser


def list_separator() -> str:
    """What a spreadsheet here expects: a semicolon where the device's decimal mark is a comma."""
    return ";" if "," in Intl.NumberFormat.new().format(0.5) else ","


@cache
def this_browser() -> Browser:
    return Browser(
        navigator.userAgent,
        touch=navigator.maxTouchPoints > 1,
        installed=window.matchMedia("(display-mode: standalone)").matches,
        telegram=any(hasattr(window, name) for name in ("TelegramWebview", "TelegramWebviewProxy")),
    )
