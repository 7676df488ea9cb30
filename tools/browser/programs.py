"""Finding and running the servers and drivers that others wrote."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

_START_SECONDS = 60


class MissingProgramError(LookupError):
    """A program is not installed."""


def find_program(variable: str, *names: str) -> str:
    """The program that the variable names, else the first of these on the PATH."""
    if named := os.environ.get(variable):
        return named
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise MissingProgramError(f"{names[0]} is not installed, and {variable} does not name it")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def listening(
    command: Sequence[str], port: int, folder: Path, environment: Mapping[str, str] = {}
) -> Iterator[None]:
    """Start a program, at home in `folder`, and wait for its port. It ends with its children."""
    log = folder / "output.log"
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
