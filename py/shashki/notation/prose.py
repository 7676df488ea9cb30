"""Words between a game's moves become comments, with the moves that they only mention.

The numbers tell which moves were played: one that comes again was only mentioned the first time.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from shashki.notation.raw_game import Token

_MOVES = ("move", "word")
_SENTENCE_END = tuple(".!?:…")
_SUPPOSING = (
    r"(?i)\b(?:если|на|то|ввиду|из-за|гроз\w*|угроз\w*|\w+[её]е|лучше|хуже|после|следовало|можно"
    r"|if|then|after|threat\w*|better|worse|stronger|because|of|was)\W*$"
)


def ply_of(number: str) -> int:
    """
    >>> ply_of("1."), ply_of("3..."), ply_of("3. …"), ply_of("3. . .")
    (0, 5, 5, 5)
    """
    return 2 * int(re.split(r"\D", number)[0]) - 2 + (number.count(".") > 1 or "…" in number)


@dataclass
class _Run:
    """Words, or moves that follow each other with their numbers and notes."""

    tokens: list[Token] = field(default_factory=list)
    #: The ply by its first number, if it begins with one.
    ply: int | None = None
    moves: int = 0
    #: The unfinished sentence that it stands in.
    sentence: str = ""
    after_words: bool = False
    played: bool = True


def with_replies(tokens: list[Token]) -> list[Token]:
    """A solution as composers print it: a bracket that holds one move holds the reply."""
    plain: list[Token] = []
    opened = None
    for token in tokens:
        if token[0] == "close" and opened is not None and _is_reply(plain[opened + 1 :]):
            del plain[opened]
        else:
            # Before a move, a landing square looks like a move's number without its dot.
            plain.append(("word", *token[1:]) if token[1].isdigit() else token)
        opened = {"open": len(plain) - 1, "close": None}.get(token[0], opened)
    return plain


def _is_reply(tokens: list[Token]) -> bool:
    kinds = [kind for kind, text, _ in tokens if kind != "number" or not ply_of(text) % 2]
    return sum(kind in _MOVES for kind in kinds) == 1 and kinds[0] in _MOVES


def with_comments(tokens: list[Token], *, replies_omitted: bool) -> list[Token]:
    """Each comment that is made here is a "remark"."""
    runs, expected = list(_runs(tokens)), None
    unconfirmed: list[_Run] = []
    for run in (run for run in runs if run.moves):
        ply = expected if run.ply is None else run.ply
        if replies_omitted and expected is not None and ply == expected + 1:
            expected = ply
        if ply is not None and expected is not None and ply != expected:
            expected = _take_back(unconfirmed, expected, ply)
            # A move that is missing is a fault, and is left for the rules to find.
            if ply != expected and run.after_words and (run.sentence or ply < expected):
                run.played = False
                continue
        if run.after_words:
            unconfirmed.append(run)
        else:
            unconfirmed.clear()
        expected = None if ply is None else ply + run.moves
    while unconfirmed and _is_supposed(unconfirmed[-1]):
        unconfirmed.pop().played = False
    return list(_joined(runs))


def _take_back(unconfirmed: list[_Run], expected: int, ply: int) -> int:
    """Unplay the latest runs if that brings the game back to `ply`. Returns where it stands."""
    back = expected
    for count, run in enumerate(reversed(unconfirmed), 1):
        back -= run.moves
        if back == ply:
            for _ in range(count):
                unconfirmed.pop().played = False
        if back <= ply:
            break
    return ply if back == ply else expected


def _is_supposed(run: _Run) -> bool:
    """For the last moves of a text, which no later number bears out."""
    return bool(run.sentence and (run.ply is None or re.search(_SUPPOSING, run.sentence[-40:])))


def _runs(tokens: list[Token]) -> Iterator[_Run]:
    run, depth = _Run(), 0
    for token in tokens:
        kind, text, line = token
        if depth or kind == "open":
            depth += (kind == "open") - (kind == "close")
        elif kind == "prose":
            yield run
            yield _Run([token], played=False)
            run = _Run(sentence="" if text.endswith(_SENTENCE_END) else text, after_words=True)
            continue
        elif kind == "number":
            ply = ply_of(text)
            follows = run.ply is not None and ply == run.ply + run.moves
            if run.moves and not (follows and (run.tokens[-1][2] == line or not run.after_words)):
                yield run
                run = _Run(after_words=run.after_words)
            run.ply = ply if run.ply is None else run.ply
        elif kind == "blank" and run.ply is not None and not run.moves:
            run.ply |= 1
        elif kind == "stop" and run.moves:
            run.tokens.append(token)
            yield run
            run = _Run(after_words=run.after_words)
            continue
        else:
            run.moves += kind in _MOVES
        run.tokens.append(token)
    yield run


def _joined(runs: list[_Run]) -> Iterator[Token]:
    words: list[Token] = []
    for run in (run for run in runs if run.tokens):
        # A number that ends a sentence is a square or a count.
        if not run.played or (run.sentence and [t[0] for t in run.tokens] == ["number"]):
            words += run.tokens
            continue
        if words:
            yield "remark", written(words), words[0][2]
            words = []
        yield from _with_bracketed_words(run.tokens)
    if words:
        yield "remark", written(words), words[0][2]


def _with_bracketed_words(tokens: list[Token]) -> Iterator[Token]:
    """A bracket that has words carries all its text, to be a comment if it is no variation."""
    bracket: list[Token] = []
    depth = 0
    for token in tokens:
        depth += token[0] == "open"
        bracket.append(token)
        depth -= token[0] == "close" and depth > 0
        if not depth:
            yield from _bracket(bracket)
            bracket = []
    yield from _bracket(bracket)


def _bracket(tokens: list[Token]) -> Iterator[Token]:
    if any(kind == "prose" for kind, _, _ in tokens):
        tokens[0] = "open", written(tokens), tokens[0][2]
    for token in tokens:
        if token[0] != "stop":
            yield ("remark", *token[1:]) if token[0] == "prose" else token


def written(tokens: list[Token]) -> str:
    text = " ".join(text for _, text, _ in tokens)
    return re.sub(r"(?<=\() | (?=[.,!?)])", "", text)
