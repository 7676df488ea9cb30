"""Bytes as text that survives a URL and a messenger."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

_CHECK_BYTES = 3
_RAW_DEFLATE = -15


class DamagedLinkError(ValueError):
    """The link was cut short or changed."""


class NewerLinkError(ValueError):
    """The link was made by a later version of the app."""


class OversizedLinkError(DamagedLinkError):
    """The link has more characters than `limit`, or unpacks to more bytes."""

    def __init__(self, limit: int, unit: Literal["characters", "bytes"]) -> None:
        super().__init__(f"more than {limit} {unit}")
        self.limit, self.unit = limit, unit


def encode(data: bytes) -> str:
    """Base64url without padding."""
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text: str) -> bytes:
    """The inverse of `encode`. Any other text raises `DamagedLinkError`."""
    try:
        data = urlsafe_b64decode(text + "==")
    except ValueError as error:
        raise DamagedLinkError("not base64url") from error
    if encode(data) != text:
        raise DamagedLinkError("not base64url")
    return data


def encode_checked(data: bytes, context: str) -> str:
    """`encode` with a checksum, for text that people copy. `context` must match on reading."""
    return encode(data + sha256(context.encode() + data).digest()[:_CHECK_BYTES])


def decode_checked(text: str, context: str) -> bytes:
    """The inverse of `encode_checked`, or `DamagedLinkError`."""
    data = decode(text)[:-_CHECK_BYTES]
    if not data or encode_checked(data, context) != text:
        raise DamagedLinkError("the checksum does not match")
    return data


@dataclass(frozen=True)
class LinkFormat:
    """One kind of link: a version, then deflated data with a checksum.

    >>> greeting = LinkFormat("greeting", version=1, longest_code=100, longest_data=1000)
    >>> code = greeting.write(b"hello")
    >>> code, greeting.read(code)
    ('1.y0jNyckHAP5Aaw', b'hello')
    """

    #: Goes into the checksum, so that a link of one kind never reads as another.
    context: str
    version: int
    #: In characters, and in unpacked bytes.
    longest_code: int
    longest_data: int
    #: The version is the first byte under the checksum, for a code that may hold no full stop.
    version_in_data: bool = False

    def write(self, data: bytes) -> str:
        """The limits are not checked here: `read` tells whether the code will open."""
        deflated = zlib.compress(data, 9, _RAW_DEFLATE)
        if self.version_in_data:
            return encode_checked(bytes([self.version]) + deflated, self.context)
        return f"{self.version}.{encode_checked(deflated, self.context)}"

    def read(self, code: str) -> bytes:
        """Raises `DamagedLinkError` or `NewerLinkError`."""
        self.check_length(code)
        if self.version_in_data:
            data = decode_checked(code, self.context)
            self._check_version(data[0])
            return self.inflate(data[1:])
        # A messenger may take the punctuation that follows a link for a part of it.
        if not (found := re.match(r"([0-9]{1,3})\.([\w-]+)", code, re.ASCII)):
            raise DamagedLinkError("no version")
        self._check_version(int(found[1]))
        return self.inflate(decode_checked(found[2], self.context))

    def check_length(self, code: str) -> None:
        if len(code) > self.longest_code:
            raise OversizedLinkError(self.longest_code, "characters")

    def inflate(self, deflated: bytes, wbits: int = _RAW_DEFLATE) -> bytes:
        """Stops at `longest_data`, so a small link cannot fill the memory."""
        inflater = zlib.decompressobj(wbits)
        try:
            data = inflater.decompress(deflated, self.longest_data + 1)
        except zlib.error as error:
            raise DamagedLinkError(str(error)) from error
        if len(data) > self.longest_data:
            raise OversizedLinkError(self.longest_data, "bytes")
        if not inflater.eof:
            raise DamagedLinkError("cut short")
        return data

    def _check_version(self, version: int) -> None:
        if version > self.version:
            raise NewerLinkError(f"version {version}")
        if version < self.version:
            raise DamagedLinkError(f"version {version}")
