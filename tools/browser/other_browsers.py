"""Start the Firefox or WebKitGTK that is installed, with a new profile. Nothing is downloaded."""

from __future__ import annotations

import socket
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from tools.browser.programs import find_program, free_port, listening
from tools.browser.webdriver import WebDriver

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


@contextmanager
def firefox(folder: Path, preferences: Mapping[str, object] = {}) -> Iterator[WebDriver]:
    """A headless Firefox, which saves its downloads in `folder`/downloads."""
    browser = find_program("SHASHKI_FIREFOX", "firefox-esr", "firefox")
    driver, port = find_program("SHASHKI_GECKODRIVER", "geckodriver"), free_port()
    command = [driver, f"--port={port}", f"--websocket-port={free_port()}"]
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
            **preferences,
        },
    }
    # Any other request goes to a proxy that refuses it. Firefox never proxies loopback.
    with socket.socket() as refusing, listening(command, port, folder, environment):
        refusing.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{refusing.getsockname()[1]}"
        proxy = {"proxyType": "manual", "httpProxy": address, "sslProxy": address}
        with closing(WebDriver(port, {"moz:firefoxOptions": options, "proxy": proxy})) as session:
            yield session


@contextmanager
def webkit(folder: Path) -> Iterator[WebDriver]:
    """WebKitGTK's MiniBrowser, which has no background traffic, on a display of its own."""
    driver, port = find_program("SHASHKI_WEBKIT_DRIVER", "WebKitWebDriver"), free_port()
    screen = f"--server-args=-screen 0 {_WIDTH}x{_HEIGHT}x24 -nolisten tcp"
    command = [find_program("SHASHKI_XVFB_RUN", "xvfb-run"), "-a", screen, driver, f"--port={port}"]
    environment = {"GDK_BACKEND": "x11", "LANGUAGE": "en", "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    # Xvfb has no GPU, and emulating one for the thinking indicator starves the computer's worker.
    environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
    with listening(command, port, folder, environment), closing(WebDriver(port, {})) as session:
        yield session
