"""Opens whichever of the analysis screens an address names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shashki.app.analysis.editor import Editor
from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.link import DamagedLinkError
from shashki.app.analysis.opening import MissingGameError, Opener
from shashki.app.library.catalogue import Catalogue
from shashki.app.library.study_store import study_store
from shashki.rules import Position
from shashki.web.screens.analysis.editor import EditorScreen
from shashki.web.screens.analysis.retry import RetryScreen
from shashki.web.screens.analysis.screen import AnalysisScreen
from shashki.web.screens.library.words import names
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.links import bad_link, position_in
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import dialog


async def open_screen(visit: Visit) -> Screen:
    position, complaint = position_in(visit.query)
    if visit.path == "/analysis/edit":
        editor = Editor.recall(visit.memo) or Editor(position or Position.start())
        screen = EditorScreen(visit, editor)
        screen.dialog = complaint
        return screen
    opener = Opener(
        study_store(visit.records, visit.report),
        visit.games,
        Catalogue(visit.records, visit.report),
        partial(names, own_name=visit.settings.current.name),
    )
    if visit.path == "/analysis/retry":
        study, _place = await opener.resumed(visit.query.get("game", ""))
        return await RetryScreen.open(visit, study, opener.studies)
    return await _open_board(visit, opener, complaint)


async def _open_board(
    visit: Visit, opener: Opener, complaint: Callable[[], Html] | None
) -> AnalysisScreen:
    asked = None
    try:
        asked = None if complaint else await opener.asked(visit.query)
    except DamagedLinkError:
        complaint = _cut_link
    except MissingGameError:
        complaint = _missing_game
    study, place = asked or await opener.resumed(visit.memo)
    fair_play = FairPlay(visit.records)
    await fair_play.look()
    screen = AnalysisScreen(visit, study, place, opener, fair_play)
    await screen.reviewer.load()
    screen.dialog = complaint
    screen.choose_first_tab()
    # An empty board is not stored, so only its address can bring it back.
    if complaint or not study.blank:
        screen.remember()
    return screen


def _cut_link() -> Html:
    return bad_link(
        _("The game in it is cut short or changed, or needs a newer version of Shashki.")
    )


def _missing_game() -> Html:
    cause = _("It was deleted, or is kept in another browser. To send a game, use Share.")
    return dialog(_("This game is not here"), h("p", cause))
