"""Every state that a room can be in, as a player would tell them apart."""

from enum import Enum


class Status(Enum):
    WAITING = "waiting"
    CONNECTING = "connecting"
    #: Nobody answers a visitor: the inviter is away, or the room has expired.
    INVITER_AWAY = "inviter-away"
    DIRECT = "direct"
    RELAYED = "relayed"
    RECONNECTING = "reconnecting"
    FRIEND_AWAY = "friend-away"
    NO_RELAY = "no-relay"
    FRIEND_TOO_OLD = "friend-too-old"
    FRIEND_TOO_NEW = "friend-too-new"
    DISPUTED = "disputed"
    # From here on there is no session.
    #: The seat is another's: a third visitor's view, and that of a guest whose storage was cleared.
    FULL = "full"
    ELSEWHERE = "elsewhere"
    SEAT_LOST = "seat-lost"
    LEFT = "left"
    EXPIRED = "expired"
    LINK_DAMAGED = "link-damaged"
    LINK_TOO_NEW = "link-too-new"
    NO_STORAGE = "no-storage"
    UNSUPPORTED = "unsupported"
