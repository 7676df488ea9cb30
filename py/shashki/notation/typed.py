"""What people and careless exports write round the moves, put into the form that PDN has."""

from __future__ import annotations

import re
from collections.abc import Iterator

from shashki.notation import tokens
from shashki.notation.piece_lists import BLACK, LISTED, WHITE, names_turn
from shashki.notation.squares import DASHES

_LONGEST_POSITION = 2000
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

_FEN = tokens.Pattern(r"(?i)(?<!\w)[WB?]\s*+:\s*+[WB][^:]{0,200}+:")
_PIECE_LIST = tokens.Pattern(LISTED)
_BARE_SQUARES = tokens.Pattern(
    r"(?i)(?:(?<![\w:-])[a-hасе][1-8]\s*+,\s*+){2}[a-hасе][1-8](?![\w:-])"
)
_NAME = tokens.Pattern(
    rf"(?i)(?:^|[,;.]|\s[{DASHES}])\s*+(?:(?P<white>{WHITE})|{BLACK})(?:\s*+:|\s++[{DASHES}]\s)"
)
_CAPITAL = "[A-ZА-ЯЁӘҒҚҢӨҰҮҺІ]"
#: Up to three capitalised names, with initials before or after them.
_PERSON = (
    rf"(?:{_CAPITAL}\. ?){{0,2}}(?:{_CAPITAL}(?:(?!{_CAPITAL})[^\W\d]){{1,30}}[- ]??){{1,3}}"
    rf"(?: ?{_CAPITAL}\.){{0,2}}"
)
_PAIRING = tokens.Pattern(rf"\s*({_PERSON})\s[{DASHES}]\s({_PERSON})\s*(?:$|[,(])")
_LAST_YEAR = tokens.Pattern(r"(?<![\w.])((?:1[89]|20)[0-9]{2})(?: ?[гж])?\.?$")
_SIDE = rf"(?:(?P<white>{WHITE})|{BLACK})"
_RESULT_WORDS = (
    (
        rf"{_SIDE} (?:сдались|сдаются|проиграли|просрочили время|resign\w*|lost|loses|берілді)\b",
        False,
    ),
    (rf"(?:сдались|проиграли) {_SIDE}\b", False),
    (
        rf"{_SIDE} (?:выиграли|выигрывают|победили|won|wins|жеңді|ұтты)"
        r"(?: партию| by resignation| on time)?$",
        True,
    ),
    (rf"(?:выиграли|победили|победа|выигрыш) {_SIDE}$", True),
)
_DRAW_WORDS = r"ничья|(?:\w+ )?согласились на ничью|(?:game )?drawn?(?: agreed)?|тең ойын"


def plain_lines(line: str) -> Iterator[str]:
    """A line outside any comment, with look-alikes put right and split at any written `\\n`."""
    if _MAY_BE_MISTYPED.search(line) and not (line[0] == "[" and line[-1] == "]"):
        line = _MISTYPED.compiled.sub(lambda m: m["kept"] or m[0].translate(_LOOK_ALIKES), line)
    if "\\" in line:
        line = _ESCAPED_END.compiled.sub(lambda m: m["kept"] or "\n", line).removesuffix("\n")
    return iter(line.split("\n"))


def position_in(title: str) -> str | None:
    """The part of a line of words that gives a position, or may be meant to."""
    title = title[:_LONGEST_POSITION]
    if match := _FEN.search(title):
        return title[match.start() :]
    listed = _PIECE_LIST.search(title) or _BARE_SQUARES.search(title)
    return title if listed else None


def continues_position(start: str, title: str) -> bool:
    """Whether a line has the other side's pieces, or only says whose move it is."""
    if _FEN.search(start) or len(start) > _LONGEST_POSITION:
        return False
    if position_in(title):
        return len(_PIECE_LIST.compiled.findall(start)) < 2
    return names_turn(title[:_LONGEST_POSITION])


def names_in(title: str) -> dict[str, str]:
    """
    >>> names_in("Белые: Петров А., чёрные — Ким")
    {'White': 'Петров А.', 'Black': 'Ким'}
    """
    labels = list(_NAME.compiled.finditer(title[:_LONGEST_POSITION]))
    ends = [*(label.start() for label in labels[1:]), _LONGEST_POSITION]
    names = {
        "White" if label["white"] else "Black": title[label.end() : end].strip(" ,;")
        for label, end in zip(labels, ends, strict=False)
    }
    return {tag: name for tag, name in names.items() if name}


def pairing_in(title: str) -> dict[str, str]:
    """The tags of a heading as books print it: two players, then any event and year.

    >>> list(pairing_in("А. Иванов — Петров-Водкин К.С., кубок, 1950").values())
    ['А. Иванов', 'Петров-Водкин К.С.', 'кубок', '1950.??.??']
    >>> pairing_in("Чемпионат СССР — Финал"), pairing_in("Кол — острый дебют")
    ({}, {})
    """
    if not (match := _PAIRING.match(" ".join(title[:_LONGEST_POSITION].split()))):
        return {}
    rest = match.string[match.end() :].strip(" )")
    year = _LAST_YEAR.search(rest)
    event = rest[: year.start() if year else None].strip(" ,")
    tags = {"White": match[1].strip(), "Black": match[2].strip()}
    tags |= {"Event": event} if any(map(str.isalpha, event)) else {}
    return tags | ({"Date": f"{year[1]}.??.??"} if year else {})


def result_in(prose: str) -> str:
    """The score that a game's last words give, or nothing.

    >>> result_in("Угроз не отразить, и белые сдались."), result_in("Ничья была рядом.")
    ('0-1', '')
    """
    for sentence in reversed(re.split(r"[.!]+", prose[-_LONGEST_POSITION:].lower())):
        words = " ".join(re.findall(r"\w+", sentence))
        if re.search(r"\b(?:бы|если|не(?= сд| вы| по| пр)|if|would|not)\b", words):
            continue
        if re.fullmatch(_DRAW_WORDS, words.removeprefix("и ")):
            return "1/2-1/2"
        for phrase, won in _RESULT_WORDS:
            if match := re.search(phrase, words):
                return "1-0" if bool(match["white"]) == won else "0-1"
    return ""
