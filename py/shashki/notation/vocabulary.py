"""The words of books and columns, as patterns that ignore case.

They are in Russian, Belarusian, Ukrainian, Kazakh, English, Dutch and French.
"""

import re

from shashki.notation.squares import DASHES

WHITE = r"б[еe]лы(?:[еяхe]|м[иі]?)|б[іi]л(?:[іi]|их|ими?)|ақ(?:тар\w{0,3}|та)?|white|wit|blancs"
BLACK = r"ч[еёeëо]\u0308?рн(?:ы[еяхe]|[іi]|их|[ыи]м[иі]?)|қара(?:лар\w{0,3}|да)?|black|zwart|noirs"
SIDE = rf"\b(?:{WHITE}|{BLACK})\b"
SHORT_SIDE = (
    r"\b(?:бел\.|ч[её]рн?\.|zw\.|[бчwz](?=\s?[:.])|b(?=\s?[:.](?:\s|\w++,))|[бч](?=\s[дп]))"
)

KINGS = r"(?:дамк[иі]|дамкалар\w*|kings|dammen|dames)\b|дд\b\.?"
KING = (
    r"(?:дамк\w+|king|dame?)\b|дам\b\.?"
    rf"|[дкkd]\.?(?=[\s:]*+(?:[a-hасеьвд][1-8зl]|\d\d|(?<!\w)\d|[,;)]|\(\d|$|{SIDE}))"
)
MEN = (
    r"(?:прост\w+|шаш[кео]\w+|жай|тас\w*|m[ae]n|pieces?|schijf|schijven|pions?)\b|(?:пр|пп?|ш)\b\.?"
)
ON = r"(?:на|on|at|op|en|sur)\b"
AND = r"(?:[иійi]|та|және|мен|and|et)\b"

_BEGIN = r"начина\w+|почина\w+|пачына\w+|ходят|ходить|ходять|ходзяць|to move|to play|aan zet"
#: Says whose move it is.
TURN = (
    rf"(?<!последний )\b(?:ходе?|очередь(?: хода)?|хід|жүріс(?: кезегі)?|trait|{_BEGIN})"
    rf"(?: за| у| aux| is)?[\s:{DASHES}]{{1,3}}(?:{SIDE}|[бч]\b\.?)"
    rf"|{SIDE}(?:['’]s)?[\s,]++(?:is |de )?(?:{_BEGIN}|на ходу|играют|жүр(?:ісі|еді|іп)"
    r"|баста\w+|moves?|plays?|turn|begin[st]?|starts?|speelt|jouent|jouer)\b"
)
#: Says who is to win or draw, which in a problem is the side to move.
AIM = (
    rf"{SIDE}\s++(?:выигр[ыа]\w+|побежда\w+|делают|добива\w+|спаса\w+|выйгра\w+|вигра\w+|ұтады"
    r"|жеңеді|(?:to )?(?:wins?|draws?)|wint|gagnent)\b"
    rf"|\b(?:выигрыш|выигрывают|побеждают|за|for|voor|pour les)\s++{SIDE}"
)
SOLUTION = (
    r"\b(?:решени[ея]|ответы?|рашэнне|адказ|розв.язання|рішення|відповідь|шешімі|шешуі|жауабы"
    r"|solution|answer|oplossing|réponse)\b"
)

#: Each phrase, and whether the side that it names has won.
_RESULTS = (
    (
        rf"{SIDE} (?:сдались|сдаются|проиграли|просрочили время|resign\w*|lost|loses|берілді)\b",
        False,
    ),
    (rf"(?:сдались|проиграли) {SIDE}", False),
    (
        rf"{SIDE} (?:выиграли|выигрывают|победили|won|wins|жеңді|ұтты)"
        r"(?: партию| by resignation| on time)?$",
        True,
    ),
    (rf"(?:выиграли|победили|победа|выигрыш) {SIDE}$", True),
)
_DRAW = r"ничья|(?:\w+ )?согласились на ничью|(?:game )?drawn?(?: agreed)?|тең ойын"


def side_of(phrase: str) -> str:
    return "w" if re.search(rf"(?i)\b(?:{WHITE}|бел|б|w)\b", phrase) else "b"


def turns_in(text: str) -> set[str]:
    return set(map(side_of, re.findall(TURN, text, re.IGNORECASE)))


def aims_in(text: str) -> set[str]:
    return set(map(side_of, re.findall(AIM, text, re.IGNORECASE)))


def result_in(prose: str) -> str:
    """The score that a game's last words give, or nothing.

    >>> result_in("Угроз не отразить, и белые сдались."), result_in("Ничья была рядом.")
    ('0-1', '')
    """
    for sentence in reversed(re.split(r"[.!]+", prose[-2000:].lower())):
        words = " ".join(re.findall(r"\w+", sentence))
        if re.search(r"\b(?:бы|если|не(?= сд| вы| по| пр)|if|would|not)\b", words):
            continue
        if re.fullmatch(_DRAW, words.removeprefix("и ")):
            return "1/2-1/2"
        for phrase, won in _RESULTS:
            if match := re.search(phrase, words):
                return "1-0" if (side_of(match[0]) == "w") == won else "0-1"
    return ""
