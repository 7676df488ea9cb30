"""Draw the picture that messengers show beside a link. It needs Chromium, so it is committed.

Usage: PYTHONPATH=py .venv/bin/python -m tools.site.preview
"""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from shashki.notation import parse_fen
from shashki.rules import RUSSIAN
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import h
from shashki.web.ui.loading import about
from tools.browser import chromium
from tools.site import ROOT
from tools.site.metadata import PREVIEW, PREVIEW_SIZE
from tools.site.output import Site
from tools.site.page import in_each_language
from tools.site.scripts import Bundler

_POSITION = "W:Wa1,c1,g1,b2,f2,h2,e3,g3,d4,Kb8:Bf8,h8,e7,g7,d6,h6,a5,g5"
_STYLE = """
body { display: flex; align-items: center; gap: 64px; height: 100vh; padding: 0 60px; }
.diagram { flex: none; width: 510px; border-radius: 14px; box-shadow: var(--shadow); }
img { width: 112px; margin-bottom: 28px; }
p { color: var(--soft-ink); font-size: 44px; font-weight: 500; }
p:first-of-type { margin-bottom: 12px; color: var(--ink); font-size: 60px; font-weight: 650; }
"""


def main() -> None:
    names = [h("p", about()[0]) for _ in in_each_language()]
    words = h("div", h("img", src="icon.svg"), names)
    body = h("body", diagram(parse_fen(_POSITION, RUSSIAN)), words)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder).resolve())
        style = Bundler(site).style("static/css/main.css") + _STYLE
        html = f'<!doctype html><meta charset="utf-8"><style>{style}</style>{body}'
        site.write("index.html", html.encode())
        shutil.copy(ROOT / "static/icons/icon.svg", folder)
        width, height = PREVIEW_SIZE
        page = chromium.launch(playwright).new_page(viewport={"width": width, "height": height})
        page.goto((site.folder / "index.html").as_uri())
        page.evaluate("document.fonts.ready")
        page.screenshot(path=ROOT / "static" / PREVIEW)


if __name__ == "__main__":
    main()
