"""A plain static host on loopback, under a sub-path, whose files can be changed or broken."""

from __future__ import annotations

import io
import json
import threading
import time
from http import HTTPStatus
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, cast

from shashki.cli.serve import COPIES, Handler, Server

PREFIX = "/some/where/"


class Host(Server):
    """Never serves the site's own config.json, so the default relays cannot be reached."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        #: May be changed, to serve another site at the same address.
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.config: dict[str, Any] = {"relays": [], "iceServers": []}
        #: Answers for the files whose names contain a key: other bytes, or None for an error.
        self.replaced: dict[str, bytes | None] = {}
        #: The files whose names contain one of these stop half way.
        self.cut: set[str] = set()
        #: These stop half way too, but the connection stays open until the key is taken out.
        self.stalled: set[str] = set()
        #: The Content-Type of the files whose names contain a key.
        self.types: dict[str, str] = {}
        #: Whether a file's compressed copy is sent in its place, as `shashki serve` does.
        self.negotiates = False
        #: While true, every connection is dropped, the service worker's too.
        self.down = False
        #: The files asked for; in a file's place, the copy that was sent for it.
        self.requested: list[str] = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.stalled = set()
        self.shutdown()
        self.server_close()


class _Handler(Handler):
    @property
    def host(self) -> Host:
        return cast(Host, self.server)

    def send_head(self) -> BinaryIO | None:
        host = self.host
        if host.down:
            return None
        self.directory, name = str(host.folder), self.path.removeprefix(PREFIX)
        if self.command == "GET":
            encoding = self.encoding_for(self.translate_path(f"/{name}"))
            host.requested.append(name + COPIES[encoding] if encoding else name)
        answers = {"config.json": json.dumps(host.config).encode(), **host.replaced}
        key = next((key for key in reversed(answers) if key in name), None)
        content = answers[key] if key else b""
        if name == self.path or content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        if key:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", self.guess_type(name))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return io.BytesIO(content)
        self.path = f"/{name}"
        return super().send_head()

    def encoding_for(self, path: str) -> str | None:
        return super().encoding_for(path) if self.host.negotiates else None

    def guess_type(self, path: str | PathLike[str]) -> str:
        told = (kind for key, kind in self.host.types.items() if key in str(path))
        return next(told, None) or super().guess_type(path)

    def copyfile(self, source: Any, output: Any) -> None:
        content = source.read()
        half = len(content) // 2
        output.write(content[:half])
        while self._is_among(self.host.stalled):
            time.sleep(0.05)
        if self._is_among(self.host.cut):
            self.close_connection = True
        else:
            output.write(content[half:])

    def _is_among(self, keys: set[str]) -> bool:
        name = "index.html" if self.path == "/" else self.path
        return any(key in name for key in keys)
