"""FIDE's Dutch system, by gacrux. In a browser only the worker has that package."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from gacrux.crosstable import ACC, crosstable
from gacrux.crosstabledutch import crosstable_dutch
from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from shashki.club.swiss import NumberedPairs, SwissRequest


class _Crosstable(crosstable_dutch):  # type: ignore[misc]
    def __init__(self, points: tuple[float, ...], *, even_colours: bool) -> None:
        super().__init__([], False, 0)
        self._points, self._even_colours = points, even_colours

    def compute_tiebreak(self, tournament: Any, number: int) -> Any:
        players = super().compute_tiebreak(tournament, number)
        for player, points in enumerate(self._points, 1):
            players[player]["tiebreakDetails"][ACC]["val"] = Decimal(str(points))
        return players

    def update_canmeet(self, *edge: Any) -> Any:
        rules = crosstable_dutch if self._even_colours else crosstable
        return rules.update_canmeet(self, *edge)


def pair(request: SwissRequest) -> NumberedPairs | None:
    """None if the round cannot be paired within the rules."""
    found = _pair(request, even_colours=True)
    return _pair(request, even_colours=False) if not found and request.any_colours else found


def _pair(request: SwissRequest, *, even_colours: bool) -> NumberedPairs | None:
    reader = trf2json()
    reader.parse_file(request.trf, 0)
    if reader.get_status():
        raise ValueError(reader.chessjson["status"]["error"])
    tournament = reader.get_tournament(1)
    this_round = {"firstRound": request.round, "lastRound": request.round}
    tournament["prohibited"] = [this_round | {"competitors": each} for each in request.forbidden]
    tournament["topColor"] = "w"
    engine = pairing_dutch(tournament, request.round, {"experimental": [], "verbose": 0})
    engine.get_crosstable = lambda *_options: _Crosstable(request.points, even_colours=even_colours)
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((each for b in brackets for each in b["pairs"]), key=lambda each: each["board"])
    return tuple((each["w"], each["b"]) for each in pairs)
