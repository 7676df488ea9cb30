"""The header of the engine's data files: the file's name, its format version and a checksum."""

from __future__ import annotations

from zlib import crc32

#: By the kind of file.
_VERSIONS = {"weights": 2, "policy": 1, "book": 1, "tables": 1}


def _version(name: str) -> int:
    return _VERSIONS[name.rpartition(".")[2]]


class DamagedDataError(ValueError):
    """A data file cannot be used."""


def _label(name: str) -> bytes:
    return f"shashki {name} {_version(name)}\n".encode()


def seal(name: str, content: bytes) -> bytes:
    """The bytes of the file of this name."""
    return _label(name) + crc32(content).to_bytes(4, "little") + content


def unseal(name: str, data: bytes) -> bytes:
    """
    >>> unseal("russian.book", seal("russian.book", b"moves"))
    b'moves'
    """
    label = _label(name)
    if not data.startswith(label):
        raise DamagedDataError(f"it is not {name} in format {_version(name)}")
    content = data[len(label) + 4 :]
    if crc32(content).to_bytes(4, "little") != data[len(label) : len(label) + 4]:
        raise DamagedDataError("its checksum is wrong: the file is damaged or cut short")
    return content
