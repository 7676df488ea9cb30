"""Giving the player a table as a CSV file."""

from __future__ import annotations

from collections.abc import Iterable

from shashki.web.platform import bundles
from shashki.web.platform.device import list_separator
from shashki.web.ui.i18n import _
from shashki.web.ui.saving import OutgoingFile, save_file
from shashki.web.ui.screen import Page


async def save_csv(page: Page, title: str, rows: Iterable[Iterable[str | float]]) -> None:
    try:
        await bundles.load("spreadsheet")
    except bundles.DownloadError:
        page.tell(_("This needs a download. Check the connection."))
        return
    from shashki.app.sets.spreadsheet import as_csv

    save_file(page, OutgoingFile(f"{title}.csv", "text/csv", as_csv(rows, list_separator())))
