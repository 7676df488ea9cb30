"""A player's own answer to how well they play, in words."""

from __future__ import annotations

from shashki.store.records.settings import Experience
from shashki.web.ui.i18n import _


def experiences() -> dict[Experience, str]:
    return {
        "new": _("I have never played"),
        "rules": _("I know the rules"),
        "club": _("I am a club player"),
    }
