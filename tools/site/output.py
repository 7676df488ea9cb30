"""Writing the site's files, under names that change with their content."""

from __future__ import annotations

import hashlib
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from shashki.cli.serve import TYPES


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def archive(files: Mapping[str, bytes], *, deflated: bool = True) -> bytes:
    """A zip archive whose bytes depend on nothing but `files`.

    One that is compressed as a whole is not deflated: it comes out smaller, and is quicker to read.
    """
    method = zipfile.ZIP_DEFLATED if deflated else zipfile.ZIP_STORED
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as zipped:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, content, method, compresslevel=9)
    return output.getvalue()


class Site:
    """The folder being built. Methods return the written file's address relative to the page."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, name: str, content: bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return name

    def asset(self, name: str, content: bytes) -> str:
        stem, suffix = name.rsplit(".", 1)
        return self.write(f"assets/{stem}-{digest(content)}.{suffix}", content)

    def asset_folder(self, name: str, files: Mapping[str, bytes]) -> str:
        """For files that find each other by name."""
        folder = f"assets/{name}-{digest(*files.values())}"
        for file, content in files.items():
            self.write(f"{folder}/{file}", content)
        return folder

    def size(self, name: str) -> int:
        return (self.folder / name).stat().st_size

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def names(self) -> list[str]:
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return sorted(path.relative_to(self.folder).as_posix() for path in files)

    def facts(self, name: str) -> dict[str, object]:
        """What `fetchFile` in fetching.js needs to know of a file.

        A page imports a script under its own name, so a script's copies are only for the host.
        """
        path = self.folder / name
        has_copies = path.suffix != ".js" and path.with_name(f"{path.name}.br").exists()
        copies = {"copies": True} if has_copies else {}
        return {"type": TYPES[path.suffix], "size": self.size(name), **copies}
