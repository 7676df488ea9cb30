"""Games of the library, put into words."""

from __future__ import annotations

from shashki.app.library.entry import ANALYSED, Entry
from shashki.notation import NotationError, parse_fen
from shashki.rules import RUSSIAN, VARIANTS, Color
from shashki.store.game import Mode, SavedGame
from shashki.web.ui import words
from shashki.web.ui.i18n import _, language, ngettext


def names(saved: SavedGame, own_name: str) -> tuple[str, str]:
    return words.player(saved, Color.WHITE, own_name), words.player(saved, Color.BLACK, own_name)


def score(result: str) -> str:
    return {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½"}.get(result, "")


def date(written: str) -> str:
    """A PDN date in the reader's order, without its unknown parts."""
    parts = [part for part in written.split(".") if part.strip("?")]
    if not parts or len(parts[0]) != 4:
        return ".".join(parts)
    return "-".join(parts) if language() == "en" else ".".join(reversed(parts))


def title(entry: Entry, own_name: str) -> str:
    if entry.played:
        return " — ".join(_player(entry, side, own_name) for side in Color)
    if entry.white or entry.black:
        return f"{entry.white or '?'} — {entry.black or '?'}"
    return entry.event or (entry.beginning if entry.plies else _position(entry))


def _position(entry: Entry) -> str:
    try:
        position = parse_fen(entry.beginning, VARIANTS[entry.variant])
    except NotationError:
        return entry.beginning
    text = _("Position: {white} white, {black} black")
    return text.format(white=position.white.bit_count(), black=position.black.bit_count())


def _player(entry: Entry, side: Color, own_name: str) -> str:
    if name := entry.white if side is Color.WHITE else entry.black:
        return name
    if side is entry.player:
        return own_name or _("You")
    return words.level(entry.level) if entry.level else words.color(side)


def details(entry: Entry) -> str:
    moves = (entry.plies + 1) // 2
    facts = (
        entry.played and words.mode(Mode(entry.kind)),
        entry.kind == ANALYSED and _("Analysis"),
        (entry.white or entry.black) and entry.event,
        entry.variant != RUSSIAN.name and words.variant(VARIANTS[entry.variant]),
        date(entry.date),
        moves and ngettext("{count} move", "{count} moves", moves).format(count=moves),
    )
    return " · ".join(fact for fact in facts if isinstance(fact, str) and fact)


def outcome(entry: Entry) -> str:
    """The player's own result, where there is a player."""
    if entry.points is not None:
        return (_("Loss"), _("Draw"), _("Win"))[entry.points]
    return _("Unfinished") if entry.played and entry.result == "*" else ""


def searchable(entry: Entry, own_name: str) -> str:
    return f"{title(entry, own_name)} {details(entry)} {outcome(entry)} {entry.result}"
