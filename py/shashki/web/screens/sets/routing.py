"""Opens the trainer's screens: the sets, one set in each of its forms, and a pupil's result."""

from __future__ import annotations

import asyncio

from shashki.app.routes import AppRoute
from shashki.app.sets.class_table import take_results
from shashki.app.sets.editing import SetEditor, task_of, unused_set
from shashki.notation import write_fen
from shashki.store.records.classes import CLASSES, assigned_keys
from shashki.store.records.homework import RESULTS
from shashki.store.records.task_sets import MOST_TASKS, SETS, SetTask, TaskSet
from shashki.web.platform import bundles
from shashki.web.platform.puzzles import site_puzzles
from shashki.web.screens.sets import words
from shashki.web.screens.sets.browse import open_browser
from shashki.web.screens.sets.deletion import SetWatch
from shashki.web.screens.sets.intake_panel import told
from shashki.web.screens.sets.overview import SetsScreen
from shashki.web.screens.sets.paste_panel import tell_added
from shashki.web.screens.sets.printing import PrintScreen
from shashki.web.screens.sets.results import ResultsScreen
from shashki.web.screens.sets.set_page import SetScreen
from shashki.web.screens.sets.show import ShowScreen
from shashki.web.ui.i18n import _
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    sets, script = visit.store[SETS], await bundles.load("sets")
    await asyncio.gather(sets.load(), visit.store[RESULTS].load(), visit.store[CLASSES].load())
    if (route := visit.route) is AppRoute.RESULT:
        return await _open_result(visit)
    adding = route in (AppRoute.BROWSE_PUZZLES, AppRoute.ADD_TO_SET)
    wanted = visit.query.get("set", "") if adding else visit.argument
    stored = await sets.get(wanted) if wanted else None
    editor = SetEditor(sets, stored or TaskSet())
    if route is AppRoute.BROWSE_PUZZLES:
        return _watched(await open_browser(visit, editor), editor)
    if route is AppRoute.ADD_TO_SET:
        position, complaint = position_in(visit.query)
        if not (position and position.legal_moves):
            visit.page.dialog = complaint
            return SetsScreen(visit)
        task = SetTask(position.variant, write_fen(position))
        if sets.values and "set" not in visit.query:
            return SetsScreen(visit, task)
        tell_added(visit.page, editor.add([task]))
    elif route is AppRoute.NEW_SET:
        editor = SetEditor(sets, unused_set(visit.store))
        await _add_puzzles(visit, editor)
    elif not stored:
        if wanted:
            visit.page.tell(_("That set is not in this browser."))
        return SetsScreen(visit)
    elif route is AppRoute.SET_RESULTS:
        return _watched(ResultsScreen(visit, stored), editor)
    elif route is AppRoute.PROJECTOR and stored.tasks:
        return _watched(ShowScreen(visit, stored), editor)
    elif route is AppRoute.PRINT_SET and stored.tasks:
        return _watched(PrintScreen(visit, stored, script), editor)
    visit.page.remember("", AppRoute.SET.address(editor.set.key))
    return _watched(SetScreen(visit, editor, script), editor)


def _watched(screen: Screen, editor: SetEditor) -> Screen:
    screen.add(SetWatch(screen.visit, editor))
    return screen


async def _add_puzzles(visit: Visit, editor: SetEditor) -> None:
    index = site_puzzles()
    names = visit.query.get("puzzles", "").replace(",", " ").split()[: 4 * MOST_TASKS]
    listed = [index.by_id[name] for name in names if name in index.by_id]
    added = editor.add([task_of(await index.open(each)) for each in listed])
    if unknown := len(names) - len(listed):
        visit.page.tell(_("Puzzles that were not found: {count}").format(count=unknown))
    elif added.too_many:
        tell_added(visit.page, added)


async def _open_result(visit: Visit) -> Screen:
    intake = take_results(visit.store[RESULTS], AppRoute.RESULT.address(visit.argument[:40_000]))
    if not intake.sets:
        return words.RefusedLink(visit, newer=bool(intake.too_new))
    key = next(iter(intake.sets))
    if not (task_set := await visit.store[SETS].get(key)):
        if classroom := assigned_keys(visit.store[CLASSES].values).get(key):
            visit.page.remember("", AppRoute.CLASS.address(classroom))
            visit.page.go(AppRoute.CLASS.address(classroom))
        return SetsScreen(visit, report=told(intake, visit.store[SETS].values))
    visit.page.remember("", AppRoute.SET_RESULTS.address(task_set.key))
    return _watched(ResultsScreen(visit, task_set, intake), SetEditor(visit.store[SETS], task_set))
