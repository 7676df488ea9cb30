"""Which screen an address under `#/sets` or `#/result` opens."""

from __future__ import annotations

import asyncio

from shashki.app.sets.class_table import take_results
from shashki.app.sets.editing import SetEditor, task_of
from shashki.notation import write_fen
from shashki.store.records.homework import RESULTS
from shashki.store.records.task_sets import MOST_TASKS, SETS, SetTask, TaskSet
from shashki.web.platform import bundles
from shashki.web.platform.puzzles import site_puzzles
from shashki.web.screens.sets import words
from shashki.web.screens.sets.browse import open_browser
from shashki.web.screens.sets.overview import SetsScreen
from shashki.web.screens.sets.printing import PrintScreen
from shashki.web.screens.sets.results import ResultsScreen, told
from shashki.web.screens.sets.set_page import SetScreen, tell_added
from shashki.web.screens.sets.show import ShowScreen
from shashki.web.ui.i18n import _
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    sets, script = visit.store[SETS], await bundles.load("sets")
    await asyncio.gather(sets.load(), visit.store[RESULTS].load())
    route, _slash, rest = visit.path[1:].partition("/")
    if route == "result":
        return await _open_result(visit)
    name, _slash, view = rest.partition("/")
    wanted = visit.query.get("set", "") if name in ("browse", "add") else name
    stored = await sets.get(wanted) if wanted else None
    editor = SetEditor(sets, stored or TaskSet())
    if name == "browse":
        return await open_browser(visit, editor)
    if name == "add":
        position, complaint = position_in(visit.query)
        if not (position and position.legal_moves):
            (screen := SetsScreen(visit)).dialog = complaint
            return screen
        task = SetTask(position.variant, write_fen(position))
        if sets.values and "set" not in visit.query:
            return SetsScreen(visit, task)
        tell_added(visit.page, editor.add([task]))
    elif name == "new":
        editor = SetEditor(sets, _unused_set(visit))
        await _add_puzzles(visit, editor)
    elif not stored:
        if name:
            visit.page.tell(_("That set is not in this browser."))
        return SetsScreen(visit)
    elif view == "results":
        return ResultsScreen(visit, stored)
    elif view == "show" and stored.tasks:
        return ShowScreen(visit, stored)
    elif view == "print" and stored.tasks:
        return PrintScreen(visit, stored, script)
    visit.page.remember("", f"#/sets/{editor.set.key}")
    return SetScreen(visit, editor, script)


def _unused_set(visit: Visit) -> TaskSet:
    """One that was left as it was made, so that looking in twice does not leave two."""
    used = {work.task_set for work in visit.store[RESULTS].values.values()}
    sets = visit.store[SETS].values.values()
    return next((s for s in sets if not (s.tasks or s.title or s.key in used)), None) or TaskSet()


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
    intake = take_results(visit.store[RESULTS], f"#{visit.path[:40_000]}")
    if not intake.sets:
        return words.RefusedLink(visit, newer=bool(intake.too_new))
    if not (task_set := await visit.store[SETS].get(next(iter(intake.sets)))):
        return SetsScreen(visit, report=told(intake, visit.store[SETS].values))
    visit.page.remember("", f"#/sets/{task_set.key}/results")
    return ResultsScreen(visit, task_set, intake)
