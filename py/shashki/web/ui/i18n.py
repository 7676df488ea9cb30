"""The language in use. Call these when a view is drawn, never at import, so that it can change."""

from __future__ import annotations

import gettext
import io

from shashki.store.settings import LANGUAGES

_catalogues = {code: gettext.NullTranslations() for code in LANGUAGES}
_code = "en"


def add_catalogue(code: str, compiled: bytes) -> None:
    _catalogues[code].add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))


def use(code: str) -> None:
    global _code
    _code = code


def language() -> str:
    return _code


def _(message: str) -> str:
    return _catalogues[_code].gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogues[_code].ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogues[_code].pgettext(context, message)
