"""The stars won from one opponent."""

from __future__ import annotations

from shashki.store.records.stars import MOST_STARS
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon


def star_row(count: int) -> Html:
    label = _("Stars: {count} of {total}").format(count=count, total=MOST_STARS)
    marks = [h("span.won" if n < count else "span", icon("i-star")) for n in range(MOST_STARS)]
    return h("span.stars", marks, role="img", aria_label=label)
