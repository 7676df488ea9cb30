"""This browser, as the page can see it."""

from __future__ import annotations

from functools import cache

from js import navigator, window

from shashki.app.device.browser import Browser


@cache
def this_browser() -> Browser:
    return Browser(
        navigator.userAgent,
        touch=navigator.maxTouchPoints > 1,
        installed=window.matchMedia("(display-mode: standalone)").matches,
        telegram=any(hasattr(window, name) for name in ("TelegramWebview", "TelegramWebviewProxy")),
    )
