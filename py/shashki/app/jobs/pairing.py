"""Pairing a round of a Swiss."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING

from shashki.app.jobs.job import job
from shashki.club.swiss import NumberedPairs, SwissRequest
from shashki.rules import Game

if TYPE_CHECKING:
    from shashki.engine import Engine


@job("swiss")
def pair_swiss(
    _engine: Engine, _game: Game, request: SwissRequest | None
) -> Generator[None, None, NumberedPairs | None]:
    """None if no pairing keeps the rules. With no request, it only loads the pairing program."""
    from shashki.club.dutch import pair

    yield None
    return pair(request) if request else None
