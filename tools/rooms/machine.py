"""A network namespace of its own, with the servers and browsers that run in it."""

from __future__ import annotations

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from tools.browser import chromium
from tools.browser.programs import free_port
from tools.site import ROOT

_AWAIT_PORT = """
import socket, sys, time
for _ in range(900):
    if socket.socket().connect_ex((sys.argv[1], int(sys.argv[2]))) == 0:
        sys.exit()
    time.sleep(0.1)
sys.exit("nothing came to listen on the port")
"""


class Server:
    """A process that listens on `{port}`, and can be closed and started again."""

    def __init__(self, inside: list[str], command: tuple[str, ...], host: str, port: int) -> None:
        self.port = port or free_port()
        self._inside, self._host = inside, host
        self._command = [part.replace("{port}", str(self.port)) for part in command]
        self.start()

    def start(self) -> None:
        quiet, command = subprocess.DEVNULL, [*self._inside, *self._command]
        self._process = subprocess.Popen(command, stdout=quiet, stderr=quiet, cwd=ROOT)
        wait = [sys.executable, "-c", _AWAIT_PORT, self._host, str(self.port)]
        subprocess.run([*self._inside, *wait], check=True)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


class Machine:
    """Where the system allows no namespace, everything runs on the host's loopback."""

    def __init__(self, parent: Machine | None = None) -> None:
        """A machine with a `parent` shares its user namespace, so that the two can be wired."""
        self._servers: list[Server] = []
        self._browsers: list[Browser] = []
        self._holder = _hold([*parent._inside, "unshare", "-n"] if parent else ["unshare", "-rn"])
        self.pid = self._holder.pid if self._holder else 0
        enter = ["nsenter", "-t", str(self.pid), "-U", "-n", "--preserve-credentials"]
        self._inside: list[str] = enter if self._holder else []

    @property
    def isolated(self) -> bool:
        return self._holder is not None

    def configure(self, script: str) -> None:
        """Change the namespace's network with a shell script; never the host's."""
        if not self.isolated:
            raise RuntimeError("this needs a network namespace")
        subprocess.run([*self._inside, "sh", "-ec", script], check=True)

    def serve(self, *command: str, host: str = "127.0.0.1", port: int = 0) -> Server:
        self._servers.append(Server(self._inside, command, host, port))
        return self._servers[-1]

    def browser(self, playwright: Playwright, scratch: Path, flags: list[str]) -> Browser:
        script = scratch / f"chromium-{self.pid}"
        command = shlex.join([*self._inside, str(chromium.find(playwright))])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o755)
        launcher = str(script) if self.isolated else None
        self._browsers.append(chromium.launch(playwright, flags, launcher))
        return self._browsers[-1]

    def close(self) -> None:
        for browser in self._browsers:
            browser.close()
        for server in self._servers:
            server.close()
        if self._holder:
            self._holder.communicate()


def _hold(unshare: list[str]) -> subprocess.Popen[bytes] | None:
    """A process that keeps a new namespace open until its input closes."""
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        return None
    command = [*unshare, "sh", "-c", "ip link set lo up && echo up && exec cat"]
    pipe = subprocess.PIPE
    holder = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    if not (holder.stdout and holder.stdout.readline()):
        holder.communicate()
        return None
    return holder
