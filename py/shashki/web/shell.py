"""Shows the screen that the address names, and passes the player's actions to it."""

from __future__ import annotations

import asyncio
import importlib
import traceback
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from urllib.parse import parse_qsl

from js import console, document, history, location, navigator, queueMicrotask, shashki, window
from pyodide.ffi import create_proxy

from shashki.app.jobs.thinker import Thinker
from shashki.store.game_store import GameStore
from shashki.store.parking import Parking
from shashki.store.settings import SettingsStore
from shashki.web.platform import bundles
from shashki.web.platform.listeners import Listeners
from shashki.web.platform.storage import IndexedRecords, LocalSlots
from shashki.web.platform.thread import WorkerThread
from shashki.web.routes import destination
from shashki.web.ui import i18n
from shashki.web.ui.frame import frame
from shashki.web.ui.html import Html
from shashki.web.ui.i18n import _
from shashki.web.ui.notices import Notices
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, empty_state, link

_root = document.documentElement
#: The number of the visit whose opening began the running task.
_visit = ContextVar[int]("visit")


class _Unopened(Screen):
    """Stands in for a screen that failed to open."""

    def __init__(self, visit: Visit, error: Exception) -> None:
        super().__init__(visit)
        self._downloading = isinstance(error, bundles.DownloadError)

    def title(self) -> str:
        return _("This page did not open")

    def view(self) -> Html:
        if self._downloading:
            cause = _("A file could not be downloaded. Check the connection and try again.")
        else:
            cause = _("Something went wrong. If the page does not respond, reload it.")
        retry = button(_("Try again"), "reload", kind="primary")
        return empty_state("i-triangle-alert", self.title(), cause, retry, link(_("Play"), "#/"))

    def on_reload(self, _value: str) -> None:
        location.reload()


class Shell:
    """The app's one `Page`."""

    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._place = ""
        #: The address and the memo of the history entry on show.
        self._entry = "", ""
        self._visits = self._shown_visit = 0
        self._stale = False
        self._draw_soon = create_proxy(self._draw)
        self._tasks: set[asyncio.Future[None]] = set()
        self._notices = Notices(self.refresh)
        self._settings = SettingsStore(LocalSlots(), self._notices.report)
        self._records = IndexedRecords()
        self._games = GameStore(self._records, self._notices.report)
        self._parking = Parking(LocalSlots(), self._games)
        self._thinker = Thinker(lambda: WorkerThread(lambda: self._notices.warn("data")))
        self._actions: dict[str, Callable[[str], object]] = {
            "language": lambda code: self._settings.update(language=code),
            "dismiss": self._notices.dismiss,
            "update": lambda _value: shashki.applyUpdate(),
        }

    async def start(self) -> None:
        listeners = Listeners()
        shashki.listen(listeners.proxy(self._act))
        listeners.on(window, "hashchange", lambda _event: self.run(self._open()))
        listeners.on(window, "popstate", self._travelled)
        listeners.on(window, "storage", self._settings_changed)
        listeners.on(document, "visibilitychange", self._visibility_changed)
        listeners.on(window, "pagehide", lambda _event: self._parking.park())
        asyncio.get_event_loop().set_exception_handler(
            lambda _loop, context: self._failed(context.get("exception") or Exception(context))
        )
        await self._parking.recover()
        await self._open()
        shashki.watchOffline(listeners.proxy(self._offline_changed))

    def refresh(self) -> None:
        if not self._stale:
            self._stale = True
            queueMicrotask(self._draw_soon)

    def go(self, address: str) -> None:
        if address == location.hash:
            self.run(self._open())
        else:
            location.hash = address

    def remember(self, memo: str, address: str | None = None) -> None:
        if _visit.get(self._visits) != self._visits:
            return  # The player went elsewhere while that screen was opening.
        history.replaceState(memo, "", address or location.href)
        self._entry = location.hash, memo

    def tell(self, text: str) -> None:
        self._notices.tell(text)

    def run(self, work: Awaitable[object]) -> None:
        async def guarded() -> None:
            try:
                await work
            except Exception as error:
                self._failed(error)
            self.refresh()

        task = asyncio.ensure_future(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _open(self) -> None:
        self._visits = number = self._visits + 1
        _visit.set(number)
        _root.removeAttribute("data-ready")
        if self._screen:
            self._screen.close()
            self._screen = None
        path, _mark, query = location.hash.removeprefix("#").partition("?")
        visit = Visit(
            page=self,
            path=path.rstrip("/") or "/",
            query=dict(parse_qsl(query, keep_blank_values=True)),
            memo=history.state if isinstance(history.state, str) else "",
            settings=self._settings,
            records=self._records,
            games=self._games,
            thinker=self._thinker,
            report=self._notices.report,
        )
        self._entry = location.hash, visit.memo
        target = destination(visit.path)
        self._apply_settings()
        try:
            await bundles.load(target.bundle)
            if number != self._visits:
                return
            screen = await importlib.import_module(
                f"shashki.web.screens.{target.module}"
            ).open_screen(visit)
        except Exception as error:
            if not isinstance(error, bundles.DownloadError):
                _log(error)
            screen = _Unopened(visit, error)
        if number != self._visits:
            screen.close()
            return
        self._screen, self._place, self._shown_visit = screen, target.place, number
        screen.seen(visible=not document.hidden)
        self._draw()
        window.scrollTo(0, 0)
        if number > 1 and not screen.dialog:
            shashki.focusScreen()
        _root.setAttribute("data-ready", "")

    def _apply_settings(self) -> None:
        settings = self._settings.current
        i18n.use(settings.language_among(list(navigator.languages)))
        if _root.lang != i18n.language() or _root.getAttribute("data-theme") != settings.theme:
            _root.lang = i18n.language()
            _root.setAttribute("data-theme", settings.theme)

    def _draw(self) -> None:
        self._stale = False
        if not (screen := self._screen):
            return
        self._apply_settings()
        notices = self._notices.view(may_update=not screen.in_game)
        content = screen.view(), screen.dialog and screen.dialog()
        screen_id = f"screen-{self._shown_visit}"
        shashki.render(frame(self._place, notices, content, screen_id=screen_id), screen_id)
        document.title = f"{screen.title()} · {_('Shashki')}"
        screen.drawn()

    def _act(self, name: str, value: str) -> bool:
        if not self._screen:
            return False
        try:
            if name == "key":
                if not self._screen.key(value):
                    return False
            else:
                result = (self._actions.get(name) or getattr(self._screen, f"on_{name}"))(value)
                if isinstance(result, Awaitable):
                    self.run(result)
        except Exception as error:
            self._failed(error)
        self.refresh()
        return True

    def _failed(self, error: BaseException) -> None:
        _log(error)
        self._notices.warn("error", again=True)

    def _travelled(self, _event: object) -> None:
        """Two games can stand at one address, and Back between those fires no hashchange."""
        address, memo = self._entry
        if location.hash == address and isinstance(history.state, str) and history.state != memo:
            self.run(self._open())

    def _settings_changed(self, _event: object) -> None:
        self._settings.reload()
        self.refresh()

    def _visibility_changed(self, _event: object) -> None:
        if self._screen:
            self._screen.seen(visible=not document.hidden)
            self.refresh()
        # A phone may end a hidden page without any further event.
        self._parking.park()

    def _offline_changed(self, state: str) -> None:
        if state == "offline":
            _root.setAttribute("data-offline-ready", "")
            self.refresh()
        else:
            self._notices.warn(state, again=True)


def _log(error: BaseException) -> None:
    console.error("".join(traceback.format_exception(error)))
