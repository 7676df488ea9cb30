"""`shashki serve`: the built site on this machine."""

from __future__ import annotations

import argparse
import errno
import io
import re
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

from shashki.cli.arguments import whole_number

_PACKAGE = Path(__file__).resolve().parents[1]
#: Inside an installed wheel, and in a checkout.
_SITES = (_PACKAGE / "site", _PACKAGE.parents[1] / "dist")
_USUAL_PORT, _HIGHEST_PORT = 8000, 65535
#: The suffixes of the build's compressed copies, the smallest first.
COPIES = {"br": ".br", "gzip": ".gz"}
_ZIP_HEADER_BYTES = 30
_REFUSAL = re.compile(r";q=0(\.0*)?$")
#: Every kind of file in the site. Python asks the system, which often lacks one or has it wrong.
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".py": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".toml": "application/toml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


def _table_archive(path: str) -> bytes:
    """A wheel holds each table once, for the engine, and here only the rest of its archive."""
    head, tail = (Path(f"{path}.{part}").read_bytes() for part in ("head", "tail"))
    name = head[_ZIP_HEADER_BYTES:].decode()
    return head + (_PACKAGE.parent / name).read_bytes() + tail


class Handler(SimpleHTTPRequestHandler):
    extensions_map = TYPES

    def send_head(self) -> BinaryIO | None:
        """A file's compressed copy is sent in its place, if the browser accepts that."""
        path = self.translate_path(self.path)
        if encoding := self.encoding_for(path):
            content = Path(path + COPIES[encoding]).read_bytes()
        elif Path(f"{path}.head").is_file():
            content = _table_archive(path)
        else:
            return super().send_head()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(path))
        if encoding:
            self.send_header("Content-Encoding", encoding)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Vary", "Accept-Encoding")
        # All these files are named by their content.
        self.send_header("Cache-Control", "max-age=31536000, immutable")
        self.end_headers()
        return io.BytesIO(content)

    def encoding_for(self, path: str) -> str | None:
        offers = self.headers.get("Accept-Encoding", "").replace(" ", "").lower().split(",")
        accepted = {offer.partition(";")[0] for offer in offers if not _REFUSAL.search(offer)}
        usable = (name for name in COPIES if name in accepted)
        return next((name for name in usable if Path(path + COPIES[name]).is_file()), None)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def log_message(self, *_details: object, **_named: object) -> None:
        """Requests are not logged."""


class Server(ThreadingHTTPServer):
    # The page asks for all its files at once, which overflows the default queue of five.
    request_queue_size = 64


def configure(parser: argparse.ArgumentParser) -> None:
    port = whole_number(0, _HIGHEST_PORT)
    parser.add_argument("--port", type=port, help=f"default {_USUAL_PORT}; 0 takes any free port")


def _listen(site: Path, port: int | None) -> Server:
    try:
        address = ("127.0.0.1", _USUAL_PORT if port is None else port)
        return Server(address, partial(Handler, directory=str(site)))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        if port is None:
            return _listen(site, 0)
        raise ValueError(f"port {port} is in use; choose another with --port") from error


def run(arguments: argparse.Namespace) -> int:
    site = next((folder for folder in _SITES if (folder / "index.html").exists()), None)
    if not site:
        raise ValueError("the site is not built yet; run python3 build.py first")
    with _listen(site, arguments.port) as server:
        print(f"Shashki is at http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()
    return 0
