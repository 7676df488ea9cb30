"""The pictures of the ways to play besides the ladder, on the first screen."""

from __future__ import annotations

from functools import cache

from shashki.notation import parse_fen
from shashki.rules import Color
from shashki.store.records.games.record import Mode
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon

_OPENING = "W:Wa3,b2,c1,c3,d2,d4,e1,e3,f2,g1,h2:Ba5,a7,b8,c7,d6,d8,e7,f6,f8,g7,h6"
_SHOT = "W:Wb2,c3,d4,e3,f4,g3,h4:Ba5,b6,c7,d6,e7,f6,h6"
#: From d4 to e5.
_ARROW = "M3.3 4.5l.7-.7-.25-.25.95-.25-.25.95-.25-.25-.7.7z"


def scene(mode: Mode) -> tuple[Child, str]:
    """A picture, and a line about that way to play."""
    texts = {
        Mode.COACH: _("Every move rated, every blunder shown"),
        Mode.FRIEND: _("Send one link, and play from anywhere"),
        Mode.LOCAL: _("Sit side by side and take turns"),
    }
    return _picture(mode), texts[mode]


@cache
def _picture(mode: Mode) -> Child:
    if mode is Mode.COACH:
        arrow = h("path.advice", d=_ARROW)
        return h("span.scene-board", diagram(parse_fen(_SHOT), Color.WHITE, arrow))
    if mode is Mode.FRIEND:
        position = parse_fen(_OPENING)
        near, far = (h("span.scene-phone", diagram(position, side)) for side in Color)
        return near, icon("i-send"), far
    return h("span.scene-man.white"), h("span.scene-man.black")
