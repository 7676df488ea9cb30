"""Text and files that the player brings: by a picker, by dropping or by pasting."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from js import document
from pyodide.ffi import JsException

from shashki.app.library.input_file import InputFile
from shashki.notation import NotationError
from shashki.notation.limits import MAX_MEGABYTES
from shashki.store.backup import MOST_MEGABYTES, looks_like_backup
from shashki.web.platform import bundles
from shashki.web.platform.listeners import Listeners
from shashki.web.ui import notation_words
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import icon

Files = list[InputFile]
_HEAD = 400


async def is_backup(file: InputFile) -> bool:
    return looks_like_backup(await file.read(0, _HEAD))


async def _load_chardet() -> None:
    """Without it, a file that is not UTF-8 is refused with that reason."""
    with suppress(bundles.DownloadError):
        await bundles.extra("chardet")


def _input_file(file: Any) -> InputFile:
    async def read(start: int, end: int) -> bytes:
        try:
            data: bytes = (await file.slice(start, end).arrayBuffer()).to_bytes()
        except JsException as error:
            raise NotationError("unreadable-file", str(error)) from error
        return data

    return InputFile(file.name, file.size, read)


def file_button(label: str, image: str, name: str, *, kind: str = "", off: bool = False) -> Html:
    """No type is asked for, since phones know none for PDN and would grey the files out."""
    picker = h("input.unseen", type="file", id=name, multiple=name == "pdn-file", disabled=off)
    return h(f"label.button.file.{kind}", icon(image), h("span", label), picker)


class FileInput(Panel):
    """Hands on all that arrives while a screen is open. `refused` is told why files did not."""

    def __init__(
        self,
        visit: Visit,
        arrived: Callable[[Files], Awaitable[None]],
        refused: Callable[[str], None],
    ) -> None:
        super().__init__(visit)
        self._arrived, self._refused = arrived, refused
        self._listeners = Listeners()
        self._listeners.on(document, "click", self._clicked)
        self._listeners.on(document, "change", self._picked)
        self._listeners.on(document, "dragover", self._dragged)
        self._listeners.on(document, "drop", self._dropped)
        self._listeners.on(document, "paste", self._pasted)

    def close(self) -> None:
        self._listeners.close()

    def _clicked(self, event: Any) -> None:
        """chardet takes seconds to start, which pass while the player chooses a file."""
        if event.target.id == "pdn-file":
            self.page.run(_load_chardet())

    def _picked(self, event: Any) -> None:
        if event.target.matches("input[type=file]"):
            self.page.run(self._read(list(event.target.files)))
            event.target.value = ""

    def _dragged(self, event: Any) -> None:
        if "Files" in list(event.dataTransfer.types):
            event.preventDefault()

    def _dropped(self, event: Any) -> None:
        if files := list(event.dataTransfer.files):
            event.preventDefault()
            self.page.run(self._read(files))

    def _pasted(self, event: Any) -> None:
        if event.target.nodeType == 1 and event.target.closest("input, textarea"):
            return
        if files := list(event.clipboardData.files):
            self.page.run(self._read(files))
        elif text := event.clipboardData.getData("text").strip():
            self.page.run(self._arrived([InputFile.of(text)]))

    async def _read(self, picked: list[Any]) -> None:
        if not (files := list(map(_input_file, picked))):
            return
        try:
            await _load_chardet()
            limit = MOST_MEGABYTES if await is_backup(files[0]) else MAX_MEGABYTES
            if sum(file.size for file in files) > limit << 20:
                text = _("That is more than {count} MB, the most that can be read at once.")
                self._refused(text.format(count=limit))
            else:
                await self._arrived(files)
        except NotationError as error:
            self._refused(notation_words.explain(error))
