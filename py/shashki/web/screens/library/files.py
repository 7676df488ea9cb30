"""Text and files that the player brings: by a picker, by dropping or by pasting."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any

from js import document
from pyodide.ffi import JsException

from shashki.notation.decoding import MAX_MEGABYTES
from shashki.store.backup import MOST_MEGABYTES, looks_like_backup
from shashki.web.platform.listeners import Listeners
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page
from shashki.web.ui.widgets import icon

#: Each file's name and content.
Files = list[tuple[str, bytes]]


def file_button(label: str, image: str, name: str, *, kind: str = "", off: bool = False) -> Html:
    """No type is asked for, since phones know none for PDN and would grey the files out."""
    picker = h("input.unseen", type="file", id=name, multiple=name == "pdn-file", disabled=off)
    return h(f"label.button.file.{kind}", icon(image), h("span", label), picker)


class FileInput:
    """Hands on all that arrives while a screen is open. `refused` is told why files did not."""

    def __init__(
        self,
        page: Page,
        arrived: Callable[[Files], Awaitable[None]],
        refused: Callable[[str], None],
    ) -> None:
        self._page, self._arrived, self._refused = page, arrived, refused
        self._listeners = Listeners()
        self._listeners.on(document, "change", self._picked)
        self._listeners.on(document, "dragover", self._dragged)
        self._listeners.on(document, "drop", self._dropped)
        self._listeners.on(document, "paste", self._pasted)

    def close(self) -> None:
        self._listeners.close()

    def _picked(self, event: Any) -> None:
        if event.target.matches("input[type=file]"):
            self._page.run(self._read(list(event.target.files)))
            event.target.value = ""

    def _dragged(self, event: Any) -> None:
        if "Files" in list(event.dataTransfer.types):
            event.preventDefault()

    def _dropped(self, event: Any) -> None:
        if files := list(event.dataTransfer.files):
            event.preventDefault()
            self._page.run(self._read(files))

    def _pasted(self, event: Any) -> None:
        if event.target.nodeType == 1 and event.target.closest("input, textarea"):
            return
        if files := list(event.clipboardData.files):
            self._page.run(self._read(files))
        elif text := event.clipboardData.getData("text").strip():
            self._page.run(self._arrived([("", text.encode(errors="replace"))]))

    async def _read(self, files: list[Any]) -> None:
        if not files:
            return
        try:
            backup = looks_like_backup((await files[0].slice(0, 400).arrayBuffer()).to_bytes())
            limit = MOST_MEGABYTES if backup else MAX_MEGABYTES
            if sum(file.size for file in files) > limit << 20:
                self._refused(
                    _("That is more than {count} MB, the most that can be read at once.").format(
                        count=limit
                    )
                )
                return
            read = [(file.name, (await file.arrayBuffer()).to_bytes()) for file in files]
        except JsException:
            self._refused(_("The file could not be read. Save it on this device and try again."))
        else:
            await self._arrived(read)
