"""The link that joins a class."""

from __future__ import annotations

from shashki.app.routes import AppRoute
from shashki.channel.keys import fingerprint
from shashki.channel.links import ChannelLink
from shashki.links.codec import DamagedLinkError
from shashki.store.records.classes import Classroom

_USE = "class"


def class_code(classroom: Classroom) -> str:
    owner = fingerprint(classroom.member.public)
    return ChannelLink(classroom.secrets[-1], owner, classroom.heading.title).code(_USE)


def class_address(classroom: Classroom) -> str:
    return AppRoute.CLASS_LINK.address(class_code(classroom))


def read_class_link(code: str) -> ChannelLink:
    """Raises `DamagedLinkError` or `NewerLinkError`."""
    if not (link := ChannelLink.read(_USE, code)).owner:
        raise DamagedLinkError("no trainer")
    return link
