"""Checks that no bundle's style sheet restyles the screens of another.

A bundle's sheet arrives late and then stays. A rule that can match elsewhere would make a screen
look different depending on where the player has been. So each selector needs a class or an id
that only this bundle, and those that need it, put in the page or in a sheet.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from tools.site import ROOT
from tools.site.bundles import Bundle, needed_by

_CLASS = re.compile(r"[.#][a-z][\w-]*")
_ELEMENT = re.compile(r"[a-z]\w*(\.[\w-]*)+")


def _selectors(sheet: Path) -> Iterator[str]:
    text = re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text(encoding="utf-8"))
    for name in re.findall(r'@import "\./(.*?)"', text):
        yield from _selectors(sheet.parent / name)
    for rule in re.findall(r"([^{};]+)\{", text):
        if not re.match(r"\s*(@|from\b|to\b|\d)", rule):
            yield from map(str.strip, re.split(r",(?![^(]*\))", rule))


def _classes(bundle: Bundle, root: Path) -> set[str]:
    """Those in its sheet, and in its sources' texts of the form `div.one.two` or `id="one"`."""
    texts = list(_selectors(root / bundle.style)) if bundle.style else []
    for source in bundle.sources:
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Constant) and _ELEMENT.fullmatch(str(node.value)):
                texts.append(str(node.value))
            elif isinstance(node, ast.keyword) and node.arg == "id":
                texts.append("#" + ast.unparse(node.value).strip("'"))
    return {name for text in texts for name in _CLASS.findall(text)}


def collisions(bundles: dict[str, Bundle], root: Path = ROOT) -> Iterator[str]:
    classes = {name: _classes(bundle, root) for name, bundle in bundles.items()}
    for name, bundle in bundles.items():
        outside = [other for other in bundles if name not in (other, *needed_by(other, bundles))]
        foreign = set().union(*(classes[other] for other in outside))
        for selector in _selectors(root / bundle.style) if bundle.style and name != "core" else ():
            required = re.sub(r":not\([^)]*\)", "", selector)
            if foreign.issuperset(_CLASS.findall(required)):
                yield f"{bundle.style}: `{selector}` can match outside the bundle {name}"
