"""The words round a game: where its heading begins, and the names, side and result in them."""

from __future__ import annotations

import re

from shashki.notation import vocabulary as v
from shashki.notation.errors import UnreadableFenError
from shashki.notation.piece_lists import UNREAD_LIST, PositionText, find_position, unreadable
from shashki.notation.raw_game import RawGame, Token
from shashki.notation.squares import DASHES
from shashki.notation.tokens import MENTION, NUMBERED_MOVE, PROSE, Pattern, title_length
from shashki.notation.vocabulary import aims_in, result_in, side_of, turns_in

_LONGEST = 2000
#: «Задание 2», «№ 9», «2.», «2-тапсырма», at the start of a sentence.
NUMBERING = Pattern(
    r"(?:^\W*?|(?<=[.!)]\s))(?:(?:[^\W\d]{1,20}+\.?\s*+)?[№#]\s*+\d++|\d{1,3}(?:[.)](?!\d)|-[^\W\d])"
    rf"|[^\W\d]{{3,20}}+\.?\s++\d{{1,3}}\s*+(?:$|[.:(]|(?=[A-ZА-ЯЁ]|{v.SIDE})))"
)
_BARE_NUMBER = Pattern(r"(?<![\w.])[1-5]?\d(?![\w]|\.\d|\s[^\W\d]{3})")
_SIDE = Pattern(f"(?i){v.SIDE}")
_NAME = Pattern(rf"(?i)(?:^|[,;.]|\s[{DASHES}])\s*+({v.SIDE})(?:\s*+:|\s++[{DASHES}]\s)")
_CAPITAL = "[A-ZА-ЯЁӘҒҚҢӨҰҮҺІ]"
#: Up to three capitalised names, with initials before or after them, and a title or a town.
_PERSON = (
    rf"((?:{_CAPITAL}\. ?){{0,2}}(?:{_CAPITAL}(?:(?!{_CAPITAL})[^\W\d]){{1,30}}[- ]??){{1,3}}"
    rf"(?: ?{_CAPITAL}\.){{0,2}})"
)
_RANK = r"(?: ?\((?![^()]*\d{4}\D*$)[^()]{1,40}\))?"
_PAIRING = Pattern(
    rf"(?:(?:\w+ )?(?:№ ?)?\d+[.:)] )?{_PERSON}{_RANK}(?: [{DASHES}] | ?[–—] ?|(?<=\))-)"
    rf"{_PERSON}{_RANK}\.? ?(?:$|[,(]|(?=[012][{DASHES}:][012]$))"
)
_LAST_YEAR = Pattern(r"(?<![\w.])((?:1[89]|20)[0-9]{2})(?: ?[гж])?\.?$")


class GameHeading:
    """What stands outside one game's moves: its position, and the words round that."""

    def __init__(self, latest: list[Token]) -> None:
        self.position, self.words = PositionText(), list[Token]()
        #: The words since the last move or square, which may turn out to head the next game.
        #: A blank line is an empty one.
        self.latest = latest

    def add(self, text: str, line: int) -> None:
        """A problem's number may begin the next heading in mid-line."""
        cut = found.start() if (found := NUMBERING.search(text[:_LONGEST])) else 0
        parts = [text[:cut], text[cut:]] if cut else [text]
        self.latest += [("prose", " ".join(part.split()), line) for part in parts]

    def split_off(self, *, has_moves: bool, last: bool) -> list[Token]:
        """Give up the latest words that are the next game's. A last list is a game of its own."""
        texts = [text[:_LONGEST] for _, text, _ in self.latest]
        cut = self._next_start(texts, has_moves) if any(texts) else len(texts)
        if last and not any(map(UNREAD_LIST.search, texts[cut:])):
            return []
        self.latest, following = self.latest[:cut], self.latest[cut:]
        return following

    def _next_start(self, texts: list[str], has_moves: bool) -> int:
        """A text keeps to one place for the side to move: above its lists, or below them."""
        for index, text in enumerate(texts):
            is_list = has_moves and UNREAD_LIST.search(text)
            if is_list or NUMBERING.search(text) or _players_in(text):
                return index
        blank = max((index for index, text in enumerate(texts) if not text), default=-1)
        named_above = any(turns_in(text) or aims_in(text) for _, text, _ in self.words)
        settled = has_moves or named_above
        for index, text in enumerate(texts):
            aim_of_next = aims_in(text) and (index > blank if has_moves else named_above)
            after_gap = index > blank >= 0 and not (has_moves and result_in(text))
            if after_gap or aim_of_next or (settled and turns_in(text)):
                return index
            settled |= bool(turns_in(text))
        return len(texts)

    def apply(self, record: RawGame) -> None:
        """Give a game its position, side to move and players, or the error of a list not read."""
        position, words = self.position, [word[1:] for word in self.words]
        said, named = " ".join(text for text, _ in words), record.tags.keys() & {"White", "Black"}
        turns, aims, line = turns_in(said), aims_in(said), 0
        try:
            for text, line in words:
                record.tags |= {} if named else _players_in(text[:_LONGEST])
                # Above the players' tags it is a tournament's table.
                if UNREAD_LIST.search(text) and not (named and line < record.line):
                    raise unreadable(text, "its squares belong to no side that is named")
            line = position.line
            fen = position.fen() or record.tags.get("FEN", "")
            if position.line and len(turns) > 1:
                raise unreadable(said, "it names both sides to move")
        except UnreadableFenError as error:
            error.line, record.error, record.tokens = line, error, []
            return
        if fen.startswith("?:") and turns:
            fen = record.tags["FEN"] = min(turns).upper() + fen[1:]
        if position.line and fen:
            record.tags["FEN"], record.line = fen, position.line
            record.is_listed, record.is_numeric = bool(position.lists), position.is_numeric
            record.tokens[:0] = [("comment", _note([text for text, _ in words]), position.line)]
        record.aim = aims.pop() if len(aims) == 1 else ""
        for text, line in words:
            bare = NUMBERING.compiled.sub(" ", text) if line <= position.line else text
            has_square = record.is_numeric and _BARE_NUMBER.search(bare)
            may_be_turn = (
                fen[:1] == "?" and not record.aim and _SIDE.search(_NAME.compiled.sub("", text))
            )
            disagrees = turns_in(text) - {fen[:1].lower() or "w"}
            record.leave_out(text, line, surely=bool(has_square or may_be_turn or disagrees))
        record.leave_out(position.doubtful, position.line, surely=bool(position.doubtful))


