"""Reads and writes the data files that ship with the engine."""

from __future__ import annotations

from shashki.engine.datafile import seal, unseal
from shashki.engine.engine import DATA


def is_shipped(name: str) -> bool:
    return (DATA / name).exists()


def shipped(name: str) -> bytes:
    return unseal(name, (DATA / name).read_bytes())


def ship(name: str, content: bytes) -> int:
    """Returns the file's size."""
    return (DATA / name).write_bytes(seal(name, content))
