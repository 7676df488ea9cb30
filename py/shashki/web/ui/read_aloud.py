"""Reading aloud with the device's own voices."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from js import document, window

from shashki.app.narration import Narration
from shashki.web.platform import bundles
from shashki.web.platform.listeners import Listeners
from shashki.web.ui.controls import choices, icon_button
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, language, pgettext
from shashki.web.ui.pronunciation import pronounced
from shashki.web.ui.screen import Panel, Visit

_STATUS_LINES = "#status .message :is(strong, p)"
#: The languages of which the player has been told that they cannot be read.
_unreadable: set[str] = set()


class Voice(Panel):
    """Says what it is given, or tells the player why it cannot."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        #: The last that speech.js has reported, or "waiting" before its answer to a press.
        self._state = "quiet"
        self.script: Any = None
        self._listeners = Listeners()
        self._listeners.on(window, "speech", self._reported)
        self.page.run(self._load())

    def button(self, read: Callable[[], None]) -> Html:
        busy = self._state in ("speaking", "waiting")
        label, action = (_("Stop reading"), self.stop) if busy else (_("Read aloud"), read)
        return h(
            "span.speech-button", icon_button(label, "i-speech", action, data_speech=self._state)
        )

    def say(self, lines: Sequence[str]) -> None:
        """After what is being said."""
        if self.script and lines:
            self.script.speak(pronounced(lines), language())

    def say_now(self, lines: Sequence[str]) -> None:
        """At the player's request, which is answered even if they have been told before."""
        self.stop()
        if self.script and lines:
            _unreadable.discard(language())
            self._state = "waiting"
            self.say(lines)

    def stop(self) -> None:
        if self.script:
            self.script.stop()
        if self._state != "quiet":
            self._state = "quiet"
            self.page.refresh()

    def trouble(self) -> str:
        return {
            "no-voice": _(
                "No English voice was found on this device. Its settings may let you add one."
            ),
            "failed": _("The device's voice did not work."),
        }.get(self._state, "")

    def visibility_changed(self) -> None:
        if not self.page.visible:
            self.stop()

    def close(self) -> None:
        self._listeners.close()
        if self.script:
            self.script.stop()

    async def _load(self) -> None:
        self.script = await bundles.load("speech")

    def _reported(self, event: Any) -> None:
        self._state = event.detail
        if self._state == "speaking" and language() in _unreadable:
            # The voice came after all, so the message that there is none goes.
            _unreadable.discard(language())
            self.page.tell("")
        if self.trouble() and language() not in _unreadable:
            _unreadable.add(language())
            self.page.tell(self.trouble())
        self.page.refresh()


class ReadAloud(Panel):
    """Reads the status line: at its button, or at each change if the player has chosen that.

    `subject` gives what the line is about, so that the next task is read even in the same words.
    """

    def __init__(self, visit: Visit, subject: Callable[[], object] = lambda: None) -> None:
        super().__init__(visit)
        self._voice, self._subject, self._narration = self.add(Voice(visit)), subject, Narration()
        self._was_automatic = False

    def button(self) -> Html:
        return self._voice.button(self._read)

    def choice(self) -> Html:
        return h("div.speech-choice", _choice(self, partial(_keep_choice, self)))

    def drawn(self) -> None:
        if not (self._voice.script and self.page.visible):
            return
        settings = self.settings.current
        automatic = settings.read_aloud and settings.sound
        shown = [_line(each) for each in document.querySelectorAll(_STATUS_LINES)]
        step = self._narration.follow(shown, self._subject())
        switched, self._was_automatic = automatic != self._was_automatic, automatic
        if step.interrupts or switched:
            self._voice.stop()
        if automatic:
            self._voice.say(self._narration.lines if switched else step.added)

    def _read(self) -> None:
        self._voice.say_now(self._narration.lines)


class SpeechSettings(Panel):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._voice = self.add(Voice(visit))

    def view(self) -> Html:
        hint = self._voice.trouble() or _(
            "Lessons, tasks and the coach, in the device's own voice."
        )
        return h(
            "div.speech-setting", _choice(self, self._choose, hint), self._voice.button(self._try)
        )

    def _try(self) -> None:
        self._voice.say_now([_("A game may begin with c3-d4.")])

    def _choose(self, always: bool) -> None:
        _keep_choice(self, always)
        if always:
            self._try()


def _line(element: Any) -> str:
    """A trainer's note that trails off is no request to wait."""
    text: str = element.textContent.strip()
    return text.rstrip("…") if element.querySelector("bdi") else text


def _choice(panel: Panel, choose: Callable[[bool], None], hint: str = "") -> Html:
    options = {False: _("By the button"), True: _("Always")}
    legend = pgettext("setting", "Read aloud")
    return choices(legend, choose, options, panel.settings.current.read_aloud, hint=hint)


def _keep_choice(panel: Panel, always: bool) -> None:
    """Nothing is read unasked while the sound is off, so Always turns it on."""
    _unreadable.clear()
    panel.settings.update(read_aloud=always, sound=always or panel.settings.current.sound)
