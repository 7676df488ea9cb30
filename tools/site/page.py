"""index.html: the frame and a still board, shown while Python is on its way."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from string import Template
from typing import Any

from shashki.store.settings import LANGUAGES
from shashki.web.ui import i18n, loading
from tools.site import NODE_MODULES, PACKAGE, ROOT, catalogues

_ICON_NAME = re.compile(r'"i-([a-z0-9-]+)"')
_SVG_BODY = re.compile(r"<svg[^>]*>(.*)</svg>", re.DOTALL)


def _icons() -> str:
    """A sprite of every icon that the screens name as "i-<Lucide's name>"."""
    sources = (path.read_text(encoding="utf-8") for path in (PACKAGE / "web").rglob("*.py"))
    symbols = []
    for name in sorted({name for source in sources for name in _ICON_NAME.findall(source)}):
        svg = (NODE_MODULES / f"lucide-static/icons/{name}.svg").read_text(encoding="utf-8")
        body = re.sub(r"\s*\n\s*", "", _SVG_BODY.findall(svg)[0])
        symbols.append(f'<symbol id="i-{name}" viewBox="0 0 24 24">{body}</symbol>')
    return "".join(symbols)


def _waiting_frames() -> str:
    for language in LANGUAGES:
        for bundle in ("core", "loading"):
            if catalogue := catalogues.compiled(language, bundle):
                i18n.add_catalogue(language, catalogue)
    templates = []
    for language in LANGUAGES:
        i18n.use(language)
        templates.append(f'<template id="frame-{language}">{loading.waiting()}</template>')
    return "".join(templates)


def index_html(manifest: Mapping[str, Any], *, boot: str, style: str) -> bytes:
    template = Template((ROOT / "index.html").read_text(encoding="utf-8"))
    return template.substitute(
        boot=boot,
        style=style,
        icons=_icons(),
        frames=_waiting_frames(),
        manifest=json.dumps(manifest, separators=(",", ":")),
    ).encode()
