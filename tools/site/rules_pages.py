"""The rules as plain pages, one for each language."""

from __future__ import annotations

from pathlib import Path
from string import Template

from shashki.store.records.settings import LANGUAGES
from shashki.web.screens.rules import static_page
from shashki.web.ui.loading import rules_page
from tools.site import metadata
from tools.site.output import Site
from tools.site.page import icons, in_each_language, policy_hash

_TEMPLATE = Path(__file__).with_name("rules.html")


def write_rules_pages(site: Site, address: str, style: str) -> None:
    template = Template(_TEMPLATE.read_text(encoding="utf-8"))
    pages = {language: rules_page(language) for language in LANGUAGES}
    for language in in_each_language():
        body = static_page.body()
        html = template.substitute(
            language=language,
            metadata=metadata.describe(address, pages[language], *static_page.about()),
            alternates=metadata.alternates(address, pages),
            style=style,
            style_hash=policy_hash(style),
            icons=icons([body]),
            body=body,
        )
        site.write(pages[language], html.encode())
    if address:
        site.write("sitemap.xml", metadata.sitemap(address, ["", *pages.values()]).encode())
