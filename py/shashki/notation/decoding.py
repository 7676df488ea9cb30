"""Bytes into lines of text: chardet names the encoding, and the standard text reader decodes."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from shashki.notation.errors import LimitError, NotPdnError
from shashki.notation.limits import MAX_CHARACTERS, MAX_MEGABYTES

#: By Python's names. The last is that of Dutch and French files.
CODE_PAGES = ("cp1251", "cp866", "koi8-r", "kz1048", "cp1252")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
#: How much of a file's start tells its encoding.
SAMPLE = 1 << 20


def encoding_of(head: bytes) -> str:
    try:
        import chardet
    except ImportError:
        # A checkout with nothing installed reads UTF-8.
        if "\ufffd" not in head.decode(errors="replace")[:-1] and b"\0" not in head:
            return "utf-8"
        message = "this file is not UTF-8: install the package chardet, or name the encoding"
        raise NotPdnError("no-chardet", message) from None
    head, names = head.rstrip(b"\x1a"), _UNICODE + CODE_PAGES
    found = chardet.detect(head, max_bytes=SAMPLE, include_encodings=names, compat_names=False)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


class _CountingReader(io.BufferedReader):
    consumed = 0

    def read1(self, size: int = -1, /) -> bytes:
        block = super().read1(size)
        self.consumed += len(block)
        _check_size(self.consumed)
        return block

    def close(self) -> None:
        """The file is the caller's to close."""


class Lines:
    """The lines of a source, cut one character past the limit. Raises `NotationError`."""

    def __init__(self, source: bytes | str | BinaryIO, encoding: str | None = None) -> None:
        if isinstance(source, str):
            source, encoding = source.encode(errors="replace"), "utf-8"
        file: Any = io.BytesIO(source) if isinstance(source, bytes) else source
        self._size = 0
        if file.seekable():
            start = file.tell()
            self._size = file.seek(0, io.SEEK_END) - file.seek(start)
        _check_size(self._size)
        self._file = _CountingReader(file, min(self._size or SAMPLE, SAMPLE))
        self.encoding = encoding or encoding_of(self._file.peek())

    @property
    def progress(self) -> float:
        return self._file.consumed / self._size if self._size else 0.0

    def __iter__(self) -> Iterator[str]:
        text = io.TextIOWrapper(self._file, self.encoding, "replace")
        while line := (rest := text.readline(MAX_CHARACTERS + 1)):
            if "\0" in line:
                raise NotPdnError("not-text", "this is not a text file")
            while len(rest) > MAX_CHARACTERS and rest[-1] != "\n":
                rest = text.readline(MAX_CHARACTERS + 1)
            yield line.removesuffix("\n")


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES << 20:
        message = f"the file is too large: the limit is {MAX_MEGABYTES} MB"
        raise LimitError("file-too-large", message, count=MAX_MEGABYTES)
