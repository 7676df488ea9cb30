"""A plain static host on loopback, under a sub-path, whose files can be changed or broken."""

from __future__ import annotations

import json
import threading
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, cast

from shashki.cli.serve import Handler, Server

PREFIX = "/some/where/"


class Host(Server):
    """Never serves the site's own config.json, so the default relays cannot be reached."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.config: dict[str, Any] = {"relays": [], "iceServers": []}
        #: Answers for the files whose names contain a key: other bytes, or None for an error.
        self.replaced: dict[str, bytes | None] = {}
        #: The files whose names contain one of these stop half way.
        self.cut: set[str] = set()
        #: While true, every connection is dropped, the service worker's too.
        self.down = False
        self.requested: list[str] = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(Handler):
    def do_GET(self) -> None:  # noqa: N802
        host = cast(Host, self.server)
        if host.down:
            return
        name = self.path.removeprefix(PREFIX)
        host.requested.append(name)
        answers = {"config.json": json.dumps(host.config).encode(), **host.replaced}
        key = next((key for key in reversed(answers) if key in name), None)
        content = answers[key] if key else b""
        if name == self.path or content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif key:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", self.guess_type(name))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
        else:
            self.path = f"/{name}"
            super().do_GET()

    def copyfile(self, source: Any, output: Any) -> None:
        content = source.read()
        is_cut = any(key in self.path for key in cast(Host, self.server).cut)
        output.write(content[: len(content) // 2] if is_cut else content)
        self.close_connection |= is_cut
