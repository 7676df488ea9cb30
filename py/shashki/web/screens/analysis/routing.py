"""Opens the game or the position that an address names, or says why it cannot."""

from __future__ import annotations

import asyncio
from functools import partial

from shashki.app.analysis.analysis import is_blank
from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.opening import MissingGameError, asked_for, resumed
from shashki.links.codec import DamagedLinkError, NewerLinkError, OversizedLinkError
from shashki.notation import LimitError
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.repertoire import REPERTOIRE
from shashki.web.screens.analysis.screen import AnalysisScreen
from shashki.web.ui import notation_words
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.links import bad_link, position_in
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    await visit.maintenance.before_library()
    asked, complaint = None, position_in(visit.query)[1]
    try:
        asked = None if complaint else await asked_for(visit.store, visit.query)
    except (OversizedLinkError, LimitError) as error:
        complaint = partial(_oversized_link, error)
    except (DamagedLinkError, NewerLinkError):
        complaint = _cut_link
    except MissingGameError:
        complaint = _missing_game
    saved, place = asked or await resumed(visit.store, visit.memo)
    fair_play = FairPlay(visit.store)
    store = visit.store
    await asyncio.gather(fair_play.look(), store[COLLECTIONS].load(), store[REPERTOIRE].load())
    screen = AnalysisScreen(visit, saved, place, fair_play)
    await screen.load()
    visit.page.dialog = complaint
    # An empty board is not stored, so only its address can bring it back.
    if complaint or not is_blank(saved):
        screen.remember()
    return screen


def _cut_link() -> Html:
    return bad_link(
        _("The game in it is cut short or changed, or needs a newer version of Shashki.")
    )


def _oversized_link(error: OversizedLinkError | LimitError) -> Html:
    if isinstance(error, LimitError):
        cause = notation_words.explain(error)
    elif error.unit == "bytes":
        cause = _("The game is too long. The limit is {count} KB of text.")
        cause = cause.format(count=error.limit // 1024)
    else:
        cause = _("A link may have at most {count} characters. Ask for the game as a PDN file.")
        cause = cause.format(count=error.limit)
    return dialog(_("This link cannot be opened"), h("p", cause))


def _missing_game() -> Html:
    cause = _("It was deleted, or is kept in another browser. To send a game, use Share.")
    return dialog(_("This game is not here"), h("p", cause))
