"""Find a Chromium for the browser tests and benchmarks; run as a module, install one if need be."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Playwright, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
_DISABLE = "--disable-features="
#: Parts of the browser's own interface that cost a second of work for each new profile.
_UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,MediaRouter,OptimizationHints,Translate"
)


def find(playwright: Playwright) -> str | None:
    """`SHASHKI_CHROMIUM`, else the first on the PATH, else Playwright's own."""
    candidates = (
        os.environ.get("SHASHKI_CHROMIUM"),
        *map(shutil.which, _NAMES),
        playwright.chromium.executable_path,
    )
    return next((path for path in candidates if path and Path(path).exists()), None)


def _arguments(flags: Sequence[str]) -> list[str]:
    # Chromium reads only the last list of features to disable, so the lists are joined.
    lists = [flag.removeprefix(_DISABLE) for flag in flags if flag.startswith(_DISABLE)]
    return [*_QUIET, *flags, _DISABLE + ",".join([_UNUSED_FEATURES, *lists])]


def launch(playwright: Playwright, flags: Sequence[str] = (), path: str | None = None) -> Browser:
    """A headless Chromium that can resolve no host but this one."""
    path = path or find(playwright)
    environment: dict[str, str | float | bool] = {**os.environ}
    return playwright.chromium.launch(executable_path=path, args=_arguments(flags), env=environment)


def blocking_site_data(playwright: Playwright, folder: Path) -> BrowserContext:
    """A profile in `folder` whose owner has chosen "Don't allow sites to save data"."""
    (folder / "Default").mkdir()
    preferences = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (folder / "Default/Preferences").write_text(json.dumps(preferences))
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=find(playwright), args=_arguments(()), locale="en"
    )


def _install() -> None:
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not shutil.which("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


def main() -> None:
    with sync_playwright() as playwright:
        if not find(playwright):
            _install()
        if not find(playwright):
            sys.exit("The tests need Chromium: install it, or name it in SHASHKI_CHROMIUM.")


if __name__ == "__main__":
    main()
