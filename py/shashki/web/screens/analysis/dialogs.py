"""The analysis board's dialogs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from shashki.app.analysis.analysis import JUDGEMENTS, LONGEST_COMMENT, LONGEST_TAG
from shashki.notation import PdnGame
from shashki.rules import VARIANTS, Node
from shashki.web.screens.analysis.tree import numbered, tag_label
from shashki.web.screens.library.files import file_button
from shashki.web.screens.library.words import score
from shashki.web.ui import words
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, pgettext
from shashki.web.ui.widgets import button, choices, dialog, field, link


def new_board() -> Html:
    return dialog(
        _("New analysis"),
        [button(words.variant(variant), "new", name) for name, variant in VARIANTS.items()],
        h("p.hint", _("What is on the board now stays in Games.")),
    )


def bring(refusal: str, text: str) -> Html:
    box = h("textarea", text, name="text", rows=5, required=True, spellcheck="false", id="pasted")
    return dialog(
        _("Open a game or a position"),
        h(
            "form.stack",
            field(_("Paste a FEN, a PDN or a link"), box),
            h("p.refusal", refusal, role="alert", hidden=not refusal),
            h("button.button.primary", _("Open")),
            data_submit="open_text",
        ),
        file_button(_("Choose a PDN file"), "i-folder-open", "pdn-file"),
        link(_("One of your games"), "#/games", image="i-library-big"),
    )


def partly_read(cause: str, *, typed: bool) -> Html:
    correct = button(_("Correct the text"), "ask_open", kind="primary")
    return dialog(
        _("This game can be read only in part"),
        h("p", cause),
        buttons=(
            correct if typed else button(_("Cancel"), "close_dialog"),
            button(_("Open that part"), "open_part", kind="" if typed else "primary"),
        ),
    )


def share(query: str, *, has_moves: bool, reviewed: bool) -> Html:
    def step(label: str, what: str, image: str, *, of_game: bool = False) -> Html:
        return button(label, "share", what, image=image, disabled=of_game and not has_moves)

    return dialog(
        pgettext("analysis", "Share"),
        h(
            "div.offers",
            h("h3", _("This position")),
            step(_("Copy a link to the position"), "position", "i-link"),
            step(_("Copy the FEN"), "fen", "i-copy"),
            step(_("Copy the list of pieces"), "pieces", "i-book-open"),
            step(_("Save the diagram (PNG)"), "png", "i-image"),
            link(_("Add it to a set of tasks"), f"#/sets/add{query}", image="i-presentation"),
        ),
        h(
            "div.offers",
            h("h3", _("The whole game")),
            step(_("Copy a link to the game"), "game", "i-link", of_game=True),
            step(_("Copy the PDN"), "pdn", "i-copy", of_game=True),
            step(_("Save the PDN file"), "file", "i-download", of_game=True),
            reviewed and h("p.hint", _("The PDN has the coach's marks, words and lines in it.")),
        ),
    )


def details(first_tags: Mapping[str, str], result: str | None) -> Html:
    """Its fields call `on_tag` with `name=text`, and `on_result` if there is one to choose."""

    def box(name: str, text: str, **more: Any) -> Html:  # LEGACY
        entry = h(
            "input",
            value=text,
            maxlength=LONGEST_TAG,
            data_input="tag",
            data_prefix=f"{name}=",
            **more,
        )
        return field(tag_label(name), entry)

    results = {"*": "—"} | {each: score(each) for each in ("1-0", "1/2-1/2", "0-1")}
    return dialog(
        _("About the game"),
        [box(name, first_tags.get(name, "")) for name in ("White", "Black", "Event")],
        box("Date", first_tags.get("Date", "").replace(".", "-"), type="date", max="9999-12-31"),
        result and choices(_("Result"), "result", results, result),
        buttons=button(_("Done"), "close_dialog", kind="primary"),
    )


def comment(record: PdnGame, node: Node, first_text: str, first_lead_in: str | None) -> Html:
    """A field keeps its first text as its own, so that saving as it is typed moves no caret."""

    def box(name: str, text: str, rows: int) -> Html:
        most, focus = max(LONGEST_COMMENT, len(text)), name == "comment"
        return h(
            "textarea", text, rows=rows, maxlength=most, data_input=name, autofocus=focus, id=name
        )

    marks = {"0": "—"} | {str(glyph): sign for glyph, sign in JUDGEMENTS.items()}
    chosen = next((str(glyph) for glyph in node.nags if glyph in JUDGEMENTS), "0")
    return dialog(
        numbered(record, node) or _("Before the first move"),
        first_lead_in is not None and field(_("Before the move"), box("lead_in", first_lead_in, 2)),
        field(_("Comment"), box("comment", first_text, 4)),
        bool(node.parent) and choices(_("Mark"), "judge", marks, chosen),
        buttons=button(_("Done"), "close_dialog", kind="primary"),
    )
