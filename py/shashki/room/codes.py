"""The two codes that players swap where there is no relay: a WebRTC offer and answer, packed."""

from __future__ import annotations

import re
from io import BytesIO
from ipaddress import ip_address
from typing import Literal

from shashki.links.codec import DamagedLinkError, decode_checked, encode_checked

CodeKind = Literal["offer", "answer"]

_VERSION = 1
_MAX_CANDIDATES = 6
_MAX_LENGTH = 1000
_SETUPS = ("actpass", "active", "passive")
_CANDIDATE_TYPES = ("host", "srflx", "relay")
# The forms of an address, by their length in bytes. Browsers hide a LAN address behind a name.
_IPV4, _IPV6, _MDNS = range(3)
_ADDRESS_BYTES = {_IPV4: 4, _IPV6: 16, _MDNS: 16}
_CANDIDATE = re.compile(r"a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ (host|srflx|relay)", re.I)
_MDNS_NAME = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.local")
_TOKEN = re.compile(r"[A-Za-z0-9+/_-]+")


def pack(sdp: str, kind: CodeKind, room: str) -> str:
    """Keep what differs between two data-channel descriptions. Empty if there is no address."""

    def attribute(name: str) -> str:
        return sdp.partition(f"a={name}")[2].split(maxsplit=1)[0]

    found = dict.fromkeys(_CANDIDATE.findall(sdp))
    candidates = [packed for candidate in found if (packed := _pack_candidate(*candidate))]
    if not candidates:
        return ""
    data = bytes([_VERSION, _SETUPS.index(attribute("setup:"))])
    data += bytes.fromhex(attribute("fingerprint:sha-256 ").replace(":", ""))
    for name in ("ice-ufrag:", "ice-pwd:", "mid:"):
        data += bytes([len(attribute(name))]) + attribute(name).encode()
    return encode_checked(data + b"".join(candidates[:_MAX_CANDIDATES]), f"{kind} {room}")


def unpack(code: str, kind: CodeKind, room: str) -> str:
    """A description that any browser takes, or `DamagedLinkError`."""
    try:
        data = BytesIO(decode_checked(code[:_MAX_LENGTH], f"{kind} {room}"))
        version, setup = _take(data, 2)
        fingerprint = _take(data, 32).hex(":").upper()
        ufrag, password, mid = (_take(data, _take(data, 1)[0]).decode() for _ in range(3))
        if version != _VERSION or not all(map(_TOKEN.fullmatch, (ufrag, password, mid))):
            raise ValueError("not a code of this version")
        if not data.getvalue()[data.tell() :]:
            raise ValueError("no address")
        lines = [
            *("v=0", "o=- 1 1 IN IP4 127.0.0.1", "s=-", "t=0 0", f"a=group:BUNDLE {mid}"),
            *("m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0"),
            *(f"a=mid:{mid}", f"a=ice-ufrag:{ufrag}", f"a=ice-pwd:{password}"),
            *(f"a=fingerprint:sha-256 {fingerprint}", f"a=setup:{_SETUPS[setup]}"),
            "a=sctp-port:5000",
        ]
        for index in range(_MAX_CANDIDATES):
            if tag := data.read(1):
                lines.append(_unpack_candidate(index, tag[0], data))
    except (ValueError, LookupError) as error:
        raise DamagedLinkError(str(error)) from None
    return "\r\n".join(lines) + "\r\n"


def _pack_candidate(address: str, port: str, kind: str) -> bytes | None:
    if _MDNS_NAME.fullmatch(address):
        form, packed = _MDNS, bytes.fromhex(address.removesuffix(".local").replace("-", ""))
    else:
        try:
            packed = ip_address(address).packed
        except ValueError:
            return None
        form = _IPV4 if len(packed) == _ADDRESS_BYTES[_IPV4] else _IPV6
    return bytes([_CANDIDATE_TYPES.index(kind) << 4 | form]) + packed + int(port).to_bytes(2)


def _unpack_candidate(index: int, tag: int, data: BytesIO) -> str:
    kind, form = divmod(tag, 16)
    packed = _take(data, _ADDRESS_BYTES[form])
    if form == _MDNS:
        name = packed.hex()
        address = f"{name[:8]}-{name[8:12]}-{name[12:16]}-{name[16:20]}-{name[20:]}.local"
    else:
        address = str(ip_address(packed))
    port, priority = int.from_bytes(_take(data, 2)), ((126 - 50 * kind) << 24) - 256 * index
    line = f"a=candidate:{index} 1 udp {priority} {address} {port} typ {_CANDIDATE_TYPES[kind]}"
    return line + (" raddr 0.0.0.0 rport 0" if kind else "")


def _take(data: BytesIO, count: int) -> bytes:
    taken = data.read(count)
    if len(taken) < count:
        raise ValueError("cut short")
    return taken
