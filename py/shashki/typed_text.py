"""Names, titles and notes that somebody has typed, made fit to store and to show."""

from __future__ import annotations


def clean_line(text: str, longest: int) -> str:
    r"""One line of at most `longest` characters, with no control or direction marks.

    >>> clean_line("  Aigerim\n\u202e<b> ", 24)
    'Aigerim <b>'
    """
    line = ""
    for word in text.split():
        if len(line) >= longest:
            break
        line = f"{line} {''.join(filter(str.isprintable, word))}".strip()
    return line[:longest].rstrip()
