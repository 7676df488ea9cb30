"""The one hash that rooms use."""

from __future__ import annotations

from hashlib import sha256

from shashki.links.codec import encode


def digest(*parts: str | int) -> str:
    """SHA-256 of the parts joined by spaces. The first part says what the hash is for."""
    return encode(sha256(" ".join(map(str, parts)).encode()).digest())
