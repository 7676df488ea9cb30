"""The built site, relays written by others and Chromium, which contact nothing else.

Where Linux allows it they run in a network namespace of their own, whose only interface can be
made to drop every packet. Elsewhere, pages ignore every candidate address but 127.0.0.1.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Playwright

from tools.rooms.machine import Machine, Server

_FLAGS = (
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns",
    "--use-fake-device-for-media-stream",
)
_LOOPBACK_ONLY = r"""{
  const foreign = (line) => /candidate:/.test(line) && !/^\S+ \d \w+ \d+ 127\.0\.0\.1 /.test(line);
  const { addIceCandidate, setRemoteDescription } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.addIceCandidate = async function (candidate) {
    if (!foreign(candidate?.candidate)) await addIceCandidate.call(this, candidate);
  };
  RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
    const kept = sdp.split("\r\n").filter((line) => !foreign(line));
    return setRemoteDescription.call(this, { type, sdp: kept.join("\r\n") });
  };
}"""


class Rig:
    def __init__(self, playwright: Playwright, dist: Path, scratch: Path) -> None:
        self.playwright, self._dist, self.scratch = playwright, dist, scratch
        self._numbers = count()
        self.machine = Machine()
        self._site = self.serve_site(self.machine)
        #: rust-nostr's relay.
        self.relay = self.machine.serve(sys.executable, "-m", "tools.rooms.relay", "{port}")
        self._harsh: Server | None = None
        #: What the pages' camera shows, as Y4M video.
        self.camera = scratch / "camera.y4m"
        flags = [*_FLAGS, f"--use-file-for-fake-video-capture={self.camera}"]
        self.browser = self.machine.browser(playwright, scratch, flags)

    def serve_site(self, machine: Machine) -> Server:
        """On the same port of each machine's loopback, which is a secure context."""
        command = "-m", "http.server", "-b", "127.0.0.1", "-d", str(self.scratch), "{port}"
        port = 0 if machine is self.machine else self._site.port
        return machine.serve(sys.executable, *command, port=port)

    def site(self, dist: Path | None = None, **config: Any) -> str:
        """The address of the site with its own config.json: by default, the rig's relay alone."""
        folder = self.scratch / f"site{next(self._numbers)}"
        folder.mkdir()
        for path in (dist or self._dist).iterdir():
            if path.name != "config.json":
                (folder / path.name).symlink_to(path.resolve())
        config = {"relays": [f"ws://127.0.0.1:{self.relay.port}"], "iceServers": [], **config}
        (folder / "config.json").write_text(json.dumps(config))
        return f"http://127.0.0.1:{self._site.port}/{folder.name}/"

    def device(self, **options: Any) -> BrowserContext:
        """A browser with storage of its own."""
        # Chromium shows a page its loopback address only once the page may use a microphone.
        permissions = ["microphone", "camera", "clipboard-read", "clipboard-write"]
        defaults: dict[str, Any] = {"service_workers": "block", "reduced_motion": "reduce"}
        context = self.browser.new_context(permissions=permissions, **defaults | options)
        context.add_init_script(_LOOPBACK_ONLY)
        return context

    def harsh_relay(self, habits: str = "") -> str:
        """The address of a new relay with these habits; see `tools.rooms.harsh_relay`."""
        command = sys.executable, "-m", "tools.rooms.harsh_relay", "{port}"
        self._harsh = self._harsh or self.machine.serve(*command)
        return f"ws://127.0.0.1:{self._harsh.port}/{next(self._numbers)}/{habits}"

    def second_relay(self, host: str = "127.0.0.1") -> str:
        """Start PyPI's `nostr-relay` with its own defaults, and return its address."""
        folder = self.scratch / f"relay{next(self._numbers)}"
        folder.mkdir()
        command = sys.executable, "-m", "tools.rooms.second_relay", str(folder), host, "{port}"
        return f"ws://{host}:{self.machine.serve(*command, host=host).port}"

    def coturn(self, scheme: str, host: str = "127.0.0.1") -> dict[str, str]:
        """Start it, and return its `stun` or `turn` entry for `iceServers`."""
        server = self.machine.serve(
            *("turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--allow-loopback-peers"),
            *("-L", host, "-E", host, "-p", "{port}", "-a", "-r", "rig", "-u", "a:b"),
            *("-l", "stdout", "--pidfile", str(self.scratch / "turn.pid")),
            *("--db", str(self.scratch / "turn.db")),
            host=host,
        )
        return {"urls": f"{scheme}:{host}:{server.port}", "username": "a", "credential": "b"}

    @contextmanager
    def outage(self) -> Iterator[None]:
        """Drop every packet in the rig's namespace, telling nobody."""
        self.machine.configure("tc qdisc add dev lo root pfifo limit 0")
        try:
            yield
        finally:
            self.machine.configure("tc qdisc del dev lo root")

    def close(self) -> None:
        self.machine.close()
