"""index.html: the frame and a still board, shown while Python is on its way."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from html import escape
from string import Template
from typing import Any

from shashki.store.records.settings import LANGUAGES
from shashki.web.ui import i18n, loading
from shashki.web.ui.html import join
from tools.site import NODE_MODULES, PACKAGE, ROOT, catalogues, metadata

_ICON_NAME = re.compile(r'"#?i-([a-z0-9-]+)"')
_SVG_BODY = re.compile(r"<svg[^>]*>(.*)</svg>", re.DOTALL)


def icons(texts: Iterable[str]) -> str:
    """A sprite of every icon that the texts name as "i-<Lucide's name>"."""
    symbols = []
    for name in sorted({name for text in texts for name in _ICON_NAME.findall(text)}):
        svg = (NODE_MODULES / f"lucide-static/icons/{name}.svg").read_text(encoding="utf-8")
        body = re.sub(r"\s*\n\s*", "", _SVG_BODY.findall(svg)[0])
        symbols.append(f'<symbol id="i-{name}" viewBox="0 0 24 24">{body}</symbol>')
    return "".join(symbols)


@cache
def _add_catalogues() -> None:
    for language in LANGUAGES:
        for bundle in ("core", "rules", "loading"):
            if catalogue := catalogues.compiled(language, bundle):
                i18n.add_catalogue(language, catalogue)


def in_each_language() -> Iterator[str]:
    """Puts each language in use in turn."""
    _add_catalogues()
    for language in LANGUAGES:
        i18n.use(language)
        yield language


def policy_hash(text: str) -> str:
    """How the Content-Security-Policy names a script or style sheet that stands in the page."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def index_html(manifest: Mapping[str, Any], address: str, *, boot: str, style: str) -> bytes:
    sources = (path.read_text(encoding="utf-8") for path in (PACKAGE / "web").rglob("*.py"))
    frames = (
        f'<template id="frame-{language}">{loading.waiting()}</template>'
        for language in in_each_language()
    )
    names, summaries = zip(*(loading.about() for _ in in_each_language()), strict=True)
    template = Template((ROOT / "index.html").read_text(encoding="utf-8"))
    return template.substitute(
        metadata=metadata.describe(address, "", " · ".join(names), " ".join(summaries)),
        boot=boot,
        boot_hash=policy_hash(boot),
        style=style,
        style_hash=policy_hash(style),
        notice=escape("\n\n".join(loading.not_started() for _ in in_each_language())),
        unstarted=join(loading.unstarted() for _ in in_each_language()),
        icons=icons(sources),
        frames="".join(frames),
        manifest=json.dumps(manifest, separators=(",", ":")),
    ).encode()
