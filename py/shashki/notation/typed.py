"""Look-alike letters in moves, and line ends that a careless export has written out."""

from __future__ import annotations

from collections.abc import Iterator

from shashki.notation import tokens
from shashki.notation.squares import DASHES

_LOOK_ALIKES = str.maketrans("ЗзlЬьВвДд", "331bbbbdd")
_FILE, _DIGIT, _LINK = "[a-hA-HасеАСЕЬьВвДд]", "[0-9Ззl]", f"[{DASHES}:xX×хХ]"
#: Tags and comments are matched only to be left as they are.
_KEPT = r'(?P<kept>\[\s*+\w++\s*+"(?:[^"\\]|\\.){0,500}+"\s*+\]|\{[^}]*+\}?)'
_MISTYPED = tokens.Pattern(
    rf"{_KEPT}|(?<!\w)(?:"
    rf"(?![а-я]++(?![\w]|{_LINK})|[a-z]++(?![\w]|{_LINK}))"
    rf"{_FILE}{_DIGIT}?(?:{_LINK}?{_FILE}{_DIGIT}){{1,20}}+(?![^\WxXхХ])"
    rf"|{_DIGIT}{{1,2}}(?:{_LINK}{_DIGIT}{{1,2}}){{1,20}}+(?!\w)"
    rf"|{_DIGIT}{{1,3}}(?=\.++\s*+{_FILE}{_DIGIT}?{_LINK}?{_FILE}{_DIGIT}))"
)
_MAY_BE_MISTYPED = tokens.Pattern("[ЗзlЬьВвДд]")
_ESCAPED_END = tokens.Pattern(rf"{_KEPT}|(?:\\r)?\\n|\\r")


def plain_lines(line: str) -> Iterator[str]:
    """A line outside any comment, with look-alikes put right and split at any written `\\n`."""
    if _MAY_BE_MISTYPED.search(line) and not (line[0] == "[" and line[-1] == "]"):
        line = _MISTYPED.compiled.sub(lambda m: m["kept"] or m[0].translate(_LOOK_ALIKES), line)
    if "\\" in line:
        line = _ESCAPED_END.compiled.sub(lambda m: m["kept"] or "\n", line).removesuffix("\n")
    return iter(line.split("\n"))
