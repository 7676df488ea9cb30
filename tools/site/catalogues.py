"""Extract, check and compile the gettext catalogues: one for each bundle and language.

Messages are written in English in the source. Run as a module, this adds new messages to the
catalogues, with empty translations, and drops those that the source no longer has.
"""

from __future__ import annotations

import ast
import io
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from shashki.store.records.settings import LANGUAGES
from tools.site import ROOT
from tools.site.bundles import Bundle, needed_by, read_bundles

TRANSLATED = [code for code in LANGUAGES if code != "en"]
_PLURALS = {
    "ru": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4"
    " && (n%100<10 || n%100>=20) ? 1 : 2);",
    "kk": "nplurals=2; plural=(n != 1);",
    "en": "nplurals=2; plural=(n != 1);",
}
#: A message's context and its text: one form, or singular and plural.
Key = tuple[str, tuple[str, ...]]


def _path(language: str, bundle: str) -> Path:
    return ROOT / "locales" / language / f"{bundle}.po"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _key(message: Message) -> Key:
    return message.context or "", _forms(message.id)


def _readable(source: Path) -> io.BytesIO:
    """Before Python 3.12, Babel does not look inside an f-string, so its expressions are added."""
    text = source.read_bytes()
    fields = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FormattedValue))
    return io.BytesIO(text + "".join(f"{ast.unparse(each.value)}\n" for each in fields).encode())


@cache
def _messages(source: Path) -> set[Key]:
    found = extract("python", _readable(source), DEFAULT_KEYWORDS)
    return {(context or "", _forms(text)) for _, text, _, context in found}


def _extract(bundle: Bundle) -> set[Key]:
    return {key for source in bundle.sources for key in _messages(source)}


def wanted() -> dict[str, set[Key]]:
    """Each bundle's messages, less those that a bundle loaded before it has."""
    bundles = read_bundles()
    found = {name: _extract(bundle) for name, bundle in bundles.items()}
    return {
        name: keys.difference(*(found[need] for need in needed_by(name, bundles)))
        for name, keys in found.items()
    }


def _read(language: str, bundle: str) -> dict[Key, tuple[str, ...]]:
    if not (path := _path(language, bundle)).exists():
        return {}
    with path.open("rb") as file:
        return {_key(m): _forms(m.string) for m in read_po(file) if m.id and not m.fuzzy}


def _catalog(language: str, entries: dict[Key, tuple[str, ...]]) -> Catalog:
    # With the time of the build in them, every update would download all the bundles again.
    catalog = Catalog(locale=language, fuzzy=False, creation_date=datetime(2026, 1, 1, tzinfo=UTC))
    catalog.mime_headers = [("Plural-Forms", _PLURALS[language])]
    for (context, text), forms in sorted(entries.items()):
        if len(text) == 1:
            catalog.add(text[0], forms[0] if forms else "", context=context or None)
        else:
            catalog.add(text, forms or ("",) * catalog.num_plurals, context=context or None)
    return catalog


def compiled(language: str, bundle: str) -> bytes | None:
    """The catalogue in gettext's binary form, if the bundle has one."""
    if not (entries := _read(language, bundle)):
        return None
    output = io.BytesIO()
    write_mo(output, _catalog(language, entries))
    return output.getvalue()


def _fields(text: str) -> set[str]:
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def faults() -> Iterator[str]:
    """Every missing, stale or mismatched translation."""
    messages = wanted()
    for language in TRANSLATED:
        plurals = _catalog(language, {}).num_plurals
        first: dict[Key, tuple[str, ...]] = {}
        for bundle, keys in messages.items():
            entries, where = _read(language, bundle), _path(language, bundle).relative_to(ROOT)
            for key in sorted(entries.keys() - keys):
                yield f"{where}: no longer in the source: {key[1][0]!r}"
            for key in sorted(keys):
                text, forms = key[1], entries.get(key, ())
                if len(forms) != (plurals if len(text) > 1 else 1) or not all(forms):
                    yield f"{where}: not translated: {text[0]!r}"
                elif any(_fields(form) != _fields(text[-1]) for form in forms):
                    yield f"{where}: other placeholders than the source: {text[0]!r}"
                elif first.setdefault(key, forms) != forms:
                    yield f"{where}: translated otherwise in another bundle: {text[0]!r}"


def update() -> None:
    messages = wanted()
    for language in TRANSLATED:
        (ROOT / "locales" / language).mkdir(exist_ok=True)
        known = {key: forms for b in messages for key, forms in _read(language, b).items()}
        for bundle, keys in messages.items():
            if not keys:
                _path(language, bundle).unlink(missing_ok=True)
                continue
            entries = {key: known.get(key, ()) for key in keys} | {
                key: forms for key, forms in _read(language, bundle).items() if key in keys
            }
            body = io.BytesIO()
            write_po(body, _catalog(language, entries), width=0, omit_header=True)
            lines = body.getvalue().decode().splitlines()
            header = (
                f'# Model-written translation.\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
                '"Content-Type: text/plain; charset=utf-8\\n"\n'
                f'"Plural-Forms: {_PLURALS[language]}\\n"\n\n'
            )
            text = "\n".join(line for line in lines if not line.startswith("#,"))
            _path(language, bundle).write_text(header + text, encoding="utf-8")


if __name__ == "__main__":
    update()
    print("\n".join(faults()) or "Every message is translated.")
