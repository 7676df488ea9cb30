"""A real speech engine for a browser: speech-dispatcher with eSpeak NG, played to nowhere."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.browser.programs import find_program, free_port, listening
from tools.browser.tab import PATIENCE

_CONFIGURATION = """AudioOutputMethod "libao"
LocalhostAccessOnly 1
AddModule "espeak-ng" "sd_espeak-ng" ""
DefaultModule espeak-ng
"""
_VOICE_OR_TEXT = re.compile(r"SET SELF SYNTHESIS_VOICE ([^\r\n]+)|Queueing message \|(.*?)\|", re.I)


class SpeechServer:
    def __init__(self, port: int, log: Path) -> None:
        #: For `SPEECHD_ADDRESS`, in the browser's environment.
        self.address, self._log = f"inet_socket:127.0.0.1:{port}", log

    def said(self, count: int) -> list[tuple[str, str]]:
        """Each voice and text so far, once there are at least so many."""
        deadline = time.monotonic() + PATIENCE / 1000
        while len(found := self._read()) < count:
            if time.monotonic() > deadline:
                raise TimeoutError(f"only this was said: {found}")
            time.sleep(0.1)
        return found

    def _read(self) -> list[tuple[str, str]]:
        found, voice = [], ""
        for chosen, text in _VOICE_OR_TEXT.findall(self._log.read_text("utf-8", "replace")):
            voice = chosen or voice
            if text:
                found.append((voice, re.sub("<.*?>", "", text)))
        return found


@contextmanager
def speech_server(folder: Path) -> Iterator[SpeechServer]:
    program, port = find_program("SHASHKI_SPEECH_DISPATCHER", "speech-dispatcher"), free_port()
    folder.mkdir()
    (folder / "speechd.conf").write_text(_CONFIGURATION)
    (folder / ".libao").write_text("default_driver=null\n")
    command = [program, "--run-single", "--timeout=0", "--log-level=5", f"--port={port}"]
    command += ["--communication-method=inet_socket", f"--pid-file={folder}/pid"]
    command += [f"--config-dir={folder}", f"--log-dir={folder}"]
    with listening(command, port, folder, {"XDG_RUNTIME_DIR": str(folder)}):
        yield SpeechServer(port, folder / "speech-dispatcher.log")
