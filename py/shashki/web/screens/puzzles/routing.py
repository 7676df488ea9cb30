"""Opens the puzzles' overview, My mistakes, one puzzle, or the next puzzle of a series."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from random import Random

from shashki.app.puzzles.training import MISTAKES, PATH, RATED, SERIES, STREAK, TODAY, Training
from shashki.app.routes import AppRoute
from shashki.web.platform import bundles
from shashki.web.platform.puzzles import site_puzzles
from shashki.web.screens.puzzles.mistakes import open_mistakes
from shashki.web.screens.puzzles.overview import open_overview
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit


async def _prepare_solving() -> None:
    """While the player chooses. A failure is left for the puzzle to meet."""
    await asyncio.sleep(0.2)
    with suppress(bundles.DownloadError):
        await bundles.load("solving")


async def open_screen(visit: Visit) -> Screen:
    difficulty = visit.settings.current.puzzle_difficulty
    training = await Training(site_puzzles(), visit.store, Random(), difficulty).load()
    if visit.route in (AppRoute.MISTAKES, AppRoute.WEAKNESSES):
        return await open_mistakes(visit, training)
    if visit.route is AppRoute.PUZZLES:
        visit.page.run(_prepare_solving())
        return await open_overview(visit, training)

    if wants_next := visit.route is AppRoute.NEXT_PUZZLE and visit.argument in SERIES:
        puzzle, series = await training.next_in(visit.argument), visit.argument
    else:
        puzzle, series = await training.find(visit.argument), visit.query.get("in", "")
        series = series if series in SERIES and series != STREAK else RATED
    if puzzle:
        # This brings in the coach and the engine, which the lists open faster without.
        await bundles.load("solving")
        from shashki.app.puzzles.puzzle_run import Series
        from shashki.web.screens.puzzles.solving import PuzzleScreen

        return PuzzleScreen(visit, Series(training, series), puzzle)
    if series == MISTAKES:
        return await open_mistakes(visit, training)
    finished = {PATH: _("You have walked the whole path!"), TODAY: _("Today's puzzles are done!")}
    visit.page.tell(finished.get(series * wants_next, _("There is no such puzzle.")))
    visit.page.remember("", AppRoute.PUZZLES.address())
    return await open_overview(visit, training)
