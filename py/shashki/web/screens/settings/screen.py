"""The settings screen."""

from __future__ import annotations

import json

from js import document, shashki

from shashki import __version__
from shashki.notation import parse_fen
from shashki.store.records.settings import AUTO, LANGUAGES, LONGEST_NAME
from shashki.typed_text import clean_line
from shashki.web.board.board import Board
from shashki.web.board.view import View
from shashki.web.screens.settings.installing import install_section
from shashki.web.screens.settings.tables import TablesSection
from shashki.web.ui.experience import experiences
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.saving import OutgoingFile, SavingScreen
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, choices, field, link

_SAMPLE = parse_fen("W:Wa1,c3,e3,h2,Kg1:Bb6,d6,f8,h6,Ka7")


async def open_screen(visit: Visit) -> Screen:
    tables = await TablesSection.open(visit.page.refresh)
    return SettingsScreen(visit, await visit.store.damaged(), tables)


def _privacy() -> list[Html]:
    text = _(
        "While you have a game with a friend, Shashki contacts public servers called relays. They"
        " hold sealed moves, and are asked to delete them after 30 days. They see your IP address,"
        " but no moves or names."
    )
    return [h("p", text), button(_("Check the connection"), "check", image="i-radio-tower")]


class SettingsScreen(SavingScreen):
    def __init__(self, visit: Visit, damaged: dict[str, str], tables: TablesSection) -> None:
        super().__init__(visit)
        self._tables = tables
        self._sample = Board(lambda _move: None, lambda _refusal: None, lambda _: None, "sample")
        self._damaged, self._install_first = damaged, "install" in visit.query

    def title(self) -> str:
        return _("Settings")

    def view(self) -> Html:
        settings = self.settings.current
        themes = {AUTO: _("As the device"), "light": _("Light"), "dark": _("Dark")}
        name = h(
            "input",
            value=settings.name,
            maxlength=LONGEST_NAME,
            autocomplete="nickname",
            data_input="name",
        )
        return h(
            "div.page",
            h("h1", self.title()),
            self._install_first and install_section(),
            h(
                "section.sheet",
                choices(_("Language"), "language", LANGUAGES, language()),
                choices(_("Theme"), "theme", themes, settings.theme),
                choices(_("Sound"), "sound", {"on": _("On"), "": _("Off")}, "on" * settings.sound),
                field(_("Your name"), name, _("Optional. It is shown beside the board.")),
                self._experience(),
            ),
            h("section.sheet", h("h2", _("The board")), self._looks()),
            h("section.sheet", h("h2", _("Moves")), self._move_aids()),
            h("section.sheet", h("h2", _("Playing a friend")), _privacy()),
            h("section.sheet", h("h2", _("Your data")), self._data()),
            self._tables.view(),
            None if self._install_first else install_section(),
            h(
                "p.hint",
                f"{_('Shashki')} {__version__} · ",
                h("a", _("Licences"), href="licences.txt", target="_blank", rel="noopener"),
            ),
        )

    def _experience(self) -> Html:
        hint = _("It decides your next lesson. To a beginner the coach speaks simply.")
        chosen = self.settings.current.experience
        return choices(
            _("How well you play"),
            "experience",
            {str(k): v for k, v in experiences().items()},
            chosen,
            hint=hint,
        )

    def _looks(self) -> list[Html]:
        settings, contrast = self.settings.current, _("High contrast")
        boards = {"walnut": _("Walnut"), "steppe": _("Steppe"), "sky": _("Sky")}
        pieces = {"wood": _("Wooden"), "red": _("Red and white"), "contrast": contrast}
        red = _("The red side is still called Black.") if settings.pieces == "red" else ""
        sizes = {"": _("Usual"), "on": _("Large")}
        return [
            h("div.sample", self._sample.slot()),
            choices(_("Squares"), "board", boards | {"contrast": contrast}, settings.board),
            choices(_("Pieces"), "pieces", pieces, settings.pieces, hint=red),
            choices(_("Coordinates"), "coordinates", sizes, "on" * settings.large_coordinates),
        ]

    def _move_aids(self) -> list[Html]:
        settings, answers = self.settings.current, {"on": _("Yes"), "": _("No")}
        notations = {"": "c3-d4", "on": "cd4"}
        return [
            choices(
                _("How moves are listed"), "short_moves", notations, "on" * settings.short_moves
            ),
            choices(
                _("Allow premoves"),
                "premoves",
                answers,
                "on" * settings.premoves,
                hint=_("Choose your move while the computer or your friend is thinking."),
            ),
            choices(
                _("Capture automatically"),
                "auto_capture",
                answers,
                "on" * settings.auto_capture,
                hint=_("When a capture is your only legal move, it is played for you."),
            ),
        ]

    def _data(self) -> list[Html]:
        if document.documentElement.hasAttribute("data-offline-ready"):
            offline = _("Shashki is stored on this device and works offline.")
        else:
            offline = _("Shashki is not yet stored for offline use.")
        parts = [
            h("p", _("Your games and settings stay in this browser."), " ", offline),
            link(_("Backup"), "#/games?backup", image="i-archive"),
            link(_("Players on this device"), "#/settings/players", image="i-users"),
        ]
        if self._damaged:
            parts.append(
                button(_("Download the damaged records"), "download_damaged", image="i-download")
            )
        return parts

    def on_short_moves(self, answer: str) -> None:
        self.settings.update(short_moves=bool(answer))

    def on_check(self, _value: str) -> None:
        self.page.go("#/settings/connection?start")

    def drawn(self) -> None:
        self._sample.show(View(_SAMPLE))

    def close(self) -> None:
        self._tables.stop()
        self._sample.close()
        super().close()

    def on_tables(self, step: str) -> None:
        self.page.run(self._tables.act(step))

    def on_language(self, code: str) -> None:
        self.settings.update(language=code)

    def on_theme(self, theme: str) -> None:
        self.settings.update(theme=theme)

    def on_experience(self, answer: str) -> None:
        self.settings.update(experience=answer)

    def on_board(self, style: str) -> None:
        self.settings.update(board=style)

    def on_pieces(self, style: str) -> None:
        self.settings.update(pieces=style)

    def on_coordinates(self, large: str) -> None:
        self.settings.update(large_coordinates=bool(large))

    def on_sound(self, value: str) -> None:
        self.settings.update(sound=bool(value))

    def on_premoves(self, value: str) -> None:
        self.settings.update(premoves=bool(value))

    def on_auto_capture(self, value: str) -> None:
        self.settings.update(auto_capture=bool(value))

    def on_name(self, name: str) -> None:
        self.settings.update(name=clean_line(name, LONGEST_NAME))

    def on_download_damaged(self, _value: str) -> None:
        text = json.dumps(self._damaged, indent=1)
        self.save_file(OutgoingFile("shashki-damaged.json", "application/json", text))

    def on_install(self, _value: str) -> None:
        shashki.install()