def is_words(line: str, *, after_blank_line: bool) -> bool:
    """Whether a line among the moves has no part in them, and so may be a heading."""
    title = line[: title_length(line)]
    if found := find_position(title):
        title = line = line[: found.start()]
    if "{" in title or NUMBERED_MOVE.search(title) or (found and not is_position(found)):
        return False
    only_words = title == line and title.count("(") == title.count(")") and not MENTION.search(line)
    is_apart = after_blank_line or only_words or UNREAD_LIST.search(title)
    return bool(is_apart and (found or PROSE.search(title)))


def is_position(found: re.Match[str] | None) -> bool:
    """Among moves, a side's name and a square may be only a sentence."""
    rest = found.string[found.end() : found.end() + 300] if found else ""
    return bool(
        found and (found["fen"] or not found.start() or ":" in rest[:15] or find_position(rest))
    )


def _note(texts: list[str]) -> str:
    """What a problem's words say before its solution, less a sentence that only names the side."""
    text = "\n".join(text for text in texts if not re.fullmatch(r"[\W\d]*", text))
    text = re.sub(rf"(?<=\w)\n(?={_CAPITAL})", ". ", text).replace("\n", " ")
    text = re.split(rf"(?i){v.SOLUTION}\s*+(?:[:.]|$)", text)[0]
    text = re.sub(rf"(?i)(?:^|(?<=[.)\d] ))(?:{v.TURN})(?:\.|$)", "", text)
    return " ".join(text.replace("}", ")").split()).strip(",;: ").lstrip(". ")[:_LONGEST]


def _players_in(title: str) -> dict[str, str]:
    """The tags of a heading: each side's name, or two players and then any event and year.

    >>> _players_in("Белые: Петров А., чёрные — Ким")
    {'White': 'Петров А.', 'Black': 'Ким'}
    >>> list(_players_in("А. Иванов (кмс) — Петров-Водкин К.С., кубок, 1950").values())
    ['А. Иванов', 'Петров-Водкин К.С.', 'кубок', '1950.??.??']
    >>> _players_in("Чемпионат СССР — Финал"), _players_in("Кол — острый дебют")
    ({}, {})
    """
    _, *parts = _NAME.compiled.split(title)
    names = zip(parts[::2], (name.strip(" ,;") for name in parts[1::2]), strict=True)
    if tags := {"White" if side_of(side) == "w" else "Black": n for side, n in names if n}:
        return tags
    if not (match := _PAIRING.match(title)):
        return {}
    rest = title[match.end() :].strip(" )")
    year = _LAST_YEAR.search(rest)
    event = rest[: year.start() if year else None].strip(" ,")
    tags = {"White": match[1].strip(), "Black": match[2].strip()}
    tags |= {"Event": event} if any(map(str.isalpha, event)) else {}
    return tags | ({"Date": f"{year[1]}.??.??"} if year else {})
