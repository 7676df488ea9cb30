"""The language in use. Call these when a view is drawn, never at import, so that it can change."""

from __future__ import annotations

import gettext
import io
from functools import lru_cache

from shashki.store.records.settings import LANGUAGES

_catalogues = {code: gettext.NullTranslations() for code in LANGUAGES}
_code = "en"


def add_catalogue(code: str, compiled: bytes) -> None:
    _catalogues[code].add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    _translation.cache_clear()


def use(code: str) -> None:
    global _code
    _code = code


def language() -> str:
    return _code


def _(message: str) -> str:
    return _translation(_code, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogues[_code].ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogues[_code].pgettext(context, message)


@lru_cache(maxsize=2048)
def _translation(code: str, message: str) -> str:
    """Cached, since each loaded bundle adds a catalogue to the chain that a lookup walks."""
    return _catalogues[code].gettext(message)
