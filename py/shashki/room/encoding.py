"""Bytes as text that survives a URL, and the one hash that rooms use."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64
from hashlib import sha256

_ALPHABET = re.compile(r"[A-Za-z0-9_-]*")
_CHECK_BYTES = 3


def encode(data: bytes) -> str:
    """Base64url without padding."""
    return b2a_base64(data).decode().rstrip("=\n").replace("+", "-").replace("/", "_")


def decode(text: str) -> bytes:
    """The inverse of `encode`, or `ValueError`."""
    if not _ALPHABET.fullmatch(text):
        raise ValueError("not base64url")
    data = a2b_base64(text.replace("-", "+").replace("_", "/") + "==")
    if encode(data) != text:
        raise ValueError("not base64url")
    return data


def digest(*parts: str | int) -> str:
    """SHA-256 of the parts joined by spaces. The first part says what the hash is for."""
    return encode(sha256(" ".join(map(str, parts)).encode()).digest())


def encode_checked(data: bytes, context: str) -> str:
    """`encode` with a checksum, for text that people copy. `context` must match on reading."""
    return encode(data + sha256(context.encode() + data).digest()[:_CHECK_BYTES])


def decode_checked(text: str, context: str) -> bytes:
    """The inverse of `encode_checked`, or `ValueError`."""
    data = decode(text)[:-_CHECK_BYTES]
    if not data or encode_checked(data, context) != text:
        raise ValueError("the checksum does not match")
    return data
