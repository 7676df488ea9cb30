"""Start the Firefox or WebKitGTK that is installed, with a new profile. Nothing is downloaded."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tools.browser.webdriver import WebDriver

_START_SECONDS = 60
_WIDTH, _HEIGHT = 1440, 1000
#: On top of what geckodriver switches off, which includes updates, telemetry and safe browsing.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.unified": False,
}


class MissingProgramError(LookupError):
    """A browser or its driver is not installed."""


@contextmanager
def firefox(folder: Path) -> Iterator[WebDriver]:
    """A headless Firefox, which saves its downloads in `folder`/downloads."""
    browser = _program("SHASHKI_FIREFOX", "firefox-esr", "firefox")
    driver, port = _program("SHASHKI_GECKODRIVER", "geckodriver"), _free_port()
    command = [driver, f"--port={port}", f"--websocket-port={_free_port()}"]
    # A release build ignores the preference for its settings server without this variable.
    environment = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    options = {
        "binary": browser,
        "args": ["-headless", f"--width={_WIDTH}", f"--height={_HEIGHT}"],
        "prefs": {
            **_QUIET_FIREFOX,
            "intl.accept_languages": "en",
            "browser.download.folderList": 2,
            "browser.download.dir": str(folder / "downloads"),
            "browser.download.alwaysOpenPanel": False,
        },
    }
    # Any other request goes to a proxy that refuses it. Firefox never proxies loopback.
    with socket.socket() as refusing, _driver(command, port, folder, environment):
        refusing.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{refusing.getsockname()[1]}"
        proxy = {"proxyType": "manual", "httpProxy": address, "sslProxy": address}
        with closing(WebDriver(port, {"moz:firefoxOptions": options, "proxy": proxy})) as session:
            yield session


@contextmanager
def webkit(folder: Path) -> Iterator[WebDriver]:
    """WebKitGTK's MiniBrowser, which has no background traffic, on a display of its own."""
    driver, port = _program("SHASHKI_WEBKIT_DRIVER", "WebKitWebDriver"), _free_port()
    screen = f"--server-args=-screen 0 {_WIDTH}x{_HEIGHT}x24 -nolisten tcp"
    command = [_program("SHASHKI_XVFB_RUN", "xvfb-run"), "-a", screen, driver, f"--port={port}"]
    environment = {"GDK_BACKEND": "x11", "LANGUAGE": "en", "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    # Xvfb has no GPU, and emulating one for the thinking indicator starves the computer's worker.
    environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
    with _driver(command, port, folder, environment), closing(WebDriver(port, {})) as session:
        yield session


def _program(variable: str, *names: str) -> str:
    """The program that the variable names, else the first of these on the PATH."""
    if named := os.environ.get(variable):
        return named
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise MissingProgramError(f"{names[0]} is not installed, and {variable} does not name it")


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def _driver(
    command: list[str], port: int, folder: Path, environment: Mapping[str, str]
) -> Iterator[None]:
    """Run a driver, at home in `folder`, and end it with all that it started."""
    log = folder / "driver.log"
    variables = {**os.environ, **environment, "HOME": str(folder), "TMPDIR": str(folder)}
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command, env=variables, stdout=output, stderr=output, process_group=0
        ) as process,
    ):
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
