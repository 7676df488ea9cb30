"""What the pages tell search engines, and the messengers that draw a preview of a link."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from html import escape
from urllib.parse import urlsplit

PREVIEW = "icons/preview.png"
PREVIEW_SIZE = (1200, 630)
_SETTING = "SHASHKI_SITE_URL"


def site_address() -> str:
    """Where the site will be published, ending in a slash; empty if the build was not told."""
    if not (address := os.environ.get(_SETTING, "").strip()):
        return ""
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.netloc or {"?", "#"} & set(address):
        sys.exit(f"{_SETTING} must be an address like https://example.org/shashki/, not {address}")
    return address.rstrip("/") + "/"


def describe(address: str, page: str, title: str, summary: str) -> str:
    """Tags for the head of the page at `address + page`."""
    properties = {
        "type": "website",
        "site_name": "Shashki",
        "title": title,
        "description": summary,
        "image": address + PREVIEW,
        "image:width": str(PREVIEW_SIZE[0]),
        "image:height": str(PREVIEW_SIZE[1]),
    }
    tags = [
        f"<title>{escape(title)}</title>",
        f'<meta name="description" content="{escape(summary)}">',
        '<meta name="twitter:card" content="summary_large_image">',
        *(f'<meta property="og:{name}" content="{escape(v)}">' for name, v in properties.items()),
    ]
    # The app's page names no address of its own: a messenger that linked its preview to that
    # address would lose the invitation after the `#`.
    if address and page:
        tags.append(f'<meta property="og:url" content="{escape(address + page)}">')
        tags.append(f'<link rel="canonical" href="{escape(address + page)}">')
    return "\n".join(tags)


def alternates(address: str, pages: Mapping[str, str]) -> str:
    """`hreflang` links to one page in each language. Search engines read only whole addresses."""
    return "\n".join(
        f'<link rel="alternate" hreflang="{language}" href="{escape(address + page)}">'
        for language, page in {**pages, "x-default": pages["en"]}.items()
        if address
    )


def sitemap(address: str, pages: Iterable[str]) -> str:
    entries = "".join(f"<url><loc>{escape(address + page)}</loc></url>\n" for page in pages)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )
