"""A position as books give it: «Белые: дамка e1, простые a3, h2; чёрные: d6, g7. Ход чёрных»."""

from __future__ import annotations

import re

from shashki.notation import vocabulary as v
from shashki.notation.errors import Cause, UnreadableFenError, quoted
from shashki.notation.squares import DASHES, plain
from shashki.notation.tokens import MENTION, Pattern
from shashki.notation.vocabulary import aims_in, side_of, turns_in

_SQUARE = rf"(?:[a-zа-я][0-9]|[a-hасеьвд][зl])(?![\w!?]|[{DASHES}:×]\w\d)"
_NUMBER = (
    r"(?:(?<=,)|(?<=, )|(?!1\s?[.…]++\s*+\(?(?:[a-hасе][:x]?[a-hасе]?\d|\d\d?(?![\d.]))))"
    r"\d\d?(?![\w!?×:])"
)
_KIND = rf"{v.KINGS}|{v.KING}|{v.MEN}"
_COUNT = (
    rf"[(\[](?:всего )?\d\d?(?:\s?\+\s?\d\d?)?\s?(?:{v.MEN}|шт\.?)?[)\]]"
    rf"|\d\d? (?=(?:{_KIND})\s?(?::|{v.ON})|шашек|шашки\W*+$)"
)
#: A player's name, a count in words, or that there are no kings.
_ASIDE = rf"\([^\d()]{{1,30}}\)(?=:)|[a-z]++(?= schijven)|(?:{v.KINGS}|дамок)\W{{1,3}}нет"
_ITEM = Pattern(
    rf"(?i)[\s\ufeff]*+(?:(?P<square>{_SQUARE})|(?P<count>{_COUNT})"
    rf"|(?P<number>(?<![{DASHES}])\d\d?(?:[{DASHES}/]| t/m | à )\d\d?(?![\w{DASHES}])|{_NUMBER})"
    rf"|(?P<aside>{_ASIDE})"
    rf"|(?P<kings>{v.KINGS})|(?P<king>{v.KING})|(?P<men>{v.MEN})|(?P<comma>,|{v.AND})"
    rf"|(?P<stop>[.;])|(?P<link>[:{DASHES}]|{v.ON}|\((?=(?:{_KIND})\))|\))"
    rf"|(?!{v.SOLUTION})(?P<unknown>[^\W\d]++)[.:]?(?=\s*+(?:{_SQUARE}|{_NUMBER}\s*+[,;])))"
)
_FILL = rf"(?:[\s.,{DASHES}]|{v.ON}|{_KIND}|\(\d\d?\)|{_ASIDE}){{0,20}}+"
#: A FEN, or a side's name before its pieces. Without a colon, they must not run on into words.
POSITION = Pattern(
    r"(?i)(?P<fen>(?<!\w)(?<!/FEN .)"
    r"[WB?]\s*+(?!:\s+b[1-8]):\s*+[WB](?![^\W\d]{3})(?=[^:]{0,200}+:)"
    r"(?:\S|(?<=[,:WBK])\s|\s(?=[,:])){0,2000})"
    r"|(?<!ход )(?<!ход: )(?<!ходе )(?<!хід )(?<!за )(?<!ыш )(?<!aux )"
    rf"(?:{v.SIDE}|{v.SHORT_SIDE})"
    rf"(?=:\s?\(0\)|{_FILL}(?::{_FILL}(?::\s*+)?(?:(?:[^\W\d]++\.? )?{_SQUARE}|{_NUMBER}|$)"
    rf"|(?:{_SQUARE}|{_NUMBER}(?![{DASHES}]\d++(?!,)))"
    rf"(?!\s++(?!{_KIND}|{v.AND}|{v.SIDE}|en )[^\W\d]++\b)))"
)
#: What shows that a line goes on with a list, where no comma before it says so.
_GOES_ON = Pattern(
    rf"(?i)\s*+(?:,|[{DASHES}]?\s*+(?:{_KIND})|{v.AND}|{_COUNT}"
    rf"|(?:{_SQUARE}|{_NUMBER}(?=[\s,{DASHES}]++(?:{_KIND}|{_COUNT})|[\s,]++{_NUMBER}|;|\s*+$))"
    rf"(?:[\s,]++(?:{_SQUARE}|{_NUMBER}))*+(?![\s,]*+(?:\w{{1,3}}[x×х\d]|\(\w+[{DASHES}:x×a-h])))"
)
#: Squares in a row, whatever the language of the words round them.
UNREAD_LIST = Pattern(
    rf"(?i)(?<![\w{DASHES}:])(?:{_SQUARE}[\s,]++){{2}}{_SQUARE}|:\s*+{_SQUARE}\s*+[,;]"
    rf"|(?<![\w.{DASHES}])(?:{_NUMBER}[\s,]++){{2}}{_NUMBER}(?!\s*+[^\W\d]{{3}}|[{DASHES}])"
    rf"|(?:{_SQUARE}|\d,\s?{_NUMBER})\s?\(\d\d?\)|(?:\b{_SQUARE}\D{{1,20}}?){{3}}\b{_SQUARE}"
    rf"|[^\W\d]\s?:\s*+{_NUMBER}(?:,\s*+{_NUMBER}(?!\s*+[^\W\d])|(?:-\d\d?){{3}})"
)
_MOST_ITEMS = 400

find_position = POSITION.search


class PositionText:
    """One position, taken from its lines as they come."""

    def __init__(self) -> None:
        #: The number of its first line, or 0 before it has one.
        self.line = 0
        #: A line after a list that may have held its last square.
        self.doubtful = self._fen = ""
        #: For each side, the kind and text of each word. Kinds are the groups of `_ITEM`.
        self.lists: dict[str, list[tuple[str, str]]] = {}
        self._open: list[tuple[str, str]] | None = None

    @property
    def is_numeric(self) -> bool:
        items = [item for each in self.lists.values() for item in each]
        return not _has_files(items) and any(kind == "number" for kind, _ in items)

    def takes(self, found: re.Match[str]) -> bool:
        """Whether what was found can be part of this position, and does not begin the next."""
        return not (self._fen or (self.lists and (found["fen"] or side_of(found[0]) in self.lists)))

    def begin(self, found: re.Match[str], line: int) -> int:
        """Returns where the FEN or the list ends in its line."""
        self.line = self.line or line
        if found["fen"]:
            self._fen = found["fen"]
            return found.end()
        self._open = self.lists[side_of(found[0])] = []
        return self._read(found.string, found.end())

    def read_on(self, line: str) -> int:
        """Take a new line's start, if a list goes on there. Returns where that ends."""
        if self._open is None or not line.strip():
            return 0
        kinds = [kind for kind, _ in self._open[-2:]]
        may_end = kinds and kinds[-1] in ("square", "number", "stop", "count")
        if may_end and not _GOES_ON.match(line):
            # Where no comma parts the squares, the last cannot be told from a problem's number.
            if kinds == ["number"] * 2 and re.match(r"\s*(?!1\.)\d\d?\.", line):
                self.doubtful = line
            self._open = None
            return 0
        return self._read(line, 0)

    def _read(self, line: str, start: int) -> int:
        items, self._open = self._open, None
        assert items is not None
        while len(items) < _MOST_ITEMS and (item := _ITEM.match(line, start)):
            kind = item.lastgroup or ""
            listed = any(each in ("square", "number") for each, _ in items)
            last, last_text = items[-1] if listed else ("link", "")
            if kind == "number" and _has_files(items):
                kind = "count" if last == "link" else "other"
            ended = last_text == "." or last == "count"
            if kind == "other" or POSITION.match(line, item.start(item.lastgroup or "")):
                return start
            if kind in ("square", "number") and ended:
                return start
            if kind == "unknown" and last not in ("comma", "king", "kings", "link"):
                return start
            items.append((kind, item[item.lastgroup or ""].strip()))
            start = item.end()
        self._open = items if re.compile(r"\s*+$").match(line, start) else None
        return start

    def fen(self) -> str:
        """With `?` for the side to move, unless it was a FEN. Raises `UnreadableFenError`."""
        if self._fen or not any(each[1:] for each in self.lists.values()):
            return self._fen
        sides = {side: _pieces(items, self.is_numeric) for side, items in self.lists.items()}
        if len(sides) < 2:
            raise unreadable(
                _written(*self.lists.values()), "only one side's pieces are listed", "one-side"
            )
        for side, items in self.lists.items():
            _check_count(items, sides[side], [len(each) for each in sides.values()])
        return f"?:W{','.join(sides['w'])}:B{','.join(sides['b'])}"


def as_fen(text: str) -> str:
    """One list of pieces with its words. Raises `UnreadableFenError`.

    >>> as_fen("White: b2, king h4; Black: a7 (1). Black to move")
    'B:Wb2,Kh4:Ba7'
    """
    setup, words, start, text = PositionText(), "", 0, " ".join(text.split())
    while (found := find_position(text, start)) and setup.takes(found):
        words, start = f"{words}{text[start : found.start()]}. ", setup.begin(found, 1)
    words += text[start:]
    fen, turns = setup.fen(), turns_in(words) or aims_in(words)
    if len(turns) > 1 or MENTION.search(words) or UNREAD_LIST.search(words):
        raise unreadable(text, "it must list each side's pieces once, and name one side to move")
    return turns.pop().upper() + fen[1:] if turns else fen


def _has_files(items: list[tuple[str, str]]) -> bool:
    """A king's mark before a number, as in «Д4», only looks like a file."""
    return any(kind == "square" and plain(text)[0] not in "dk" for kind, text in items)


def _pieces(items: list[tuple[str, str]], numeric: bool) -> list[str]:
    """A king's word marks one square; in the plural, or before a word for men, a run of them.

    It marks the squares after it, or, where none follows directly, those before it.
    """
    items = [item for item in items if item[0] not in ("link", "aside") or item[1] == ")"]
    kinds = [*(kind.replace("number", "square") for kind, _ in items), ""]
    leads = [index for index, kind in enumerate(kinds) if kinds[index + 1 :][:1] == ["square"]]
    men_at = max((index for index in leads if kinds[index] == "men"), default=0)
    pieces: list[str] = []
    run = kings_left = 0
    for index, (kind, text) in enumerate(items):
        if kinds[index] == "square":
            for square in _squares(text, numeric):
                pieces.append("K" * (kings_left > 0 and square[0] != "K") + square)
                kings_left -= 1
        elif kind == "unknown":
            raise unreadable(text, "it is neither a square nor a kind of piece", "unknown-word")
        elif kind in ("king", "kings") and index not in leads:
            if kinds[index - 1] != "square":
                raise unreadable(text, "no square goes with it", "unknown-word")
            first = run if kind == "kings" else len(pieces) - 1
            pieces[first:] = ["K" + piece.removeprefix("K") for piece in pieces[first:]]
        elif kind in ("king", "kings"):
            kings_left = _MOST_ITEMS if kind == "kings" or index < men_at else 1
        if kind in ("king", "kings", "men", "stop"):
            run = len(pieces)
            kings_left *= kind in ("king", "kings")
    return pieces


def _squares(text: str, numeric: bool) -> list[str]:
    ends = [int(number) for number in re.findall(r"\d+", text)]
    if len(ends) == 2 and ends[0] < ends[1]:
        return [str(number) for number in range(ends[0], ends[1] + 1)]
    return [re.sub("^[dk]" if numeric else "^k", "K", plain(text))]


def _check_count(items: list[tuple[str, str]], pieces: list[str], sizes: list[int]) -> None:
    """A count is of a side's pieces, of its men before its kings, or of both sides: (5+4)."""
    texts = [text for kind, text in items if kind == "count"]
    counts = [int(number) for text in texts for number in re.findall(r"\d+", text)]
    kinds = "".join(kind for kind, _ in items)
    men = [sum(piece[0] != "K" for piece in pieces)] if re.search("count.*king", kinds) else []
    if counts in ([], men, sizes) or len(pieces) in (sum(counts), *counts[1:][-1:]):
        return
    reason = f"it lists {len(pieces)} pieces, and says {'+'.join(map(str, counts))}"
    raise unreadable(_written(items), reason, "wrong-count")


def _written(items: list[tuple[str, str]]) -> str:
    return re.sub(" (?=[,.;])", "", " ".join(text for _, text in items)).strip(" :.;,")


def unreadable(text: str, reason: str, cause: Cause = "not-a-fen") -> UnreadableFenError:
    message = f"'{quoted(text)}' cannot be read as a FEN or a list of pieces: {reason}"
    return UnreadableFenError(cause, message, text)
