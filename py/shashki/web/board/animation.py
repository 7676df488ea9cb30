"""Plays moves one after another, with their sounds."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.board.flight import Flight, Still
from shashki.web.platform.sounds import Sound

#: With more moves than this waiting, the player is skipping through a game.
_LONGEST_QUEUE = 2


class Animation:
    def __init__(self, sound: Callable[[Sound], None]) -> None:
        self._sound = sound
        self._flights: list[Flight] = []
        self._began: float | None = None
        self._hops_heard = 0

    @property
    def current(self) -> Flight | None:
        return self._flights[0] if self._flights else None

    def add(self, flight: Flight) -> None:
        if len(self._flights) >= _LONGEST_QUEUE:
            self.stop()
        self._flights.append(flight)

    def stop(self) -> None:
        self._flights, self._began = [], None

    def land(self, flight: Flight, hop: int) -> None:
        self._sound("capture" if flight.route.captured else "move")
        if flight.route.crowned_at == hop:
            self._sound("crown")

    def still(self, seconds: float) -> Still | None:
        """The picture at this time on the page's clock, or None when nothing is moving."""
        while flight := self.current:
            last = len(flight.route.squares) - 1
            if self._began is None:
                self._began, self._hops_heard = seconds, min(flight.first_hop, last - 1)
            hop = min(flight.hop_at(seconds - self._began), last)
            if hop > self._hops_heard:
                self._hops_heard = hop
                self.land(flight, hop)
            if still := flight.still(seconds - self._began):
                return still
            self._flights, self._began = self._flights[1:], None
        return None
